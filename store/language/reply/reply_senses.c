// Replies about what an NPC saw or heard: deeds, and failing those, things and gossip.
#include "store/language/render/leads.h"
#include "store/language/render/portrait.h"
#include "store/language/render/story.h"
#include "store/language/reply/reply.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/belief/model.h"
#include "store/mind/mind.h"

#define MOST_SIGHTS 6

// With `vias` 0, however the NPC knows of them. News belongs to the time when it was heard.
static bool tell_deeds(struct reply *reply, unsigned vias)
{
    struct story_query query = reply_story_query(reply);
    query.vias = vias;
    if (vias == 1U << VIA_HEARD) {
        query.heard_in = &reply->period;
        query.period = PERIOD_ALL_TIME;
    }
    return story_put_if_any(reply->voice, &query, &reply->text);
}

// `recall` goes by when a deed was done, so the period would hide such news from it.
static bool heard_older_news(const struct reply *reply)
{
    const struct calendar *calendar = &reply->voice->world->rules->calendar;
    struct history_reader reader = history_read(&reply->voice->npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via != VIA_HEARD)
            continue;
        const struct episode *news = history_whole(&reader);
        if (period_overlaps(&reply->period, calendar, news->heard_at, news->heard_at + 1) &&
            !episode_is_within(reply->voice->world, news, &reply->period))
            return true;
    }
    return false;
}

static void ask_recall(struct reply *reply, unsigned vias)
{
    bool is_any_time = reply->question->kind == QUESTION_HEARD && heard_older_news(reply);
    (is_any_time ? reply_query : reply_query_then)(reply, QUERY_RECALL)->vias = vias;
    reply->query.about = reply_subject(reply, reply->topic.terms[0]);
}

// Asked whether it saw the theft, an NPC who only heard of it says so.
static void tell_the_rest(struct reply *reply, enum via via)
{
    struct story_query query = reply_story_query(reply);
    query.vias = 1U << via;
    bool is_known = query.topic && tell_deeds(reply, 0);
    ask_recall(reply, is_known ? 0 : query.vias);
    if (!is_known)
        reply_say_unknown(reply, story_blank(reply->voice, &query));
}

static bool is_wanted(const struct reply *reply, term_id subject)
{
    return reply->question->topic.size == 0 || topic_has(&reply->topic, subject);
}

// The latest first. A subject may be among them more than once.
static struct shortlist find_sights(const struct reply *reply)
{
    const struct voice *voice = reply->voice;
    struct shortlist sights = search_shortlist(MOST_SIGHTS);
    const struct sightings *sightings = sightings_of(voice->npc);
    for (uint32_t i = 0; i < sightings->count; i++) {
        struct lead lead = search_lead(sightings, i);
        if (is_wanted(reply, lead.subject) &&
            period_overlaps(&reply->period, &voice->world->rules->calendar, lead.t, lead.t + 1))
            shortlist_offer(&sights, &lead);
    }
    for (uint32_t i = 0; i < beliefs_of(voice->npc)->models.count; i++) {
        term_id subject = model_at(voice->npc->mind->beliefs, i)->subject.id;
        struct shortlist leads = search_shortlist(1);
        if (is_wanted(reply, subject))
            inquiry_whereabouts(voice->world, voice->npc, subject, &reply->period, &leads);
        const struct lead *lead = shortlist_finish(&leads);
        if (leads.count > 0 && lead->via != VIA_HEARD)
            shortlist_offer(&sights, lead);
        shortlist_close(&leads);
    }
    shortlist_finish(&sights);
    return sights;
}

// What was seen together is one sentence.
static bool tell_sights(struct reply *reply)
{
    struct voice *voice = reply->voice;
    struct shortlist sights = find_sights(reply);
    const struct lead *all = shortlist_items(&sights);
    size_t room = reply_story_query(reply).sentences;
    bool is_told[MOST_SIGHTS] = {0};
    for (size_t i = 0; i < sights.count && room > 0; i++) {
        const char *when = times_moment(voice, moment_at(voice, all[i].t));
        const char *names[MOST_SIGHTS];
        size_t count = 0;
        for (size_t j = i; j < sights.count; j++) {
            if (is_told[j] || all[j].place != all[i].place ||
                strcmp(when, times_moment(voice, moment_at(voice, all[j].t))) != 0)
                continue;
            names[count++] = lead_subject(voice, all[j].subject);
            for (size_t k = j; k < sights.count; k++)
                is_told[k] |= all[k].subject == all[j].subject;
        }
        if (count == 0)
            continue;
        reply_say(reply, say(voice, noticed, voice_list(voice, names, count),
                             lead_place(voice, &all[i]), when));
        room--;
    }
    if (sights.count > 0)
        reply_query_then(reply, QUERY_WHERE)->subject = reply_subject(reply, all->subject);
    shortlist_close(&sights);
    return reply->text.size > 0;
}

static bool tell_seen_deeds(struct reply *reply, bool omits_lies)
{
    struct story_query query = reply_story_query(reply);
    query.vias = 1U << VIA_SAW;
    query.omits_lies = omits_lies;
    ask_recall(reply, query.vias);
    return story_put_if_any(reply->voice, &query, &reply->text);
}

// A caught lie is no sight, so it is only told for want of one.
void reply_saw(struct reply *reply)
{
    if (!tell_seen_deeds(reply, true) && !tell_sights(reply) && !tell_seen_deeds(reply, false))
        tell_the_rest(reply, VIA_SAW);
}

bool reply_tell_gossip(struct reply *reply)
{
    const struct entity *npc = reply->voice->npc;
    struct buffer lines = {0};
    for (uint32_t i = 0; i < beliefs_of(npc)->models.count; i++) {
        term_id subject = model_at(npc->mind->beliefs, i)->subject.id;
        if (is_wanted(reply, subject))
            portrait_hearsay(reply->voice, subject, &reply->period, &lines);
    }
    lines_sort(&lines);
    lines_put(reply->voice, &lines, reply_story_query(reply).sentences, &reply->text);
    if (lines.size > 0)
        reply_query(reply, QUERY_BELIEVES)->subject =
            terms_text(&reply->voice->world->terms, topic_id(reply->voice->world, &reply->topic));
    buffer_close(&lines);
    return reply->text.size > 0;
}

void reply_heard(struct reply *reply)
{
    if (tell_deeds(reply, 1U << VIA_HEARD))
        ask_recall(reply, 1U << VIA_HEARD);
    else if (!reply_tell_gossip(reply))
        tell_the_rest(reply, VIA_HEARD);
}
