#include "store/words/reply.h"

#include "store/words/story.h"
#include "store/words/timeline.h"

#define TIMELINE_EPISODES 1000
#define USUAL_SENTENCES 5

struct reply reply_open(struct voice *voice, const struct question *question, struct text listener)
{
    const struct world *world = voice->world;
    struct reply reply = {voice, question, listener,
                          question_period(&world->rules->calendar, world->clock, question),
                          .args = json_object()};
    if (question->topic.size > 0)
        reply.topic = topic_find(world, voice->npc, question->topic);
    return reply;
}

void reply_close(struct reply *reply)
{
    json_decref(reply->args);
    buffer_close(&reply->text);
}

void reply_arg(struct reply *reply, const char *name, struct text value)
{
    if (value.size > 0)
        json_object_set_new(reply->args, name, json_stringn(value.data, value.size));
}

void reply_term(struct reply *reply, const char *name, term_id value)
{
    reply_arg(reply, name, terms_text(&reply->voice->world->terms, value));
}

void reply_person(struct reply *reply)
{
    reply_arg(reply, "person", text_of(reply->voice->agreement == AGREE_FIRST ? "first" : "third"));
    reply_arg(reply, "listener", reply->listener);
}

void reply_method(struct reply *reply, const char *method, bool has_period)
{
    reply->method = method;
    reply_term(reply, "npc", reply->voice->npc->id);
    if (has_period)
        reply_arg(reply, "when", reply->question->when);
}

term_id reply_task_or_id(const struct reply *reply)
{
    for (uint32_t i = 0; i < reply->topic.count; i++) {
        if (terms_get(&reply->voice->world->terms, reply->topic.terms[i])->kind == TERM_LABEL)
            return reply->topic.terms[i];
    }
    return reply->topic.terms[0];
}

void reply_method_when(struct reply *reply, term_id about)
{
    reply_method(reply, "when", false);
    reply_arg(reply, "about",
              reply->question->topic.size > 0 ? reply->question->topic : text_of("?"));
    reply_term(reply, "about", about);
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
    reply_method(reply, "story", true);
    json_object_set_new(reply->args, "sentences",
                        json_integer(min_i64((int64_t)query.sentences, TICKS_MAX)));
    reply_arg(reply, "about", reply->question->topic);
    reply_person(reply);
    story_put(reply->voice, &query, &reply->text);
}

// Where no episode is left, the days may still be there as a blend.
static void reply_timeline(struct reply *reply)
{
    struct voice *voice = reply->voice;
    struct recall_query query = {reply->period, .vias = 1U << VIA_SELF,
                                 .after = RECALL_FROM_THE_START, .limit = TIMELINE_EPISODES};
    reply_method(reply, "recall", true);
    reply_arg(reply, "via", text_of(via_names[VIA_SELF]));
    json_object_set_new(reply->args, "limit", json_integer(TIMELINE_EPISODES));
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
        [QUESTION_WHO_DID] = reply_who_did,
        [QUESTION_WHO_TOLD] = reply_who_told,
        [QUESTION_WHO_KNOWS] = reply_who_did,
    };
    (reply->other ? reply_about_other : composers[reply->question->kind])(reply);
}
