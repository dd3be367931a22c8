// ask: a question in English, answered through the query that it stands for.
#include "server/methods/ask.h"

#include "server/methods/handlers.h"
#include "server/service/copy_query.h"
#include "server/service/residency.h"
#include "store/language.h"

#include <strings.h>

static bool is_about_somebody(const struct question *question)
{
    return question->topic.size > 0 &&
           (question->kind == QUESTION_KNOWS || question->kind == QUESTION_THINKS ||
            question->kind == QUESTION_DEAD || question->kind == QUESTION_WHERE);
}

static bool ends_in_s(struct text text)
{
    return text.size > 0 && strncasecmp(text.data + text.size - 1, "s", 1) == 0;
}

// "The guards" are all of them, but "the guard" must be one, and so must "Hans".
static bool refuse_namesakes(struct call *call, const struct reply *reply)
{
    const struct world *world = call->world;
    const struct topic *topic = &reply->topic;
    struct text typed = reply->question->topic;
    bool is_plural = ends_in_s(typed);
    uint32_t count = 0;
    for (uint32_t i = 0; i < topic->count; i++) {
        const struct entity *entity = terms_get(&world->terms, topic->terms[i])->kind == TERM_ID
                                          ? world_entity(world, topic->terms[i])
                                          : NULL;
        if (!entity || !entity->listed)
            continue;
        is_plural &= !topic->is_whole || !ends_in_s(world_name_of(world, entity->id));
        if (count++ == 0)
            rpc_fail(call->error, RPC_AMBIGUOUS, "question",
                     "\"%.*s\" could be several; ask by id: ", TEXT_QUOTE(typed));
        rpc_explain(call->error, "%s%.*s", count > 1 ? ", " : "",
                    TEXT_QUOTE(terms_text(&world->terms, entity->id)));
    }
    return count > 1 && reply->question->kind != QUESTION_WHERE &&
           (reply->question->kind == QUESTION_THINKS || reply->question->kind == QUESTION_DEAD ||
            !is_plural);
}

enum outcome ask_refuse_name(const struct asking *asking, const struct name_search *search,
                             struct call *call)
{
    return name_search_refuse(search, call,
                              asking->disclosure ? "whom the NPC knows" : "in this world");
}

// The designer hears all that an NPC would tell itself.
static struct text listener_of(const struct asking *asking)
{
    return buffer_text(asking->disclosure ? &asking->listener : &asking->npc);
}

static void deliver(const struct asking *asking, struct call *call, const struct reply *reply)
{
    if (asking->hearer)
        asking->hearer->hear(asking->hearer, reply);
    else
        ask_render(call, reply, listener_of(asking));
}

// 0 if there is none.
static term_id entity_id(const struct world *world, const struct buffer *id)
{
    const struct entity *entity = id->size > 0 ? world_find(world, buffer_text(id)) : NULL;
    return entity ? entity->id : 0;
}

static bool is_pronoun(struct text name)
{
    struct tokens tokens;
    return tokens_read(name, &tokens) &&
           tokens_are(&tokens, 0,
                      text_of("me|myself|you|yourself|he|him|she|her|it|we|us|they|them"));
}

// For a name that fits nobody, or several. An NPC must not show by a refusal whether the world has
// such a person, so it refuses only what looks like a slip.
static enum outcome answer_unknown(struct asking *asking, const struct name_search *search,
                                   struct call *call)
{
    struct text name = buffer_text(&search->typed);
    if (!asking->disclosure || name_search_is_near_miss(search) || is_pronoun(name))
        return ask_refuse_name(asking, search, call);
    struct voice voice =
        voice_of(call->world, world_find(call->world, buffer_text(&asking->npc)), true);
    struct reply reply = reply_open(&voice, &asking->question);
    reply_compose_unknown(&reply, name);
    deliver(asking, call, &reply);
    reply_close(&reply);
    voice_close(&voice);
    return OUTCOME_ANSWERED;
}

// The NPC has never heard of the topic. That is an answer, unless the name looks mistyped.
static enum outcome find_whom(struct asking *asking, struct call *call)
{
    const struct name_search *whom = &asking->whom;
    enum outcome outcome = name_search_step(&asking->whom, call);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    const struct entity *found = name_search_result(whom, call->world);
    struct text typed = asking->question.topic;
    bool has_article = typed.size > 4 && strncasecmp(typed.data, "the ", 4) == 0;
    bool is_opinion = asking->question.kind == QUESTION_THINKS;
    bool is_slip = asking->disclosure ? name_search_is_near_miss(whom) : whom->nearest.count > 0;
    if (!found && (whom->total > 1 ? is_opinion : !has_article && (is_opinion || is_slip)))
        return answer_unknown(asking, whom, call);
    if (found)
        buffer_add(&asking->subject, terms_text(&call->world->terms, found->id));
    asking->stage = ask_answer;
    return OUTCOME_WORKING;
}

enum outcome ask_answer(struct asking *asking, struct call *call)
{
    const struct question *question = &asking->question;
    if (!asking->disclosure && !residency_has_mind(call, buffer_text(&asking->npc)))
        return OUTCOME_WAIT;
    term_id id = entity_id(call->world, &asking->npc);
    if (!id) {
        rpc_fail(call->error, RPC_UNKNOWN_NPC, "question", "\"%.*s\" is no longer in this world",
                 TEXT_QUOTE(buffer_text(&asking->npc)));
        return OUTCOME_REFUSED;
    }
    struct entity stand_in;
    term_id other = entity_id(call->world, &asking->other);
    struct voice voice =
        voice_of(call->world, call_visit(call, id, &stand_in), question->to_hearer || other);
    voice.listener = asking->disclosure ? entity_id(call->world, &asking->listener) : 0;
    struct reply reply = reply_open(&voice, question);
    reply.other = other;
    term_id stranger = entity_id(call->world, &asking->subject);
    if (stranger)
        reply.topic = (struct topic){{stranger}, 1, true};
    bool needs_somebody = !other && is_about_somebody(question);
    enum outcome outcome = OUTCOME_REFUSED;
    if (needs_somebody && reply.topic.count == 0 && !asking->sought_whom) {
        name_search_init(&asking->whom, question->topic, false);
        asking->sought_whom = true;
        asking->stage = find_whom;
        outcome = OUTCOME_WORKING;
    } else if (!needs_somebody || !refuse_namesakes(call, &reply)) {
        reply_compose(&reply);
        deliver(asking, call, &reply);
        outcome = OUTCOME_ANSWERED;
    }
    reply_close(&reply);
    voice_close(&voice);
    return outcome;
}

// Whoever is named answers, unless the question has been put to somebody else.
static enum outcome find_who(struct asking *asking, struct call *call)
{
    enum outcome outcome = name_search_step(&asking->who, call);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    const struct entity *named = name_search_result(&asking->who, call->world);
    if (!named)
        return answer_unknown(asking, &asking->who, call);
    if (named->id != entity_id(call->world, &asking->npc))
        buffer_add(asking->disclosure ? &asking->other : &asking->npc,
                   terms_text(&call->world->terms, named->id));
    if (asking->question.who_runs_on)
        question_finish(&call->world->rules->calendar, &asking->question,
                        name_search_rest(&asking->who));
    asking->stage = ask_answer;
    return ask_answer(asking, call);
}

static void set_first_stage(struct asking *asking)
{
    if (asking->question.to_hearer) {
        asking->stage = ask_answer;
    } else if (asking->question.who.size > 0) {
        name_search_init(&asking->who, asking->question.who, asking->question.who_runs_on);
        asking->stage = find_who;
    } else {
        ask_the_world(asking);
    }
}

static enum outcome step_asking(struct job *job, struct call *call)
{
    struct asking *asking = (struct asking *)job;
    return asking->stage(asking, call);
}

static void close_asking(struct job *job, struct service *service)
{
    (void)service;
    struct asking *asking = (struct asking *)job;
    struct buffer *buffers[] = {&asking->typed, &asking->listener, &asking->npc,
                                &asking->other, &asking->subject,  &asking->attr};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_close(buffers[i]);
    name_search_close(&asking->who);
    name_search_close(&asking->whom);
    world_search_close(&asking->world_search);
    trace_close(&asking->trace, job->world);
}

// With `npc`, all the stages run at one go, on a copy.
struct asking_npc {
    struct copy_query query;
    struct asking asking;
};

static enum outcome run_on_copy(struct asking *asking, struct mind_copy *copy, struct call *call)
{
    const struct entity *npc = disclose(
        copy, asking->listener.size > 0 ? buffer_text(&asking->listener) : (struct text){0});
    buffer_add(&asking->npc, terms_text(&call->world->terms, npc->id));
    asking->job.world = asking->disclosure = call->world;
    set_first_stage(asking);
    enum outcome outcome = OUTCOME_WORKING;
    while (outcome == OUTCOME_WORKING)
        outcome = asking->stage(asking, call);
    close_asking(&asking->job, NULL);
    *asking = (struct asking){0};
    return outcome;
}

static enum outcome answer_from_copy(struct copy_query *query, struct call *call)
{
    return run_on_copy(&((struct asking_npc *)query)->asking, &query->copy, call);
}

enum outcome ask_copy(struct mind_copy *copy, struct call *call, struct text question,
                      struct text listener, struct hearer *hearer)
{
    struct asking asking = {.hearer = hearer};
    struct fault fault;
    if (!question_parse(&call->world->rules->calendar, question, true, &asking.question, &fault))
        return call_refuse_for(call, &fault);
    buffer_add(&asking.listener, listener);
    return run_on_copy(&asking, copy, call);
}

static void close_asking_npc(struct copy_query *query)
{
    struct asking *asking = &((struct asking_npc *)query)->asking;
    buffer_close(&asking->typed);
    buffer_close(&asking->listener);
}

// Takes `typed` over.
static enum outcome ask_npc(struct call *call, term_id npc, struct buffer typed,
                            const struct question *question)
{
    static const struct copy_query_type type = {sizeof(struct asking_npc), answer_from_copy,
                                                close_asking_npc};
    struct entity stand_in;
    struct asking_npc *asked = copy_query_new(call, &type, call_visit(call, npc, &stand_in));
    if (!asked) {
        buffer_close(&typed);
        return OUTCOME_WAIT;
    }
    asked->asking.typed = typed;
    asked->asking.question = *question;
    buffer_add(&asked->asking.listener, call_text(call, ARG_listener));
    return copy_query_answer(&asked->query, call);
}

// `*npc` is 0 for the designer's view.
static enum outcome find_npc(struct call *call, const struct question *question, term_id *npc)
{
    if (call->args->given[ARG_npc] || !(question->to_hearer || call->args->given[ARG_listener]))
        return call_find_id(call, ARG_npc, npc);
    rpc_fail(call->error, RPC_BAD_REQUEST, "npc",
             question->to_hearer
                 ? "the question is put to \"you\", so `npc` must say who that is; or name "
                   "somebody, as in \"sum up Marta's week\""
                 : "`listener` needs `npc`, who is asked; without that a question can read any "
                   "mind, and keeps nothing back");
    return OUTCOME_REFUSED;
}

enum outcome handle_ask(struct call *call)
{
    static const struct job_type type = {sizeof(struct asking), step_asking, close_asking,
                                         .blocks = true};
    struct buffer typed = {0};
    buffer_add(&typed, call_text(call, ARG_question));
    struct question question;
    struct fault fault;
    term_id npc = 0;
    enum outcome outcome = question_parse(&call->world->rules->calendar, buffer_text(&typed),
                                          call->args->given[ARG_npc], &question, &fault)
                               ? find_npc(call, &question, &npc)
                               : call_refuse_for(call, &fault);
    if (outcome != OUTCOME_ANSWERED) {
        buffer_close(&typed);
        return outcome;
    }
    if (npc)
        return ask_npc(call, npc, typed, &question);
    struct asking *asking = job_start(call, &type);
    asking->typed = typed;
    asking->question = question;
    set_first_stage(asking);
    return OUTCOME_WORKING;
}
