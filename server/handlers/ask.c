// ask: a question in English, answered through the query that it stands for. Finding a name or a
// deed may read the whole world, so it is a job, which keeps no terms between its steps.
#include "proto/json.h"
#include "server/handlers/name_search.h"
#include "server/handlers/trace.h"
#include "server/service/job.h"
#include "store/words/canvass.h"
#include "store/words/knowers.h"
#include "store/words/reply.h"

#include <strings.h>

struct asking {
    struct job job;
    enum outcome (*stage)(struct asking *asking, struct call *call);
    struct buffer typed; // what `question` points into
    struct question question;
    struct buffer npc, subject, attr; // once they are known
    struct name_search who, whom;
    bool sought_whom;
    struct canvass canvass;
    struct trace trace;
};

static void add_reply(struct call *call, const char *method, json_t *args, struct text text)
{
    pack_span(pack_key(&call->result, "text"), span_from(text));
    pack_string(pack_key(&call->result, "method"), method);
    pack_json(pack_key(&call->result, "args"), args);
}

// The result comes from the method's own handler, so it is just what a client would get.
static enum outcome run_query(struct call *call, const struct reply *reply)
{
    static enum outcome (*const handlers[METHOD_COUNT])(struct call *) = {
        [METHOD_ID_recall] = handle_recall,       [METHOD_ID_story] = handle_story,
        [METHOD_ID_brief] = handle_brief,         [METHOD_ID_when] = handle_when,
        [METHOD_ID_where] = handle_where,         [METHOD_ID_why] = handle_why,
        [METHOD_ID_associate] = handle_associate, [METHOD_ID_believes] = handle_believes,
        [METHOD_ID_opinion] = handle_opinion,     [METHOD_ID_stm] = handle_stm,
    };
    add_reply(call, reply->method, reply->args, buffer_text(&reply->text));
    struct call query = *call;
    query.envelope.method = method_find(span_of(reply->method), call->error);
    struct args args;
    query.args = &args;
    query.guesses = (const term_id[ARG_COUNT]){0};
    query.result = pack_map(pack_key(&call->result, "result"));
    struct pack packed;
    pack_init(&packed);
    pack_json(&packed, reply->args);
    enum outcome outcome = OUTCOME_REFUSED;
    if (args_read(&args, &call->service->room, query.envelope.method, pack_bytes(&packed),
                  call->error))
        outcome = handlers[query.envelope.method->id](&query);
    call_release(&query);
    pack_close(&packed);
    return outcome;
}

static bool is_about_somebody(const struct question *question)
{
    return question->topic.size > 0 &&
           (question->kind == QUESTION_KNOWS || question->kind == QUESTION_THINKS ||
            question->kind == QUESTION_WHERE);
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
           (reply->question->kind == QUESTION_THINKS || !is_plural);
}

static enum outcome find_whom(struct asking *asking, struct call *call);

static enum outcome answer(struct asking *asking, struct call *call)
{
    const struct question *question = &asking->question;
    term_id id = terms_find(&call->world->terms, TERM_ID, buffer_text(&asking->npc));
    if (!id) {
        rpc_fail(call->error, RPC_UNKNOWN_NPC, "question", "\"%.*s\" is no longer in this world",
                 TEXT_QUOTE(buffer_text(&asking->npc)));
        return OUTCOME_REFUSED;
    }
    struct entity stand_in;
    struct voice voice =
        voice_of(call->world, call_visit(call, id, &stand_in), question->to_hearer);
    struct reply reply = reply_open(&voice, question);
    const struct entity *stranger =
        asking->subject.size > 0 ? world_find(call->world, buffer_text(&asking->subject)) : NULL;
    if (stranger)
        reply.topic = (struct topic){{stranger->id}, 1, true};
    enum outcome outcome = OUTCOME_REFUSED;
    if (is_about_somebody(question) && reply.topic.count == 0 && !asking->sought_whom) {
        name_search_init(&asking->whom, question->topic, false);
        asking->sought_whom = true;
        asking->stage = find_whom;
        outcome = OUTCOME_WORKING;
    } else if (!is_about_somebody(question) || !refuse_namesakes(call, &reply)) {
        reply_compose(&reply);
        outcome = run_query(call, &reply);
    }
    reply_close(&reply);
    voice_close(&voice);
    return outcome;
}

// The NPC has never heard of the topic. That is an answer, unless the name looks mistyped.
static enum outcome find_whom(struct asking *asking, struct call *call)
{
    const struct name_search *whom = &asking->whom;
    if (!name_search_step(&asking->whom, call->world))
        return OUTCOME_WORKING;
    const struct entity *found = name_search_result(whom, call->world);
    struct text typed = asking->question.topic;
    bool has_article = typed.size > 4 && strncasecmp(typed.data, "the ", 4) == 0;
    bool is_opinion = asking->question.kind == QUESTION_THINKS;
    if (!found &&
        (whom->total > 1 ? is_opinion : !has_article && (is_opinion || whom->nearest.count > 0)))
        return name_search_refuse(whom, call);
    if (found)
        buffer_add(&asking->subject, terms_text(&call->world->terms, found->id));
    asking->stage = answer;
    return OUTCOME_WORKING;
}

static enum outcome find_who(struct asking *asking, struct call *call)
{
    if (!name_search_step(&asking->who, call->world))
        return OUTCOME_WORKING;
    const struct entity *npc = name_search_result(&asking->who, call->world);
    if (!npc)
        return name_search_refuse(&asking->who, call);
    buffer_add(&asking->npc, terms_text(&call->world->terms, npc->id));
    if (asking->question.who_runs_on)
        question_finish(&call->world->rules->calendar, &asking->question,
                        name_search_rest(&asking->who));
    asking->stage = answer;
    return answer(asking, call);
}

static enum outcome refuse_unheard_of(struct asking *asking, struct call *call)
{
    rpc_fail(call->error, RPC_NOT_FOUND, "question", "nobody remembers %s that fits \"%.*s\"",
             asking->question.kind == QUESTION_WHERE ? "seeing anything" : "a deed",
             TEXT_QUOTE(asking->question.topic));
    return OUTCOME_REFUSED;
}

static enum outcome follow_trace(struct asking *asking, struct call *call)
{
    struct trace *trace = &asking->trace;
    if (!trace_step(trace, call->world))
        return OUTCOME_WORKING;
    shortlist_finish(&trace->found);
    struct buffer text = {0};
    const struct trace_query *query = &trace->query;
    if (query->episode) {
        struct entity *keeper = world_find(call->world, buffer_text(&asking->canvass.npc));
        struct episode deed;
        if (!keeper ||
            !history_find(&world_visit(call->world, keeper)->history, query->episode, &deed))
            return refuse_unheard_of(asking, call);
        knowers_put_deed(call->world, trace, keeper, &deed, &text);
    } else {
        knowers_put_belief(call->world, trace, &text);
    }
    json_t *args = query->episode
                       ? json_pack("{s:I}", "episode", (json_int_t)query->episode)
                       : json_pack("{s:s%, s:s%}", "subject", query->subject.data,
                                   query->subject.size, "attr", query->attr.data, query->attr.size);
    add_reply(call, "trace", args, buffer_text(&text));
    json_decref(args);
    buffer_close(&text);
    struct call inner = *call;
    inner.result = pack_map(pack_key(&call->result, "result"));
    result_trace(&inner, trace);
    return OUTCOME_ANSWERED;
}

static enum outcome begin_trace(struct asking *asking, struct trace_query query)
{
    query.after.t = INT64_MIN;
    query.limit = TRACE_DEFAULT_HOLDERS;
    trace_init(&asking->trace, &query);
    asking->stage = follow_trace;
    return OUTCOME_WORKING;
}

// Somebody whom nobody has seen still knows where they were.
static enum outcome ask_for_own_whereabouts(struct asking *asking, struct call *call, term_id npc)
{
    struct question *question = &asking->question;
    question->kind = question->when.size > 0 ? QUESTION_STORY : QUESTION_DOING;
    question->topic = (struct text){"", 0};
    buffer_add(&asking->npc, terms_text(&call->world->terms, npc));
    asking->stage = answer;
    return OUTCOME_WORKING;
}

// Nobody has heard of the topic, so perhaps it is a mistyped name.
static enum outcome suggest_names(struct asking *asking, struct call *call)
{
    if (!name_search_step(&asking->whom, call->world))
        return OUTCOME_WORKING;
    struct entity *found = name_search_result(&asking->whom, call->world);
    if (found && asking->question.kind == QUESTION_WHERE &&
        world_visit(call->world, found)->history.count > 0)
        return ask_for_own_whereabouts(asking, call, found->id);
    return asking->whom.total == 0 && asking->whom.nearest.count > 0
               ? name_search_refuse(&asking->whom, call)
               : refuse_unheard_of(asking, call);
}

static enum outcome ask_everybody(struct asking *asking, struct call *call)
{
    if (!canvass_step(&asking->canvass, call->world, &asking->question))
        return OUTCOME_WORKING;
    if (asking->canvass.npc.size == 0) {
        name_search_init(&asking->whom, asking->question.topic, false);
        asking->stage = suggest_names;
        return OUTCOME_WORKING;
    }
    if (asking->question.kind != QUESTION_WHERE)
        return begin_trace(asking, (struct trace_query){asking->canvass.best.id});
    buffer_add(&asking->npc, buffer_text(&asking->canvass.npc));
    asking->stage = answer;
    return OUTCOME_WORKING;
}

// "Wren's hair colour" is a belief if Wren has such an attribute, and "Wren's theft" is a deed.
static enum outcome find_attribute(struct asking *asking, struct call *call)
{
    if (!name_search_step(&asking->who, call->world))
        return OUTCOME_WORKING;
    const struct entity *subject = name_search_result(&asking->who, call->world);
    if (asking->who.total > 1)
        return name_search_refuse(&asking->who, call);
    term_id attr = subject ? topic_find_attribute(call->world, subject, asking->question.attr) : 0;
    asking->stage = ask_everybody;
    if (!attr)
        return OUTCOME_WORKING;
    buffer_add(&asking->subject, terms_text(&call->world->terms, subject->id));
    buffer_add(&asking->attr, terms_text(&call->world->terms, attr));
    return begin_trace(asking, (struct trace_query){.subject = buffer_text(&asking->subject),
                                                    .attr = buffer_text(&asking->attr)});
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
    struct buffer *buffers[] = {&asking->typed, &asking->npc, &asking->subject, &asking->attr};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_close(buffers[i]);
    name_search_close(&asking->who);
    name_search_close(&asking->whom);
    canvass_close(&asking->canvass);
    trace_close(&asking->trace, job->world);
}

static enum outcome check_hearer(struct call *call)
{
    term_id id;
    if (call->args->given[ARG_npc])
        return call_find_id(call, ARG_npc, &id);
    rpc_fail(
        call->error, RPC_BAD_REQUEST, "npc",
        "the question is put to \"you\", so `npc` must say who that is; or name somebody, as in "
        "\"sum up Marta's week\"");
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
    enum outcome outcome = OUTCOME_ANSWERED;
    if (!question_parse(&call->world->rules->calendar, buffer_text(&typed),
                        call->args->given[ARG_npc], &question, &fault))
        outcome = call_refuse_for(call, &fault);
    else if (question.to_hearer)
        outcome = check_hearer(call);
    if (outcome != OUTCOME_ANSWERED) {
        buffer_close(&typed);
        return outcome;
    }
    struct asking *asking = job_start(call, &type);
    asking->typed = typed;
    asking->question = question;
    if (question.to_hearer) {
        buffer_add(&asking->npc, call_text(call, ARG_npc));
        asking->stage = answer;
    } else if (question.who.size > 0 || question.attr.size > 0) {
        name_search_init(&asking->who, question.who.size > 0 ? question.who : question.topic,
                         question.who_runs_on);
        asking->stage = question.who.size > 0 ? find_who : find_attribute;
    } else {
        asking->stage = ask_everybody;
    }
    return OUTCOME_WORKING;
}
