// Replies about when and where.
#include "store/language/parse/tokens.h"
#include "store/language/render/clause.h"
#include "store/language/render/leads.h"
#include "store/language/render/lies.h"
#include "store/language/render/names.h"
#include "store/language/render/story.h"
#include "store/language/reply/reply.h"
#include "store/mind/mind.h"

#define LEADS_READ 16

// A sighting's place is an id, and a belief's is a value that spells one.
static bool is_same_place(const struct voice *voice, const struct lead *a, const struct lead *b)
{
    const struct terms *terms = &voice->world->terms;
    return text_equal(terms_text(terms, a->place), terms_text(terms, b->place));
}

// With `wants_place`, a deed that the subject had a part in only counts if it has one.
static bool tell_last_sight(struct reply *reply, term_id subject, bool wants_place)
{
    struct voice *voice = reply->voice;
    struct shortlist leads = leads_of(voice, subject, &reply->period, LEADS_READ);
    const struct lead *all = shortlist_items(&leads);
    struct recollection times = recall_times(voice->world, voice->npc,
                                             terms_text(&voice->world->terms, subject), LEADS_READ);
    const struct episode *deed = NULL;
    for (size_t i = times.count; i-- > 0;) {
        const struct episode *each = &times.episodes[i];
        if (each->via != VIA_HEARD && !lies_is_caught(each) && (each->place || !wants_place) &&
            episode_is_within(voice->world, each, &reply->period))
            deed = each;
    }
    bool by_deed = deed && (leads.count == 0 ||
                            (deed->start > all->t && (!wants_place || deed->actor == subject)));
    if (by_deed) {
        reply_query_when(reply, subject);
        reply_say(reply, story_of_episode(voice, deed));
    } else if (leads.count > 0) {
        reply_query_then(reply, QUERY_WHERE)->subject = reply_subject(reply, subject);
        reply_say(reply, lead_clause(voice, all));
        size_t other = 1;
        while (other < leads.count &&
               (is_same_place(voice, &all[other], all) || all[other].via != VIA_SAW))
            other++;
        if (wants_place && other < leads.count && all[other].place)
            reply_say(reply, say(voice, before_that, lead_subject(voice, subject),
                                 lead_place(voice, &all[other])));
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
        struct shortlist leads = leads_of(reply->voice, reply->topic.terms[i], &reply->period, 1);
        const struct lead *lead = shortlist_items(&leads);
        if (leads.count > 0 && lead->t > latest) {
            latest = lead->t;
            subject = lead->subject;
        }
        shortlist_close(&leads);
    }
    reply_tell_death(reply, subject);
    if (subject && tell_last_sight(reply, subject, true))
        return;
    reply_query_then(reply, QUERY_WHERE)->subject = reply_subject(reply, subject);
    if (reply->text.size == 0)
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
        reply_query_when(reply, sketch.task);
        reply_say(reply, say(voice, last_did, times_moment(voice, moment_of(voice, &deed)),
                             FORMS_OF(predicate)));
        return;
    }
    term_id about = reply_task_or_id(reply);
    reply_query_when(reply, about);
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

static bool is_more_present(const struct world *world, const struct episode *a,
                            const struct episode *b)
{
    bool goes_on = episode_is_under_way(world, a);
    return goes_on == episode_is_under_way(world, b) ? topic_prefers(a, b, true) : goes_on;
}

// The latest top-level task that is under way, or else the last that was done.
void reply_doing(struct reply *reply)
{
    struct voice *voice = reply->voice;
    reply_query(reply, QUERY_SHORT_TERM);
    struct episode deed = {0};
    struct history_reader reader = history_read(&voice->npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via == VIA_SELF && head->level == 1 &&
            (!deed.id || is_more_present(voice->world, head, &deed)))
            deed = *history_whole(&reader);
    }
    if (!deed.id) {
        reply_say(reply, word(voice, nothing_at_all));
    } else if (episode_is_under_way(voice->world, &deed)) {
        struct deed_sketch sketch = sketch_of(voice, &deed);
        struct predicate predicate = clause_of(voice, &sketch);
        reply_say(reply, say(voice, doing_now, FORMS_OF(predicate)));
    } else {
        reply_say(reply, story_of_episode(voice, &deed));
    }
}
