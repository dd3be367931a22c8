#include "store/language/render/brief.h"

#include "store/base/shortlist.h"
#include "store/language/render/feelings.h"
#include "store/language/render/leads.h"
#include "store/language/render/plot.h"
#include "store/language/render/quoting.h"
#include "store/language/render/story.h"
#include "store/language/search/sought.h"
#include "store/mind/belief/beliefs.h"
#include "store/mind/belief/deaths.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/mind.h"
#include "store/mind/opinion/masks.h"
#include "store/mind/opinion/weight.h"

#include <stdlib.h>

#define MAX_SUBJECTS 32
#define MAX_SUBJECTS_OF_A_TOPIC 4
#define SCORE_OF_OWN_FACTS 0.45

struct briefing {
    struct voice *voice;
    struct buffer lines; // of struct line
    size_t unwritten;
    struct keymap subjects; // that were asked about
};

static double score_of_relation(double interest)
{
    return 0.25 + 0.5 * interest;
}

// In a deed, which leaves no sighting.
static bool has_met_since(const struct voice *voice, term_id subject, int64_t t)
{
    struct history_reader reader = history_read_recent(&voice->npc->mind->history, t);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via != VIA_HEARD && head->start > t &&
            (history_whole(&reader)->actor == subject || reader.episode.target == subject))
            return true;
    }
    return false;
}

// A death, and then feelings, come before all else about a subject that was asked about.
static void add_subject(struct briefing *briefing, term_id subject, bool is_asked, double interest)
{
    struct voice *voice = briefing->voice;
    struct opinion opinion = opinion_of(voice->world, voice->npc, subject, 1);
    const char *relation =
        is_asked ? feelings_relation(voice, (struct term_list){&subject, 1}) : NULL;
    const char *verdict =
        subject == voice->npc->id ? NULL : feelings_verdict(voice, subject, &opinion);
    double score_of_verdict = 0.5 + 0.5 * fabs(opinion.score);
    const char *death = portrait_death(voice, subject);
    if (death)
        lines_add(
            &briefing->lines, death,
            is_asked ? 4 : 0.01 + fmax(verdict ? score_of_verdict : 0, score_of_relation(interest)))
            ->told = portrait_told(voice, subject, DEAD);
    if (relation)
        lines_add(&briefing->lines, relation, 3);
    if (verdict)
        lines_add(&briefing->lines, verdict, is_asked ? 2 : score_of_verdict);
    opinion_close(&opinion);
    portrait_beliefs(voice, subject, is_asked ? 0.5 : 0.1 + 0.15 * interest, &briefing->lines);
    if (!is_asked)
        return;
    struct shortlist leads = leads_of(voice, subject, &PERIOD_ALL_TIME, 1);
    const struct lead *lead = shortlist_items(&leads);
    if (leads.count > 0 && !has_met_since(voice, subject, lead->t))
        lines_add(&briefing->lines, lead_clause(voice, lead), 0.5);
    shortlist_close(&leads);
}

struct interest {
    double amount;
    struct text id;
    term_id subject;
};

struct interests {
    const struct terms *terms;
    struct keymap places;
    struct buffer items; // of struct interest
};

static void add_interest(struct interests *interests, term_id subject, double amount)
{
    if (!subject)
        return;
    uint32_t place = keymap_add(&interests->places, subject);
    struct interest fresh = {amount, terms_text(interests->terms, subject), subject};
    if (place < BUFFER_COUNT(&interests->items, struct interest))
        BUFFER_ITEMS(&interests->items, struct interest)[place].amount += amount;
    else
        BUFFER_PUSH(&interests->items, fresh);
}

static int most_interesting_first(const void *first, const void *second)
{
    const struct interest *a = first;
    const struct interest *b = second;
    return a->amount != b->amount ? ORDER(b->amount, a->amount) : text_compare(a->id, b->id);
}

// Those who stand alike to the NPC share a line.
static void add_relations(struct briefing *briefing, const struct interest *all, size_t count)
{
    bool is_told[MAX_SUBJECTS] = {0};
    for (size_t i = 0; i < count; i++) {
        term_id alike[MAX_SUBJECTS] = {all[i].subject};
        uint32_t size = 1;
        for (size_t j = i + 1; !is_told[i] && j < count; j++) {
            if (!is_told[j] &&
                feelings_are_alike(briefing->voice, all[i].subject, all[j].subject)) {
                alike[size++] = all[j].subject;
                is_told[j] = true;
            }
        }
        const char *clause =
            is_told[i] ? NULL : feelings_relation(briefing->voice, (struct term_list){alike, size});
        if (clause)
            lines_add(&briefing->lines, clause,
                      score_of_relation(all[i].amount / (all[i].amount + 1)));
    }
}

static void add_acquaintances(struct briefing *briefing)
{
    const struct world *world = briefing->voice->world;
    const struct entity *npc = briefing->voice->npc;
    const struct beliefs *beliefs = beliefs_of(npc);
    struct interests interests = {&world->terms, keymap_of(0)};
    for (uint32_t i = 0; i < beliefs->relations.count; i++) {
        const struct relation *each = (const struct relation *)beliefs->relations.records + i;
        add_interest(&interests, each->other.id,
                     0.1 + millionths_value(abs(each->affinity) + each->romance));
    }
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        const struct model *each = (const struct model *)beliefs->models.records + i;
        if (each->held_count > 0)
            add_interest(&interests, each->subject.id,
                         0.1 * each->held_count / (each->held_count + 10));
        term_id wearer = topic_wearer_of(world, npc, each->subject.id);
        if (wearer)
            add_interest(&interests, wearer, fabs(opinion_score(world, npc, wearer)));
    }
    for (uint32_t i = 0; i < beliefs->residues.count; i++) {
        const struct residue *each = (const struct residue *)beliefs->residues.records + i;
        add_interest(&interests, each->subject.id,
                     fabs(each->amount) * compound(briefing->voice->rules->opinion.residue_decay,
                                                   world->today - each->day));
    }
    for (struct history_reader reader = history_read(&npc->mind->history); history_next(&reader);) {
        const struct episode *each = history_whole(&reader);
        uint32_t place = 0;
        for (term_id id; each->via != VIA_SELF && each->valence &&
                         (id = deed_next_blamed(&world->terms, each, npc->id, &place));)
            add_interest(&interests, id,
                         2 * millionths_value(abs(each->valence)) *
                             millionths_value(each->importance));
    }
    struct interest *all = BUFFER_ITEMS(&interests.items, struct interest);
    size_t count = BUFFER_COUNT(&interests.items, struct interest);
    if (count > 0)
        qsort(all, count, sizeof *all, most_interesting_first);
    add_relations(briefing, all, count < MAX_SUBJECTS ? count : MAX_SUBJECTS);
    for (size_t i = 0; i < count && i < MAX_SUBJECTS; i++) {
        if (all[i].subject != npc->id)
            add_subject(briefing, all[i].subject, false, all[i].amount / (all[i].amount + 1));
    }
    briefing->unwritten += count > MAX_SUBJECTS ? count - MAX_SUBJECTS : 0;
    keymap_close(&interests.places);
    buffer_close(&interests.items);
}

static void add_episodes(struct briefing *briefing, const struct topic *topic)
{
    struct story story =
        story_of(briefing->voice,
                 &(struct story_query){PERIOD_ALL_TIME, topic, .sentences = STORY_MAX_SENTENCES,
                                       .standalone = true});
    const struct story_line *lines = BUFFER_ITEMS(&story.lines, const struct story_line);
    for (size_t i = 0; i < BUFFER_COUNT(&story.lines, struct story_line); i++)
        lines_add(&briefing->lines, lines[i].clause, lines[i].score)->told =
            story_told_in(briefing->voice, &story, &lines[i]);
    briefing->unwritten += story.untold;
    story_close(&story);
}

// Says what masks the subject has worn, and makes their deeds part of the topic.
static void add_masks(struct briefing *briefing, term_id subject, struct topic *topic)
{
    struct voice *voice = briefing->voice;
    struct buffer masks = masks_of(voice->world, voice->npc, subject);
    for (size_t i = 0; i < BUFFER_COUNT(&masks, struct mask) && topic->count < TOPIC_MAX_TERMS;
         i++) {
        term_id mask = BUFFER_ITEMS(&masks, struct mask)[i].id;
        const char *clause = topic_has(topic, mask) ? NULL : portrait_belief(voice, mask, IDENTITY);
        if (!clause)
            continue;
        topic->terms[topic->count++] = mask;
        lines_add(&briefing->lines, clause, 1.5)->told = portrait_told(voice, mask, IDENTITY);
    }
    buffer_close(&masks);
}

static bool add_asked(struct briefing *briefing, term_id subject)
{
    uint32_t known = briefing->subjects.count;
    if (keymap_add(&briefing->subjects, subject) < known)
        return false;
    if (known < MAX_SUBJECTS_OF_A_TOPIC)
        add_subject(briefing, subject, true, 1);
    else
        briefing->unwritten++;
    return known < MAX_SUBJECTS_OF_A_TOPIC;
}

static void add_topic(struct briefing *briefing, const struct topic *topic)
{
    struct topic with_masks = *topic;
    for (uint32_t i = 0; i < topic->count; i++) {
        if (terms_get(&briefing->voice->world->terms, topic->terms[i])->kind == TERM_ID &&
            add_asked(briefing, topic->terms[i]))
            add_masks(briefing, topic->terms[i], &with_masks);
    }
    add_episodes(briefing, &with_masks);
}

// The listener, and those of the NPC's acquaintances whose names have most of the query's words.
static void add_those_meant(struct briefing *briefing, const struct brief_query *query)
{
    const struct world *world = briefing->voice->world;
    const struct entity *npc = briefing->voice->npc;
    if (query->listener && query->listener != npc->id)
        add_asked(briefing, query->listener);
    struct sought sought;
    sought_open(&sought, world, query->words, 0);
    struct keymap known = inquiry_acquaintances(world, npc);
    struct shortlist named =
        SHORTLIST(struct interest, MAX_SUBJECTS_OF_A_TOPIC - 1, most_interesting_first);
    for (uint32_t i = 0; i < known.count; i++) {
        term_id id = (term_id)known.keys[i];
        int words = id == npc->id ? 0 : __builtin_popcountll(sought_in_term(&sought, id));
        if (words > 0)
            shortlist_offer(&named, &(struct interest){words, terms_text(&world->terms, id), id});
    }
    const struct interest *best = shortlist_finish(&named);
    for (size_t i = 0; i < named.count; i++)
        add_asked(briefing, best[i].subject);
    if (sought.means_npc)
        portrait_beliefs(briefing->voice, npc->id, SCORE_OF_OWN_FACTS, &briefing->lines);
    shortlist_close(&named);
    keymap_close(&known);
    sought_close(&sought);
}

static void add_pick(struct voice *voice, struct buffer *lines, const char *clause,
                     const struct pick *pick)
{
    struct told *told = buffer_new_block(&voice->blocks, sizeof *told);
    told->episode = pick->id;
    lines_add(lines, clause, pick->score)->told = (struct told_list){told, 1};
}

static struct keymap episodes_behind(const struct buffer *lines)
{
    struct keymap ids = keymap_of(0);
    for (size_t i = 0; i < BUFFER_COUNT(lines, struct line); i++) {
        struct told_list told = BUFFER_ITEMS(lines, const struct line)[i].told;
        for (size_t j = 0; j < told.count; j++)
            keymap_add(&ids, told.items[j].episode);
    }
    return ids;
}

// Of a deed that is done every day, the best hit is enough.
static bool is_fresh(struct keymap *kinds, const struct episode *deed)
{
    uint32_t known = kinds->count;
    return deed->text || deed->valence ||
           keymap_add(kinds, (uint64_t)deed->task << 32 | deed->actor) == known;
}

static void add_picks(struct briefing *briefing, const struct picks *picks)
{
    struct voice *voice = briefing->voice;
    struct keymap told = episodes_behind(&briefing->lines);
    struct keymap kinds = keymap_of(0);
    for (size_t i = 0; i < BUFFER_COUNT(&picks->best, struct pick); i++) {
        const struct pick *pick = BUFFER_ITEMS(&picks->best, const struct pick) + i;
        struct episode deed;
        if (pick->is_line)
            add_pick(voice, &briefing->lines, quoting_of_line(voice, pick), pick);
        else if (keymap_find(&told, pick->id) != KEYMAP_ABSENT)
            continue;
        else if (history_find(&voice->npc->mind->history, pick->id, &deed) &&
                 is_fresh(&kinds, &deed))
            add_pick(voice, &briefing->lines, quoting_of_deed(voice, &deed), pick);
        else
            briefing->unwritten++;
    }
    briefing->unwritten += picks->passed_over;
    keymap_close(&kinds);
    keymap_close(&told);
}

static struct briefing briefing_of(struct voice *voice, const struct brief_query *query)
{
    struct briefing briefing = {voice, .subjects = keymap_of(0)};
    const struct picks *picks = query->picks;
    bool is_by_query = picks && picks->is_by_query;
    if (query->topic)
        add_topic(&briefing, query->topic);
    if (is_by_query)
        add_those_meant(&briefing, query);
    if (!query->topic && !is_by_query) {
        portrait_beliefs(voice, voice->npc->id, SCORE_OF_OWN_FACTS, &briefing.lines);
        add_acquaintances(&briefing);
        add_episodes(&briefing, NULL);
    }
    if (picks)
        add_picks(&briefing, picks);
    if (briefing.lines.size == 0 && !(picks && picks->recent.size > 0))
        lines_add(&briefing.lines,
                  query->topic || is_by_query ? word(voice, unknown) : word(voice, nothing_at_all),
                  0);
    lines_sort(&briefing.lines);
    keymap_close(&briefing.subjects);
    return briefing;
}

// As much of the line as fits. A cut quotation is closed, so a player's text stays inside one.
static void put_cut(struct voice *voice, struct text line, size_t max_bytes, struct buffer *out)
{
    struct quotation_marks marks = voice_quotation_marks(voice);
    const char *opener = marks.opener;
    const char *closer = marks.closer;
    size_t reserved =
        strlen(ELLIPSIS) + (*opener && strstr(line.data, opener) ? strlen(closer) : 0);
    if (max_bytes <= reserved)
        return;
    struct text cut = text_cut(line, max_bytes - reserved);
    const char *space = memrchr(cut.data, ' ', cut.size + 1);
    if (space && (size_t)(space - cut.data) * 2 > cut.size)
        cut.size = (size_t)(space - cut.data);
    bool is_open = false;
    for (struct text rest = cut; rest.size > 0 && *opener && *closer;) {
        if (text_take_prefix(&rest, is_open ? closer : opener))
            is_open = !is_open;
        else
            rest = (struct text){rest.data + 1, rest.size - 1};
    }
    buffer_add(out, cut);
    buffer_print(out, ELLIPSIS "%s", is_open ? closer : "");
}

// Finished sentences, and how many of them have been given room.
struct section {
    struct buffer lines;  // of struct line
    struct buffer chosen; // of struct sentence
    size_t next;
};

struct sentence {
    struct text text;
    struct told_list told;
};

// Takes its next lines while the brief stays within `max_bytes`. Each counts with a newline, which
// `*used` does not pay for the first. With `skips`, a shorter one may follow one that does not fit.
static void choose(struct voice *voice, struct section *section, size_t *used, size_t max_bytes,
                   bool skips)
{
    const struct line *lines = BUFFER_ITEMS(&section->lines, const struct line);
    for (; section->next < BUFFER_COUNT(&section->lines, struct line); section->next++) {
        const struct line *line = &lines[section->next];
        struct sentence sentence = {text_of(voice_finish(voice, line->clause)), line->told};
        size_t needed = *used + (*used > 0) + sentence.text.size;
        if (needed <= max_bytes) {
            BUFFER_PUSH(&section->chosen, sentence);
            *used = needed;
        } else if (!skips || *used == 0) {
            return;
        }
    }
}

static void put_section(struct voice *voice, struct section *section, bool backwards,
                        struct buffer *out)
{
    const struct sentence *all = BUFFER_ITEMS(&section->chosen, const struct sentence);
    for (size_t i = 0, count = BUFFER_COUNT(&section->chosen, struct sentence); i < count; i++) {
        const struct sentence *sentence = &all[backwards ? count - 1 - i : i];
        buffer_add(out, text_of(out->size > 0 ? "\n" : ""));
        buffer_add(out, sentence->text);
        voice_note_told(voice, sentence->told);
    }
}

// Returns how many of its lines had no room.
static size_t section_close(struct section *section)
{
    size_t left = BUFFER_COUNT(&section->lines, struct line) -
                  BUFFER_COUNT(&section->chosen, struct sentence);
    buffer_close(&section->lines);
    buffer_close(&section->chosen);
    return left;
}

size_t brief_put(struct voice *voice, const struct brief_query *query, struct buffer *out)
{
    const struct picks *picks = query->picks;
    struct briefing briefing = briefing_of(voice, query);
    struct section body = {briefing.lines};
    struct section recent = {0};
    for (size_t i = 0; picks && i < BUFFER_COUNT(&picks->recent, struct pick); i++) {
        const struct pick *pick = BUFFER_ITEMS(&picks->recent, const struct pick) + i;
        add_pick(voice, &recent.lines, quoting_of_line(voice, pick), pick);
    }
    // The latest lines come first for room, but leave a query's best hits a quarter of it.
    bool is_by_query = picks && picks->is_by_query;
    size_t used = 0;
    choose(voice, &recent, &used, query->max_bytes - (is_by_query ? query->max_bytes / 4 : 0),
           false);
    choose(voice, &body, &used, query->max_bytes, is_by_query);
    choose(voice, &recent, &used, query->max_bytes, false);
    out->size = 0;
    put_section(voice, &body, false, out);
    put_section(voice, &recent, true, out);
    if (used == 0) {
        const struct line *first =
            BUFFER_ITEMS(recent.lines.size > 0 ? &recent.lines : &body.lines, const struct line);
        put_cut(voice, text_of(voice_finish(voice, first->clause)), query->max_bytes, out);
        if (out->size > 0)
            voice_note_told(voice, first->told);
    }
    return section_close(&body) + section_close(&recent) + briefing.unwritten;
}

void brief_put_paragraph(struct voice *voice, const struct topic *topic, size_t sentences,
                         struct buffer *out)
{
    struct briefing briefing = briefing_of(voice, &(struct brief_query){.topic = topic});
    lines_put(voice, &briefing.lines, sentences, out);
    buffer_close(&briefing.lines);
}
