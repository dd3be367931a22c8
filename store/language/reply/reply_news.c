// "Any news?": the freshest and weightiest that the listener does not seem to know.
#include "store/language/render/lies.h"
#include "store/language/reply/reply.h"
#include "store/mind/belief/common_knowledge.h"
#include "store/mind/belief/deaths.h"

#include <stdlib.h>

#define MOST_ITEMS 3
#define ITEMS_READ 32
#define HALVING_DAYS 3.0
#define LEAST_SHARE 0.4 // of the best item's score

// A deed, or a death that the NPC knows of without one.
struct item {
    double score;
    struct episode deed;
    term_id dead;
};

static int best_first(const void *first, const void *second)
{
    const struct item *a = first;
    const struct item *b = second;
    return a->score != b->score ? ORDER(b->score, a->score) : ORDER(b->deed.id, a->deed.id);
}

static double freshness(const struct voice *voice, int64_t day)
{
    return 1 / (1 + (double)max_i64(voice->world->today - day, 0) / HALVING_DAYS);
}

static bool is_news(const struct reply *reply, const struct episode *deed, int64_t learnt)
{
    const struct voice *voice = reply->voice;
    const struct world *world = voice->world;
    bool is_then = episode_is_within(world, deed, &reply->period) ||
                   period_overlaps(&reply->period, &world->rules->calendar, learnt, learnt + 1);
    return is_then &&
           !(reply->question->marks & MARK_ELSE && question_has_told(reply->question, deed->id)) &&
           (reply->question->topic.size == 0 ||
            topic_is_in(world, &reply->topic, deed, voice->npc->id));
}

struct candidate {
    double score;
    uint64_t id;
};

static int best_candidate_first(const void *first, const void *second)
{
    const struct candidate *a = first;
    const struct candidate *b = second;
    return a->score != b->score ? ORDER(b->score, a->score) : ORDER(b->id, a->id);
}

// It takes long to tell whether the listener knows of a deed, so only the best are looked into.
static void offer_unknown(const struct voice *voice, struct buffer *candidates,
                          struct shortlist *items)
{
    struct candidate *all = BUFFER_ITEMS(candidates, struct candidate);
    size_t count = BUFFER_COUNT(candidates, struct candidate);
    if (count > 0)
        qsort(all, count, sizeof *all, best_candidate_first);
    for (size_t i = 0; i < count && items->count < ITEMS_READ; i++) {
        struct item item = {all[i].score};
        if (history_find(&voice->npc->mind->history, all[i].id, &item.deed) &&
            !(voice->listener &&
              common_knowledge_with(voice->world, voice->npc, voice->listener, &item.deed)))
            shortlist_offer(items, &item);
    }
}

static void offer_deeds(const struct reply *reply, struct shortlist *items, struct keymap *killed)
{
    const struct voice *voice = reply->voice;
    struct buffer candidates = {0};
    struct history_reader reader = history_read(&voice->npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via == VIA_SELF)
            continue;
        const struct episode *deed = history_whole(&reader);
        int64_t learnt = deed->via == VIA_HEARD ? deed->heard_at : deed->start;
        if (deed->flags & EPISODE_FATAL)
            keymap_add(killed, deed->target);
        double importance = millionths_value(deed->importance);
        double weight = importance * importance * (1 + fabs(millionths_value(deed->valence)));
        struct candidate candidate = {
            weight * freshness(voice, calendar_day(&voice->world->rules->calendar, learnt)),
            deed->id};
        if (is_news(reply, deed, learnt))
            BUFFER_PUSH(&candidates, candidate);
    }
    offer_unknown(voice, &candidates, items);
    buffer_close(&candidates);
}

static void offer_deaths(const struct reply *reply, struct shortlist *items,
                         const struct keymap *killed)
{
    const struct voice *voice = reply->voice;
    const struct beliefs *beliefs = beliefs_of(voice->npc);
    term_id attr = terms_find(&voice->world->terms, TERM_LABEL, DEAD);
    for (uint32_t i = 0; attr && i < beliefs->models.count && !(reply->question->marks & MARK_ELSE);
         i++) {
        const struct model *model = model_at(beliefs, i);
        term_id subject = model->subject.id;
        struct facet_cursor at = facet_cursor_in(model);
        if (subject != voice->listener && keymap_find(killed, subject) == KEYMAP_ABSENT &&
            (reply->question->topic.size == 0 || topic_has(&reply->topic, subject)) &&
            voice_believes_dead(voice, subject) && facet_next_of(&at, attr) &&
            !(voice->listener &&
              common_knowledge_was_said(voice->world, voice->npc, voice->listener, &at)))
            shortlist_offer(items,
                            &(struct item){freshness(voice, model->news_day), .dead = subject});
    }
}

static bool repeats(const struct item *all, size_t index)
{
    for (size_t i = 0; i < index && !all[index].dead; i++) {
        const struct episode *a = &all[i].deed;
        const struct episode *b = &all[index].deed;
        if (a->task == b->task && a->actor == b->actor && a->target == b->target)
            return true;
    }
    return false;
}

void reply_news(struct reply *reply)
{
    struct shortlist items = SHORTLIST(struct item, ITEMS_READ, best_first);
    struct keymap killed = keymap_of(0);
    if (reply->topic.count == 0 &&
        reply_is_a_strange_noun(reply->question->topic)) // "from the hold"
        reply->question->topic = text_of("");
    offer_deeds(reply, &items, &killed);
    if (items.count == 0 && reply->question->when.size > 0) { // each item says when it was
        reply->period = PERIOD_ALL_TIME;
        offer_deeds(reply, &items, &killed);
    }
    offer_deaths(reply, &items, &killed);
    const struct item *all = shortlist_finish(&items);
    reply_query(reply, QUERY_RECALL)->about = reply_subject(reply, reply->topic.terms[0]);
    size_t most = reply->question->sentences > 0 ? (size_t)reply->question->sentences : MOST_ITEMS;
    for (size_t i = 0; i < items.count && most > 0 && all[i].score >= all->score * LEAST_SHARE;
         i++) {
        if (repeats(all, i))
            continue;
        if (all[i].dead)
            reply_tell_death(reply, all[i].dead);
        else
            reply_tell_deed(reply, &all[i].deed);
        reply_mention(reply, all[i].dead);
        most--;
    }
    if (items.count == 0 && (reply->question->marks & MARK_ELSE || !reply_tell_gossip(reply)))
        reply_say(reply, word(reply->voice, no_news));
    keymap_close(&killed);
    shortlist_close(&items);
}
