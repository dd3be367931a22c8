// ask: a question in English, answered through the query that it stands for.
#include "server/methods/ask.h"

#include "server/methods/handlers.h"
#include "server/service/copy_query.h"

static enum outcome step_asking(struct job *job, struct call *call)
{
    struct asking *asking = (struct asking *)job;
    return asking->stage(asking, call);
}

static void close_asking(struct job *job, struct service *service)
{
    (void)service;
    struct asking *asking = (struct asking *)job;
    question_close(&asking->question);
    struct buffer *buffers[] = {&asking->npc, &asking->other, &asking->subject, &asking->attr};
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
    struct picks picks;
};

static enum outcome run_on_copy(struct asking *asking, struct mind_copy *copy, struct call *call)
{
    const struct entity *npc =
        disclose(copy, asking->listener.size > 0 ? asking->listener : (struct text){0});
    buffer_add(&asking->npc, terms_text(&call->world->terms, npc->id));
    asking->job.world = asking->disclosure = call->world;
    ask_begin(asking);
    enum outcome outcome = OUTCOME_WORKING;
    while (outcome == OUTCOME_WORKING)
        outcome = asking->stage(asking, call);
    if (outcome == OUTCOME_REFUSED)
        ask_add_line(call);
    close_asking(&asking->job, NULL);
    *asking = (struct asking){0};
    return outcome;
}

static enum outcome answer_from_copy(struct copy_query *query, struct call *call)
{
    return run_on_copy(&((struct asking_npc *)query)->asking, &query->copy, call);
}

// False once it has refused the call.
static bool read_question(struct asking *asking, struct call *call, struct text typed,
                          struct text thread, bool has_hearer)
{
    struct fault fault;
    if (question_parse(&call->world->rules->calendar, typed, thread, has_hearer, &asking->question,
                       &fault)) {
        asking->typed = buffer_keep(&asking->question.blocks, typed);
        return true;
    }
    question_close(&asking->question);
    call_refuse_for(call, &fault);
    if (has_hearer)
        ask_add_line(call);
    return false;
}

enum outcome ask_copy(struct mind_copy *copy, struct call *call, struct text question,
                      struct text thread, struct text listener, struct hearer *hearer)
{
    struct asking asking = {.listener = listener, .hearer = hearer};
    if (!read_question(&asking, call, question, thread, true))
        return OUTCOME_REFUSED;
    return run_on_copy(&asking, copy, call);
}

static void close_asking_npc(struct copy_query *query)
{
    struct asking_npc *asked = (struct asking_npc *)query;
    question_close(&asked->asking.question);
    picks_close(&asked->picks);
}

// Takes the question over.
static enum outcome ask_npc(struct call *call, term_id npc, struct asking *read)
{
    static const struct copy_query_type type = {sizeof(struct asking_npc), answer_from_copy,
                                                close_asking_npc, .is_conversational = true};
    struct entity stand_in;
    const struct entity *mind = call_visit(call, npc, &stand_in);
    struct asking_npc *asked = copy_query_new(call, &type, mind);
    if (!asked) {
        question_close(&read->question);
        return OUTCOME_WAIT;
    }
    asked->asking = *read;
    asked->asking.picks = &asked->picks;
    reply_pick_lines(&asked->picks, &asked->query.copy, call->world, mind, &read->question,
                     call_term(call, ARG_listener, TERM_ID));
    asked->asking.listener = buffer_text(&asked->query.listener);
    return copy_query_answer(&asked->query, call);
}

// `*npc` is 0 for the designer's view.
static enum outcome find_npc(struct call *call, const struct question *question, term_id *npc)
{
    bool is_to_hearer = question->marks & MARK_TO_HEARER;
    if (call->args->given[ARG_npc] || !(is_to_hearer || call->args->given[ARG_listener]))
        return call_find_id(call, ARG_npc, npc);
    rpc_fail(call->error, RPC_BAD_REQUEST, "npc",
             is_to_hearer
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
    struct asking read = {0};
    if (!read_question(&read, call, call_text(call, ARG_question), call_text(call, ARG_thread),
                       call->args->given[ARG_npc]))
        return OUTCOME_REFUSED;
    term_id npc = 0;
    enum outcome outcome = find_npc(call, &read.question, &npc);
    if (outcome != OUTCOME_ANSWERED) {
        question_close(&read.question);
        return outcome;
    }
    if (npc)
        return ask_npc(call, npc, &read);
    struct asking *asking = job_start(call, &type);
    asking->typed = read.typed;
    asking->question = read.question;
    ask_begin(asking);
    return OUTCOME_WORKING;
}
