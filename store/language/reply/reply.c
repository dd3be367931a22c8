#include "store/language/reply/reply.h"

#include "store/language/render/story.h"
#include "store/language/render/timeline.h"

#define TIMELINE_EPISODES 1000
#define USUAL_SENTENCES 5

struct reply reply_open(struct voice *voice, const struct question *question)
{
    const struct world *world = voice->world;
    struct reply reply = {voice, question,
                          question_period(&world->rules->calendar, world->clock, question)};
    if (question->topic.size > 0)
        reply.topic = topic_find(world, voice->npc, question->topic);
    return reply;
}

void reply_close(struct reply *reply)
{
    buffer_close(&reply->text);
}

struct query *reply_query(struct reply *reply, enum query_kind kind)
{
    reply->query = (struct query){kind, .period = PERIOD_ALL_TIME};
    return &reply->query;
}

struct query *reply_query_then(struct reply *reply, enum query_kind kind)
{
    reply->query = (struct query){kind, reply->question->when, reply->period};
    return &reply->query;
}

struct text reply_subject(const struct reply *reply, term_id term)
{
    struct text text = terms_text(&reply->voice->world->terms, term);
    text = text.size > 0 ? text : reply->question->topic;
    return text.size > 0 ? text : (struct text){0};
}

term_id reply_task_or_id(const struct reply *reply)
{
    for (uint32_t i = 0; i < reply->topic.count; i++) {
        if (terms_get(&reply->voice->world->terms, reply->topic.terms[i])->kind == TERM_LABEL)
            return reply->topic.terms[i];
    }
    return reply->topic.terms[0];
}

void reply_query_when(struct reply *reply, term_id about)
{
    struct text subject = reply_subject(reply, about);
    reply_query(reply, QUERY_WHEN)->about = subject.data ? subject : text_of("?");
}

bool reply_find_deed(struct reply *reply, unsigned vias, bool latest, struct episode *found)
{
    struct cue cue;
    cue_init(&cue, question_whole_topic(reply->question));
    struct deed_search search = {reply->question->topic.size > 0 ? &cue : NULL, reply->period, vias,
                                 latest, reply->other};
    bool is_found = topic_find_deed(reply->voice->world, reply->voice->npc, &search, found);
    cue_close(&cue);
    return is_found;
}

struct story_query reply_story_query(const struct reply *reply)
{
    const struct question *question = reply->question;
    return (struct story_query){reply->period, question->topic.size > 0 ? &reply->topic : NULL,
                                .sentences = question->sentences > 0 ? (size_t)question->sentences
                                                                     : USUAL_SENTENCES};
}

void reply_story(struct reply *reply)
{
    struct story_query query = reply_story_query(reply);
    reply_query_then(reply, QUERY_STORY)->about = reply_subject(reply, 0);
    reply->query.limit = (size_t)min_i64((int64_t)query.sentences, TICKS_MAX);
    story_put(reply->voice, &query, &reply->text);
}

// Where no episode is left, the days may still be there as a blend.
static void reply_timeline(struct reply *reply)
{
    struct voice *voice = reply->voice;
    struct recall_query query = {reply->period, .vias = 1U << VIA_SELF,
                                 .after = RECALL_FROM_THE_START, .limit = TIMELINE_EPISODES};
    reply_query_then(reply, QUERY_RECALL)->vias = query.vias;
    reply->query.limit = query.limit;
    struct recollection recollection = recall_episodes(voice->world, voice->npc, &query);
    struct story_query blends = reply_story_query(reply);
    blends.vias = query.vias;
    if (recollection.count > 0)
        timeline_put(voice->world, voice->npc, reply->question->when, &recollection, &reply->text);
    else
        story_put(voice, &blends, &reply->text);
    recollection_close(&recollection);
}

void reply_compose(struct reply *reply)
{
    static void (*const composers[])(struct reply *) = {
        [QUESTION_DID] = reply_timeline,
        [QUESTION_SAW] = reply_saw,
        [QUESTION_HEARD] = reply_heard,
        [QUESTION_STORY] = reply_story,
        [QUESTION_DOING] = reply_doing,
        [QUESTION_DEED] = reply_deed,
        [QUESTION_LAST_TIME] = reply_last_time,
        [QUESTION_USUAL_TIME] = reply_usual_time,
        [QUESTION_USUALLY] = reply_usually,
        [QUESTION_WHERE] = reply_where,
        [QUESTION_WHY] = reply_why,
        [QUESTION_KNOWS] = reply_knows,
        [QUESTION_THINKS] = reply_thinks,
        [QUESTION_DEAD] = reply_dead,
        [QUESTION_WHO_DID] = reply_who_did,
        [QUESTION_WHO_TOLD] = reply_who_told,
        [QUESTION_WHO_KNOWS] = reply_who_did,
    };
    (reply->other ? reply_about_other : composers[reply->question->kind])(reply);
}
