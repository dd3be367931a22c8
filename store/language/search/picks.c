#include "store/language/search/picks.h"

#include "store/language/search/search.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/episodic/recall.h"
#include "store/mind/speech/fading.h"
#include "store/mind/speech/speech_codec.h"

#define MOST_PICKS 500          // of each list
#define LEAST_SENTENCE_BYTES 24 // that a pick could take

// One line may take a third of a brief, or this much of a short one.
#define LEAST_QUOTED_BYTES 400
#define MOST_BYTES_READ ((size_t)32 << 10) // in choosing all of a brief's excerpts

// A hit scores from this up to 1 more, and so comes before what was not asked for.
#define LEAST_SCORE_OF_A_HIT 0.5
#define SCORE_OF_A_MENTION 0.5
#define SCORE_OF_A_PIN 0.5

struct picker {
    struct picks *picks;
    struct world *world;
    const struct entity *npc;
    const struct pick_query *query;
    struct contender_filter filter;
    struct sought sought;
    size_t most, bytes_read;
    struct keymap ids;
    struct buffer lines; // of const struct kept_line *
};

static bool is_shown(const struct picker *picker, const struct kept_line *line)
{
    return contender_filter_shows(&picker->filter, &picker->world->terms, speech_of(picker->npc),
                                  line);
}

// Of a long text, the stretch that has most of what is sought. Each overlaps the last by half.
static struct text excerpt_of(struct picker *picker, const struct saying *saying)
{
    struct text text = saying_text(saying);
    size_t size = (size_t)max_i64((int64_t)picker->query->max_bytes / 3, LEAST_QUOTED_BYTES);
    struct text best = text_cut(text, size);
    if (text.size <= size || !sought_in_saying(&picker->sought, saying))
        return best;
    int most = 0;
    bool has_risen = false;
    for (size_t at = 0; at + size / 2 < text.size && picker->bytes_read < MOST_BYTES_READ;) {
        struct text stretch = text_cut((struct text){text.data + at, text.size - at}, size);
        picker->bytes_read += stretch.size;
        int found = __builtin_popcountll(sought_in_text(&picker->sought, stretch));
        // If the next has as much, it has more of what follows.
        if (found > most || (found == most && has_risen))
            best = stretch;
        has_risen = found > most;
        most = has_risen ? found : most;
        struct text half = text_cut(stretch, size / 2);
        const char *space = memrchr(half.data, ' ', half.size);
        at += space && (size_t)(space - half.data) > size / 4 ? (size_t)(space - half.data) + 1
                                                              : half.size;
    }
    return best;
}

static void add_line(struct picker *picker, struct buffer *list, const struct kept_line *line,
                     double score)
{
    uint32_t known = picker->ids.count;
    if (keymap_add(&picker->ids, line->saying->id) < known)
        return;
    struct text text = saying_text(line->saying);
    struct text quoted = excerpt_of(picker, line->saying);
    struct pick pick = {line->saying->id, score, true, (uint32_t)(quoted.data - text.data),
                        (uint32_t)quoted.size};
    BUFFER_PUSH(list, pick);
    buffer_add(&picker->lines,
               (struct text){(const char *)&line, sizeof(const struct kept_line *)});
}

static void pick_recent(struct picker *picker)
{
    const struct speech *speech = speech_of(picker->npc);
    term_id self = picker->npc->id;
    term_id listener = picker->query->listener == self ? 0 : picker->query->listener;
    for (size_t i = speech->count, found = 0; found < picker->query->recent && i-- > 0;) {
        const struct kept_line *line = &speech->lines[i];
        const union setting *setting = &line->saying->setting;
        bool is_between = !listener ||
                          (setting->speaker == listener && (!setting->to || setting->to == self)) ||
                          (setting->speaker == self && setting->to == listener);
        if (line->is_note || line->is_hearsay || !is_between || !is_shown(picker, line))
            continue;
        if (found++ < picker->most)
            add_line(picker, &picker->picks->recent, line, 0);
        else
            picker->picks->passed_over++;
    }
}

static void pick_hits(struct picker *picker, struct text words, struct text vector)
{
    struct search search =
        search_mind(picker->world, picker->npc,
                    &(struct search_query){words, vector, picker->query->listener, true,
                                           PERIOD_ALL_TIME, picker->most});
    for (const struct hit *hit = search.hits; hit < search.hits + search.count; hit++) {
        struct pick pick = {hit->id, LEAST_SCORE_OF_A_HIT + hit->score / search.hits->score};
        if (hit->line)
            add_line(picker, &picker->picks->best, hit->line, pick.score);
        else if (picker->picks->is_by_query)
            BUFFER_PUSH(&picker->picks->best, pick);
    }
    picker->picks->passed_over += search.total - search.count;
    search_close(&search);
}

static bool mentions_all(const struct sought *sought, const struct saying *saying)
{
    stem_set found = sought_in_saying(sought, saying);
    return found && (uint32_t)__builtin_popcountll(found) == sought->stems->count;
}

// 0 if the line has no place in a brief about that subject, or about nothing in particular.
static double worth_of(const struct picker *picker, const struct kept_line *line, term_id subject)
{
    const struct rules *rules = world_rules_of(picker->world, picker->npc);
    const union setting *setting = &line->saying->setting;
    bool is_mentioned = subject && mentions_all(&picker->sought, line->saying);
    if (subject
            ? !is_mentioned && setting->speaker != subject && setting->to != subject &&
                  setting->place != subject
            : !line->is_pinned && !line->is_note && line->importance < rules->rumours.importance)
        return 0;
    double retention = fading_retention(speech_of(picker->npc), line, rules, picker->world->today);
    return millionths_value(line->importance) * (1 + retention) / 2 +
           (is_mentioned ? SCORE_OF_A_MENTION : 0) + (line->is_pinned ? SCORE_OF_A_PIN : 0);
}

static int worthiest_first(const void *first, const void *second)
{
    const struct hit *a = first;
    const struct hit *b = second;
    return a->score != b->score ? ORDER(b->score, a->score) : ORDER(b->line, a->line);
}

static void pick_worthiest(struct picker *picker, term_id subject)
{
    const struct speech *speech = speech_of(picker->npc);
    struct shortlist best = SHORTLIST(struct hit, picker->most, worthiest_first);
    size_t total = 0;
    for (uint32_t i = speech->count; i-- > 0;) {
        struct hit hit = {worth_of(picker, &speech->lines[i], subject), .line = &speech->lines[i]};
        if (hit.score > 0 && is_shown(picker, hit.line)) {
            shortlist_offer(&best, &hit);
            total++;
        }
    }
    const struct hit *hits = shortlist_finish(&best);
    for (size_t i = 0; i < best.count; i++)
        add_line(picker, &picker->picks->best, hits[i].line, hits[i].score);
    picker->picks->passed_over += total - best.count;
    shortlist_close(&best);
}

// `about` is a key before it is anything else. A deed's key concerns no line.
static void pick_about(struct picker *picker, term_id subject)
{
    struct text about = picker->query->about;
    const struct kept_line *keyed = speech_find_key(speech_of(picker->npc), about);
    if (keyed && is_shown(picker, keyed))
        add_line(picker, &picker->picks->best, keyed, 1 + LEAST_SCORE_OF_A_HIT);
    else if (subject)
        pick_worthiest(picker, subject);
    else if (!recall_by_key(picker->world, picker->npc, about, &(struct episode){0}))
        pick_hits(picker, about, (struct text){0});
}

static void give_lines(const struct retouch *retouch, struct world *world, struct entity *npc)
{
    speech_load_some(world, npc, buffer_text(&((const struct picks *)retouch)->lines));
}

static void hand_over(struct picker *picker, struct mind_copy *copy)
{
    const struct kept_line **lines = BUFFER_ITEMS(&picker->lines, const struct kept_line *);
    size_t count = BUFFER_COUNT(&picker->lines, const struct kept_line *);
    if (count == 0)
        return;
    for (size_t i = 0; i < count; i++) {
        const struct line_exchange *source = speech_source(speech_of(picker->npc), lines[i]);
        const union setting *setting = &lines[i]->saying->setting;
        const term_id named[] = {setting->speaker, setting->to, source ? source->other : 0};
        for (size_t j = 0; j < COUNT_OF(named); j++) {
            if (named[j])
                mind_copy_introduce(copy, picker->world, named[j]);
        }
    }
    speech_put_some(picker->world, picker->npc, lines, count, &picker->picks->lines);
    copy->size += picker->picks->lines.size;
    copy->retouch = &picker->picks->retouch;
}

void picks_make(struct picks *picks, struct mind_copy *copy, struct world *world,
                const struct entity *npc, const struct pick_query *query)
{
    *picks = (struct picks){{give_lines}, .is_by_query = query->words.data || query->vector.data};
    bool has_lines = speech_of(npc)->count > 0;
    if (!has_lines && !picks->is_by_query)
        return;
    struct picker picker = {
        picks,
        world,
        npc,
        query,
        {.listener = query->listener,
         .hears_secrets = shared_deeds_trust(world, npc, query->listener) != DISCRETION_NONE},
        .most = (size_t)min_i64(1 + (int64_t)query->max_bytes / LEAST_SENTENCE_BYTES, MOST_PICKS),
        .ids = keymap_of(0)};
    const struct entity *subject = query->about.data ? world_find(world, query->about) : NULL;
    sought_open(&picker.sought, world, query->words, 0);
    pick_recent(&picker);
    if (picks->is_by_query)
        pick_hits(&picker, query->words, query->vector);
    sought_close(&picker.sought);
    sought_open(&picker.sought, world, subject ? world_name_of(world, subject->id) : query->about,
                0);
    if (has_lines && query->about.data)
        pick_about(&picker, subject ? subject->id : 0);
    else if (!picks->is_by_query)
        pick_worthiest(&picker, 0);
    hand_over(&picker, copy);
    sought_close(&picker.sought);
    keymap_close(&picker.ids);
    buffer_close(&picker.lines);
}

void picks_close(struct picks *picks)
{
    buffer_close(&picks->lines);
    buffer_close(&picks->recent);
    buffer_close(&picks->best);
}
