// Replies about when and where.
#include "store/timing/association.h"
#include "store/words/clause.h"
#include "store/words/feelings.h"
#include "store/words/names.h"
#include "store/words/parts.h"
#include "store/words/reply.h"
#include "store/words/story.h"
#include "store/words/tokens.h"

#define MOST_HABITS 3
#define NODES_READ 100
#define LEADS_READ 16
// A habit that is this much weaker than the strongest is only had sometimes.
#define USUAL_SHARE 0.4

// The topic's task, or else its id.
static term_id task_or_id(const struct reply *reply)
{
    for (uint32_t i = 0; i < reply->topic.count; i++) {
        if (terms_get(&reply->voice->world->terms, reply->topic.terms[i])->kind == TERM_LABEL)
            return reply->topic.terms[i];
    }
    return reply->topic.terms[0];
}

static void ask_when(struct reply *reply, term_id about)
{
    reply_method(reply, "when", false);
    reply_arg(reply, "about",
              reply->question->topic.size > 0 ? reply->question->topic : text_of("?"));
    reply_term(reply, "about", about);
}

// With `wants_place`, a deed that the subject had a part in only counts if it has one.
static bool tell_last_sight(struct reply *reply, term_id subject, bool wants_place)
{
    struct voice *voice = reply->voice;
    struct shortlist leads = feelings_leads(voice, subject, &reply->period, LEADS_READ);
    const struct lead *all = shortlist_items(&leads);
    struct recollection times = recall_times(voice->world, voice->npc,
                                             terms_text(&voice->world->terms, subject), LEADS_READ);
    const struct episode *deed = NULL;
    for (size_t i = times.count; i-- > 0;) {
        const struct episode *each = &times.episodes[i];
        if (each->via != VIA_HEARD && (each->place || !wants_place) &&
            period_overlaps(&reply->period, &voice->world->rules->calendar, each->start,
                            each->end + 1))
            deed = each;
    }
    bool by_deed = deed && (leads.count == 0 || (deed->start > all->t && !wants_place));
    if (by_deed) {
        ask_when(reply, subject);
        reply_say(reply, story_of_episode(voice, deed));
    } else if (leads.count > 0) {
        reply_method(reply, "where", true);
        reply_term(reply, "subject", subject);
        reply_say(reply, feelings_lead(voice, all));
        size_t other = 1;
        while (other < leads.count && (all[other].place == all->place || all[other].via != VIA_SAW))
            other++;
        if (wants_place && other < leads.count && all[other].place)
            reply_say(reply, say(voice, before_that, name_of(voice, subject, ROLE_KNOWN).text,
                                 feelings_place(voice, &all[other])));
    }
    bool is_told = by_deed || leads.count > 0;
    recollection_close(&times);
    shortlist_close(&leads);
    return is_told;
}

void reply_where(struct reply *reply)
{
    const struct world *world = reply->voice->world;
    // Of several knives, the one that was seen last.
    term_id subject = topic_id(world, &reply->topic);
    int64_t latest = INT64_MIN;
    for (uint32_t i = 0; i < reply->topic.count; i++) {
        struct shortlist leads =
            feelings_leads(reply->voice, reply->topic.terms[i], &reply->period, 1);
        const struct lead *lead = shortlist_items(&leads);
        if (leads.count > 0 && lead->t > latest) {
            latest = lead->t;
            subject = lead->subject;
        }
        shortlist_close(&leads);
    }
    if (subject && tell_last_sight(reply, subject, true))
        return;
    reply_method(reply, "where", true);
    reply_arg(reply, "subject", reply->question->topic);
    reply_term(reply, "subject", subject);
    reply_say(reply, word(reply->voice, unknown_place));
}

// What follows "see" or "meet", or 0 if the topic starts otherwise.
static term_id thing_seen(const struct reply *reply)
{
    struct tokens tokens;
    tokens_read(reply->question->topic, &tokens);
    if (!tokens_are(&tokens, 0, text_of("see|saw|notice|noticed|spot|spotted|meet|met")))
        return 0;
    struct topic topic =
        topic_find(reply->voice->world, reply->voice->npc, tokens_span(&tokens, 1, tokens.count));
    return topic_id(reply->voice->world, &topic);
}

void reply_last_time(struct reply *reply)
{
    struct voice *voice = reply->voice;
    term_id seen = thing_seen(reply);
    if (seen && tell_last_sight(reply, seen, false))
        return;
    struct episode deed;
    if (reply_find_deed(reply, 1U << VIA_SELF, true, &deed)) {
        struct deed_sketch sketch = sketch_of(voice, &deed);
        sketch.object_in_focus =
            objects_have(&deed.objects, reply->topic.terms[0]) ? reply->topic.terms[0] : 0;
        struct predicate predicate = clause_of(voice, &sketch);
        ask_when(reply, sketch.task);
        reply_say(reply, say(voice, last_did, times_moment(voice, moment_of(voice, &deed)),
                             FORMS_OF(predicate)));
        return;
    }
    term_id about = task_or_id(reply);
    ask_when(reply, about);
    struct graph graph;
    graph_open(&graph, voice->world, voice->npc);
    struct shortlist blends =
        about ? blends_of_subject(&graph, voice->npc, terms_text(&voice->world->terms, about), 1)
              : (struct shortlist){0};
    const struct blend *blend = shortlist_items(&blends);
    term_id task = blends.count > 0 && blend->task.data
                       ? terms_find(&voice->world->terms, TERM_LABEL, blend->task)
                       : 0;
    if (task) {
        struct predicate predicate = clause_of_task(voice, task);
        reply_say(reply, say(voice, blended,
                             times_of_bag(voice, blend->bag.first_day, blend->bag.last_day),
                             FORMS_OF(predicate)));
    } else {
        reply_say(reply, word(voice, never));
    }
    shortlist_close(&blends);
    graph_close(&graph);
}

static struct shortlist spread(const struct voice *voice, const struct cues *cues)
{
    struct graph graph;
    graph_open(&graph, voice->world, voice->npc);
    struct shortlist nodes = association_spread(&graph, (struct bag){BAG_USUAL}, cues, NODES_READ);
    graph_close(&graph);
    return nodes;
}

void reply_usual_time(struct reply *reply)
{
    struct voice *voice = reply->voice;
    term_id task = task_or_id(reply);
    bool is_task = task && terms_get(&voice->world->terms, task)->kind == TERM_LABEL;
    struct shortlist nodes = spread(voice, &(struct cues){.tasks = {&task, is_task}});
    const struct active_node *all = shortlist_items(&nodes);
    const char *parts[MOST_HABITS];
    size_t count = 0;
    for (size_t i = 0; i < nodes.count && count < MOST_HABITS; i++) {
        const struct day_part *part = parts_find(&voice->world->rules->calendar, all[i].name);
        if (part && all[i].activation >= all->activation * 2 * USUAL_SHARE)
            parts[count++] = times_part(voice, SAY_in_part, part);
    }
    shortlist_close(&nodes);
    if (count == 0) {
        reply_last_time(reply);
        return;
    }
    struct predicate predicate = clause_of_task(voice, task);
    ask_when(reply, task);
    reply_say(reply,
              say(voice, usually_then, voice_list(voice, parts, count), FORMS_OF(predicate)));
}

// The part of the day in "in the evenings", or NULL if the words say more than that.
static const struct day_part *part_asked(const struct reply *reply)
{
    struct tokens tokens;
    tokens_read(reply->question->when, &tokens);
    while (tokens_are(&tokens, 0, text_of("in|at|on|during|of|the|an|a")))
        tokens_remove(&tokens, 0, 1);
    return parts_find(&reply->voice->world->rules->calendar, tokens_span(&tokens, 0, tokens.count));
}

void reply_usually(struct reply *reply)
{
    struct voice *voice = reply->voice;
    const struct day_part *part = part_asked(reply);
    if (!part) {
        reply_story(reply);
        return;
    }
    reply_method(reply, "associate", false);
    reply_arg(reply, "bag", text_of("usual"));
    reply_arg(reply, "part", text_of(part->name));
    struct shortlist nodes = spread(voice, &(struct cues){part});
    const struct active_node *all = shortlist_items(&nodes);
    struct predicate habits[2][MOST_HABITS]; // the usual, and the occasional
    size_t counts[2] = {0};
    double strongest = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        if (all[i].kind != NODE_TASK || all[i].depth > 0)
            continue;
        strongest = fmax(strongest, all[i].activation);
        size_t which = counts[0] == MOST_HABITS || all[i].activation < strongest * USUAL_SHARE ||
                       all[i].activation <= 1;
        if (counts[which] < MOST_HABITS)
            habits[which][counts[which]++] =
                clause_of_task(voice, terms_find(&voice->world->terms, TERM_LABEL, all[i].name));
    }
    shortlist_close(&nodes);
    const char *when = times_part(voice, SAY_in_part, part);
    struct predicate usual = voice_list_predicates(voice, habits[0], counts[0]);
    struct predicate occasional = voice_list_predicates(voice, habits[1], counts[1]);
    reply_say(reply, counts[0] > 0 ? say(voice, usually, when, FORMS_OF(usual))
                                   : say(voice, no_habit, when));
    if (counts[1] > 0)
        reply_say(reply, say(voice, sometimes, FORMS_OF(occasional)));
}
