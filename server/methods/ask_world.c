// The stages of `ask` for a question that names no NPC, and so is put to every mind.
#include "server/methods/ask.h"
#include "server/methods/trace.h"
#include "server/service/residency.h"
#include "store/language.h"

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
    enum outcome outcome =
        residency_follow_scan(call, &trace->scan, trace_step(trace, call->world));
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    if (trace->query.episode && !residency_has_mind(call, buffer_text(&asking->world_search.npc)))
        return OUTCOME_WAIT;
    shortlist_finish(&trace->found);
    struct buffer text = {0};
    const struct trace_query *query = &trace->query;
    if (query->episode) {
        struct entity *keeper = world_find(call->world, buffer_text(&asking->world_search.npc));
        struct episode deed;
        if (!keeper ||
            !history_find(&world_visit(call->world, keeper)->mind->history, query->episode, &deed))
            return refuse_unheard_of(asking, call);
        knowers_put_deed(call->world, trace, keeper, &deed, &text);
    } else {
        knowers_put_belief(call->world, trace, &text);
    }
    struct question asked = asking->question;
    asked.before =
        (struct antecedents){buffer_text(&asking->world_search.npc), .told = {query->episode}};
    struct buffer thread = {0};
    thread_put(&asked, &thread);
    struct pack_map args =
        ask_begin_result(call, buffer_text(&text), buffer_text(&thread), "trace");
    buffer_close(&thread);
    if (query->episode) {
        pack_int(pack_key(&args, "episode"), (int64_t)query->episode);
    } else {
        pack_text(pack_key(&args, "subject"), query->subject);
        pack_text(pack_key(&args, "attr"), query->attr);
    }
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
    question->who = question->topic;
    question->topic = (struct text){"", 0};
    buffer_add(&asking->npc, terms_text(&call->world->terms, npc));
    asking->stage = ask_answer;
    return OUTCOME_WORKING;
}

// Nobody has heard of the topic, so perhaps it is a mistyped name.
static enum outcome suggest_names(struct asking *asking, struct call *call)
{
    enum outcome outcome = name_search_step(&asking->whom, call);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    struct entity *found = name_search_result(&asking->whom, call->world);
    bool is_sought = found && asking->question.kind == QUESTION_WHERE;
    if (is_sought && !residency_has_mind(call, terms_text(&call->world->terms, found->id)))
        return OUTCOME_WAIT;
    if (is_sought && world_visit(call->world, found)->mind->history.count > 0)
        return ask_for_own_whereabouts(asking, call, found->id);
    return asking->whom.total == 0 && asking->whom.nearest.count > 0
               ? ask_refuse_name(asking, &asking->whom, call)
               : refuse_unheard_of(asking, call);
}

static enum outcome ask_everybody(struct asking *asking, struct call *call)
{
    struct world_search *search = &asking->world_search;
    enum outcome outcome = residency_follow_scan(
        call, &search->scan, world_search_step(search, call->world, &asking->question));
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    if (asking->world_search.npc.size == 0) {
        name_search_init(&asking->whom, asking->question.topic, false);
        asking->stage = suggest_names;
        return OUTCOME_WORKING;
    }
    if (asking->question.kind != QUESTION_WHERE)
        return begin_trace(asking, (struct trace_query){asking->world_search.best.id});
    buffer_add(&asking->npc, buffer_text(&asking->world_search.npc));
    asking->stage = ask_answer;
    return OUTCOME_WORKING;
}

// "Wren's hair colour" is a belief if Wren has such an attribute, and "Wren's theft" is a deed.
static enum outcome find_attribute(struct asking *asking, struct call *call)
{
    enum outcome outcome = name_search_step(&asking->who, call);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    const struct entity *subject = name_search_result(&asking->who, call->world);
    if (asking->who.total > 1)
        return ask_refuse_name(asking, &asking->who, call);
    term_id attr = subject ? topic_find_attribute(call->world, subject, asking->question.attr) : 0;
    asking->stage = ask_everybody;
    if (!attr) {
        asking->question.topic = question_whole_topic(&asking->question);
        asking->question.attr = text_of("");
        return OUTCOME_WORKING;
    }
    buffer_add(&asking->subject, terms_text(&call->world->terms, subject->id));
    buffer_add(&asking->attr, terms_text(&call->world->terms, attr));
    begin_trace(asking, (struct trace_query){.subject = buffer_text(&asking->subject),
                                             .attr = buffer_text(&asking->attr)});
    // The answer names both, and by then no mind in memory may hold them.
    terms_hold(&call->world->terms, &asking->trace.held,
               (struct term_list){(term_id[]){subject->id, attr}, 2});
    return OUTCOME_WORKING;
}

void ask_the_world(struct asking *asking)
{
    asking->stage = asking->question.attr.size > 0 ? find_attribute : ask_everybody;
    if (asking->stage == find_attribute)
        name_search_init(&asking->who, asking->question.topic, false);
}
