#include "store/language/search/contenders.h"

#include "store/base/vector.h"
#include "store/mind/episodic/recall.h"

#define LINES_AHEAD 12
#define PAUSES_A_DAY 12 // a longer pause ends a conversation

// Deeds keep no stems, so their names and texts are read in every search. Those that are long are
// read from the latest back, until this much has been.
#define LONG_TERM_BYTES 48
#define MOST_LONG_BYTES ((size_t)64 << 10)

struct gathering {
    struct contenders *all;
    const struct entity *npc;
    struct sought *sought;
    const struct contender_filter *filter;
    bool has_range;
    struct buffer long_terms; // of struct long_term
};

struct long_term {
    uint32_t contender;
    term_id term;
};

static struct pair *pair_at(const struct contenders *all, uint32_t place)
{
    return BUFFER_ITEMS(&all->pairs, struct pair) + place;
}

static uint32_t find_pair(struct gathering *gathering, term_id from, term_id to)
{
    struct contenders *all = gathering->all;
    uint32_t place = keymap_add(&all->pair_places, (uint64_t)from << 32 | to);
    if (place == BUFFER_COUNT(&all->pairs, struct pair)) {
        struct pair pair = {from, to, sought_in_term(gathering->sought, from),
                            sought_in_term(gathering->sought, to)};
        BUFFER_PUSH(&all->pairs, pair);
        uint32_t reverse = find_pair(gathering, to, from);
        pair_at(all, place)->reverse = reverse;
    }
    return place;
}

// Mostly the same two are still talking.
static inline uint32_t pair_of_line(struct gathering *gathering, const union setting *setting)
{
    const struct contenders *all = gathering->all;
    if (all->count > 1) {
        uint32_t last = all->items[all->count - 1].pair;
        const struct pair *pair = pair_at(all, last);
        if (pair->from == setting->to && pair->to == setting->speaker)
            return pair->reverse;
        if (pair->from == setting->speaker && pair->to == setting->to)
            return last;
    }
    return find_pair(gathering, setting->speaker, setting->to);
}

static inline unsigned flags_of_time(const struct gathering *gathering, int64_t from, int64_t to)
{
    const struct sought *sought = gathering->sought;
    const struct calendar *calendar = &sought->world->rules->calendar;
    unsigned flags =
        !gathering->has_range || period_overlaps(&gathering->filter->period, calendar, from, to)
            ? CONTENDER_IN_RANGE
            : 0;
    if (!sought->has_period)
        return flags;
    if (period_overlaps(&sought->period, calendar, from, to))
        return flags | CONTENDER_IN_PERIOD;
    int64_t days_after = (from - sought->period.to) / calendar->day_length;
    return flags | (from >= sought->period.to && days_after < calendar->weekday_count
                        ? CONTENDER_AFTER_PERIOD
                        : 0);
}

static void join_conversation(struct contenders *all, struct contender *line, int64_t t,
                              int64_t pause)
{
    struct pair *pair = pair_at(all, line->pair);
    struct pair *reverse = pair_at(all, pair->reverse);
    if (pair->latest && t - pair->latest_t <= pause) {
        line->before = pair->latest;
        line->conversation = all->items[pair->latest].conversation;
        all->items[pair->latest].after = all->count;
    }
    pair->latest = reverse->latest = all->count;
    pair->latest_t = reverse->latest_t = t;
}

static void add_lines(struct gathering *gathering)
{
    struct contenders *all = gathering->all;
    const struct sought *sought = gathering->sought;
    const struct speech *speech = speech_of(gathering->npc);
    int64_t pause = sought->world->rules->calendar.day_length / PAUSES_A_DAY;
    for (uint32_t i = 0; i < speech->count; i++) {
        if (i + LINES_AHEAD < speech->count)
            prefetch_bytes(speech->lines[i + LINES_AHEAD].saying, 2 * (size_t)CACHE_LINE_BYTES);
        const struct kept_line *line = &speech->lines[i];
        const struct saying *saying = line->saying;
        if (!contender_filter_shows(gathering->filter, &sought->world->terms, speech, line))
            continue;
        struct contender *added = &all->items[all->count];
        *added = (struct contender){
            sought_in_saying(sought, saying),
            i,
            pair_of_line(gathering, &saying->setting),
            .conversation = all->conversation_count,
            .length = (uint8_t)min_i64(saying->stems_size / STEM_BYTES, UINT8_MAX),
            .flags = (uint8_t)(flags_of_time(gathering, saying->t, saying->t + 1) |
                               (saying->vector_size > 0 ? CONTENDER_HAS_VECTOR : 0)),
            .manner = saying->manner,
            .novelty = line->is_note ? 0 : line->novelty};
        if (!line->is_note && !line->is_hearsay)
            join_conversation(all, added, saying->t, pause);
        all->conversation_count += !added->before;
        all->count++;
    }
}

static void compare_vectors(struct contenders *all, const struct speech *speech, struct text vector)
{
    struct vector_probe probe;
    vector_probe_init(&probe, vector);
    all->cosines = heap_resize(NULL, NULL, all->count * sizeof *all->cosines);
    for (uint32_t i = 1; i < all->count; i++) {
        if (i + LINES_AHEAD < all->count)
            prefetch_line(speech->lines[all->items[i + LINES_AHEAD].place].saying);
        if (i + LINES_AHEAD / 2 < all->count) {
            struct text next =
                saying_vector(speech->lines[all->items[i + LINES_AHEAD / 2].place].saying);
            prefetch_bytes(next.data, next.size);
        }
        const struct saying *saying = speech->lines[all->items[i].place].saying;
        if (saying->vector_size > 0)
            all->cosines[i] =
                vector_cosine(&probe, saying_vector(saying).data, saying_vector_scale(saying));
    }
}

static bool is_long(const struct gathering *gathering, term_id term)
{
    return term && terms_get(&gathering->sought->world->terms, term)->size >= LONG_TERM_BYTES;
}

static void add_term(struct gathering *gathering, struct contender *deed, term_id term)
{
    struct long_term later = {gathering->all->count, term};
    if (is_long(gathering, term))
        BUFFER_PUSH(&gathering->long_terms, later);
    else
        deed->stems |= sought_in_term(gathering->sought, term);
}

static void add_deed(struct gathering *gathering, const struct episode *episode)
{
    struct contenders *all = gathering->all;
    const struct world *world = gathering->sought->world;
    const struct terms *terms = &world->terms;
    int64_t until = episode->flags & EPISODE_OPEN ? world->clock + 1 : episode->end;
    struct contender *added = &all->items[all->count];
    *added = (struct contender){
        .place = (uint32_t)BUFFER_COUNT(&all->deeds, struct contender_deed),
        .pair = find_pair(gathering, episode_actor(episode, gathering->npc->id), episode->target),
        .flags = (uint8_t)(CONTENDER_IS_DEED | flags_of_time(gathering, episode->start,
                                                             max_i64(until, episode->start + 1)))};
    struct contender_deed deed = {episode->id, episode->start};
    term_id path[TASK_MAX_LEVELS];
    for (unsigned i = 0, levels = task_path(terms, episode->task, path); i < levels; i++) {
        term_id name = task_name(terms, path[i]);
        if (i + 1 >= episode->level)
            add_term(gathering, added, name);
        else if (!is_long(gathering, name))
            deed.above |= sought_in_term(gathering->sought, name);
    }
    const term_id named[] = {episode->actor, episode->target, episode->place, episode->why,
                             episode->text};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        add_term(gathering, added, named[i]);
    for (size_t offset = 0; offset < episode->objects.own_size;)
        add_term(gathering, added, objects_next(&episode->objects, &offset));
    struct term_list companions = group_members(terms, episode->companions);
    for (uint32_t i = 0; i < companions.count; i++)
        add_term(gathering, added, companions.ids[i]);
    BUFFER_PUSH(&all->deeds, deed);
    all->count++;
}

static void read_long_terms(struct gathering *gathering)
{
    struct sought *sought = gathering->sought;
    const struct long_term *all = BUFFER_ITEMS(&gathering->long_terms, const struct long_term);
    size_t read = 0;
    for (size_t i = BUFFER_COUNT(&gathering->long_terms, struct long_term); i-- > 0;) {
        bool is_new = keymap_find(&sought->terms, all[i].term) == KEYMAP_ABSENT;
        if (is_new && read >= MOST_LONG_BYTES)
            continue;
        read += is_new ? terms_get(&sought->world->terms, all[i].term)->size : 0;
        gathering->all->items[all[i].contender].stems |= sought_in_term(sought, all[i].term);
    }
    buffer_close(&gathering->long_terms);
}

static void add_deeds(struct gathering *gathering)
{
    struct withholding *withholding = gathering->filter->withholding;
    struct history_reader reader = history_read(&gathering->npc->mind->history);
    while (history_next(&reader)) {
        struct episode episode = *history_whole(&reader);
        if (!withholding || withholding_shows(withholding, &episode))
            add_deed(gathering, &episode);
    }
    read_long_terms(gathering);
}

struct contenders contenders_gather(const struct entity *npc, struct sought *sought,
                                    const struct contender_filter *filter)
{
    size_t most = 1 + (size_t)speech_of(npc)->count + npc->mind->history.count;
    struct contenders all = {heap_resize(NULL, NULL, most * sizeof *all.items), 1,
                             .pair_places = keymap_of(0)};
    all.items[0] = (struct contender){0};
    const struct period *period = &filter->period;
    struct gathering gathering = {&all, npc, sought, filter,
                                  period->windowed || period->from > -TICKS_FOREVER ||
                                      period->to < TICKS_FOREVER};
    add_lines(&gathering);
    if (filter->vector.size > 0 && filter->vector.size == speech_of(npc)->vector_length)
        compare_vectors(&all, speech_of(npc), filter->vector);
    add_deeds(&gathering);
    return all;
}

void contenders_close(struct contenders *all)
{
    heap_free(NULL, all->items);
    heap_free(NULL, all->cosines);
    buffer_close(&all->pairs);
    buffer_close(&all->deeds);
    keymap_close(&all->pair_places);
}
