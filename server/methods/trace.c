// trace: who holds a belief or knows of a deed, in the whole world.
#include "server/methods/trace.h"

#include "server/methods/bookmarks.h"
#include "server/methods/facets.h"
#include "server/methods/handlers.h"
#include "server/methods/reading.h"
#include "server/methods/results.h"
#include "server/service/job.h"
#include "server/service/residency.h"

#include <inttypes.h>

struct tracing {
    struct job job;
    struct trace trace;
    struct buffer texts; // blocks, for the query's
    uint64_t id;         // what `episode` is as a number, or 0
    bool retried;
};

static void add_past(struct pack_map *map, const struct terms *terms, const struct holder *holder)
{
    const struct holder_past *past = &holder->past;
    if (past->is_rival)
        pack_bool(pack_key(map, "rival"), true);
    if (past->is_member)
        pack_bool(pack_key(map, "in_list"), true);
    if (past->tenure.from < past->tenure.until) {
        pack_int(pack_key(map, "from"), past->tenure.from);
        if (past->is_rival)
            pack_int(pack_key(map, "until"), past->tenure.until);
    }
    if (past->closest.teller && past->closest.teller != holder->first.source) {
        struct pack_map closest = pack_map(pack_key(map, "closest"));
        result_term(&closest, "source", terms, past->closest.teller);
        pack_int(pack_key(&closest, "hops"), past->closest.hops);
    }
    if (past->before.t < holder->first.t) {
        struct pack_map before = pack_map(pack_key(map, "before"));
        pack_int(pack_key(&before, "t"), past->before.t);
        result_term(&before, "value", terms, past->before.value);
        result_term(&before, "source", terms, past->before.source);
    }
}

enum outcome result_trace(struct call *call, struct trace *trace)
{
    const struct terms *terms = &call->world->terms;
    const struct holder *found = shortlist_finish(&trace->found);
    struct pack_list holders = pack_list(pack_key(&call->result, "holders"));
    struct holder_position last = {0};
    for (size_t i = 0; i < trace->found.count && i < trace->query.limit && !call_page_is_full(call);
         i++) {
        struct pack_map map = pack_map(pack_item(&holders));
        result_term(&map, "npc", terms, found[i].npc);
        result_term(&map, "value", terms, found[i].value);
        result_provenance(&map, terms, found[i].npc, found[i].first, true);
        if (trace->query.with_past)
            add_past(&map, terms, &found[i]);
        last = found[i].position;
    }
    pack_int(pack_key(&call->result, "total"), (int64_t)trace->total);
    char t[24];
    snprintf(t, sizeof t, "%" PRId64, last.t);
    bookmark_put(call, (struct text[]){text_of(t), last.npc, last.value},
                 holders.count < trace->found.count ? 3 : 0);
    return OUTCOME_ANSWERED;
}

static enum outcome step_tracing(struct job *job, struct call *call)
{
    struct tracing *tracing = (struct tracing *)job;
    struct trace_query query = tracing->trace.query;
    enum outcome outcome =
        residency_follow_scan(call, &tracing->trace.scan, trace_step(&tracing->trace, call->world));
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    if (query.attr.data || tracing->trace.known)
        return result_trace(call, &tracing->trace);
    if (tracing->id && !tracing->retried) { // digits may be an id or a key
        tracing->retried = true;
        query.episode = query.episode ? 0 : tracing->id;
        trace_close(&tracing->trace, call->world);
        trace_init(&tracing->trace, &query);
        return OUTCOME_WORKING;
    }
    if (tracing->id && world_has_numbered(call->world, tracing->id))
        return result_trace(call, &tracing->trace);
    rpc_fail(call->error, RPC_NOT_FOUND, "episode",
             "nobody remembers a deed with the id or key \"%.*s\"", TEXT_QUOTE(query.key));
    return OUTCOME_REFUSED;
}

static void close_tracing(struct job *job, struct service *service)
{
    (void)service;
    struct tracing *tracing = (struct tracing *)job;
    trace_close(&tracing->trace, job->world);
    buffer_free_blocks(&tracing->texts);
    buffer_close(&tracing->texts);
}

static bool read_query(struct call *call, struct trace_query *query)
{
    struct text after[3];
    if (!read_episode_or_subject(call, true) || !bookmark_read(call, after, COUNT_OF(after)))
        return false;
    *query = (struct trace_query){
        .episode = call->args->numeric[ARG_episode] ? read_episode_id(call) : 0,
        .key = call_text(call, ARG_episode),
        .subject = call_text(call, ARG_subject),
        .attr = call_text(call, ARG_attr),
        .after = {INT64_MIN, after[1], after[2]},
        .limit = call_limit(call, TRACE_DEFAULT_HOLDERS),
        .with_past = args_flag(call->args, ARG_past),
    };
    if (after[0].data && !text_take_digits(&after[0], &query->after.t))
        return bookmark_refuse(call);
    if (!call->args->given[ARG_value])
        return true;
    const union arg *value = &call->args->value[ARG_value];
    query->value = value->attributes.items->value;
    return (value->attributes.count == 1 && query->value.data) ||
           rpc_fail(call->error, RPC_BAD_REQUEST, "value",
                    "`trace` follows one `value`; trace a list's members one at a time");
}

enum outcome handle_trace(struct call *call)
{
    static const struct job_type type = {sizeof(struct tracing), step_tracing, close_tracing,
                                         .blocks = true};
    struct trace_query query;
    term_id subject;
    enum outcome outcome =
        read_query(call, &query) ? call_find_id(call, ARG_subject, &subject) : OUTCOME_REFUSED;
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    struct tracing *tracing = job_start(call, &type);
    tracing->id = read_episode_id(call);
    struct text *texts[] = {&query.key,   &query.subject,   &query.attr,
                            &query.value, &query.after.npc, &query.after.value};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (texts[i]->data)
            *texts[i] = buffer_keep(&tracing->texts, *texts[i]);
    }
    trace_init(&tracing->trace, &query);
    return OUTCOME_WORKING;
}
