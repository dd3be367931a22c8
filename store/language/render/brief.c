#include "store/language/render/brief.h"

#include "store/language/render/feelings.h"
#include "store/language/render/leads.h"
#include "store/language/render/plot.h"
#include "store/language/render/story.h"
#include "store/mind/belief/beliefs.h"
#include "store/mind/belief/deaths.h"
#include "store/mind/mind.h"
#include "store/mind/opinion/masks.h"
#include "store/mind/opinion/weight.h"

#include <stdlib.h>

#define MAX_SUBJECTS 32
#define MAX_SUBJECTS_OF_A_TOPIC 4
#define ELLIPSIS "…"

struct briefing {
    struct voice *voice;
    struct buffer lines; // of struct line
    size_t unwritten;
};

static double score_of_relation(double interest)
{
    return 0.25 + 0.5 * interest;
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
    if (leads.count > 0)
        lines_add(&briefing->lines, lead_clause(voice, shortlist_items(&leads)), 0.5);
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

static struct briefing briefing_of(struct voice *voice, const struct topic *topic)
{
    struct briefing briefing = {voice};
    struct topic with_masks = topic ? *topic : (struct topic){0};
    for (uint32_t i = 0, subjects = 0; topic && i < topic->count; i++) {
        if (terms_get(&voice->world->terms, topic->terms[i])->kind != TERM_ID)
            continue;
        if (subjects++ < MAX_SUBJECTS_OF_A_TOPIC) {
            add_subject(&briefing, topic->terms[i], true, 1);
            add_masks(&briefing, topic->terms[i], &with_masks);
        } else {
            briefing.unwritten++;
        }
    }
    if (!topic) {
        portrait_beliefs(voice, voice->npc->id, 0.45, &briefing.lines);
        add_acquaintances(&briefing);
    }
    add_episodes(&briefing, topic ? &with_masks : NULL);
    if (briefing.lines.size == 0)
        lines_add(&briefing.lines, topic ? word(voice, unknown) : word(voice, nothing_at_all), 0);
    lines_sort(&briefing.lines);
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

size_t brief_put(struct voice *voice, const struct topic *topic, size_t max_bytes,
                 struct buffer *out)
{
    struct briefing briefing = briefing_of(voice, topic);
    const struct line *lines = BUFFER_ITEMS(&briefing.lines, const struct line);
    size_t count = BUFFER_COUNT(&briefing.lines, struct line);
    size_t written = 0;
    for (out->size = 0; written < count; written++) {
        struct text line = text_of(voice_finish(voice, lines[written].clause));
        if (out->size + (written > 0) + line.size > max_bytes) {
            if (written == 0)
                put_cut(voice, line, max_bytes, out);
            break;
        }
        buffer_add(out, text_of(written > 0 ? "\n" : ""));
        buffer_add(out, line);
    }
    buffer_close(&briefing.lines);
    return count - written + briefing.unwritten;
}

void brief_put_paragraph(struct voice *voice, const struct topic *topic, size_t sentences,
                         struct buffer *out)
{
    struct briefing briefing = briefing_of(voice, topic);
    lines_put(voice, &briefing.lines, sentences, out);
    buffer_close(&briefing.lines);
}
