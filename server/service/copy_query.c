#include "server/service/copy_query.h"

#include "server/service/job.h"
#include "server/service/reply.h"
#include "store/queries.h"

#define MANY_MEMORIES 2000

_Static_assert(LARGE_COPY_BYTES <= RECENT_COPY_MAX_BYTES, "one that stays on the loop is whole");

struct copying {
    struct job job;
    struct copy_query *query;
    bool has_started;
};

static bool is_reusable(const struct copy_query *query)
{
    return query->type->is_conversational && !query->copy.retouch;
}

static bool is_worth_keeping(const struct copy_query *query)
{
    return is_reusable(query) && recent_copies_would_keep(&query->copy);
}

static void keep_as_recent(struct copy_query *query, struct service *service)
{
    if (!is_worth_keeping(query))
        return;
    recent_copies_keep(&service->recent_copies, query->copy, query->listener);
    query->copy = (struct mind_copy){0};
    query->listener = (struct buffer){0};
}

static void answer_apart(struct offload *offload)
{
    struct copy_query *query = (struct copy_query *)offload;
    struct service *scratch = service_new_scratch();
    struct call call = {scratch, .envelope = query->envelope, .world = query->copy.world,
                        .error = &query->error};
    reply_begin_apart(&call, &query->reply);
    query->outcome = query->type->answer(query, &call);
    if (!is_worth_keeping(query))
        mind_copy_empty(&query->copy);
    service_free_scratch(scratch);
}

static void free_query(struct offload *offload)
{
    struct copy_query *query = (struct copy_query *)offload;
    if (query->type->close)
        query->type->close(query);
    mind_copy_close(&query->copy);
    buffer_close(&query->listener);
    pack_close(&query->reply);
    heap_free(NULL, query);
}

bool copy_query_must_wait(const struct service *service, const struct entity *npc)
{
    return offloads_are_full(&service->offloads) &&
           npc->mind->history.count + beliefs_of(npc)->facet_count > MANY_MEMORIES;
}

void *copy_query_new(struct call *call, const struct copy_query_type *type,
                     const struct entity *npc)
{
    if (copy_query_must_wait(call->service, npc))
        return NULL;
    struct copy_query *query = heap_zeroed(NULL, type->size);
    query->offload = (struct offload){answer_apart, free_query};
    query->type = type;
    query->envelope = call->envelope;
    pack_init(&query->reply);
    if (type->is_conversational) {
        buffer_add(&query->listener, call_text(call, ARG_listener));
        recent_copies_begin(&call->service->recent_copies, &query->copy, call->world,
                            (struct entity *)npc);
    } else {
        mind_copy_begin(&query->copy, call->world, npc, type->needs_lines);
    }
    return query;
}

static enum outcome step_copying(struct job *job, struct call *call)
{
    struct copying *copying = (struct copying *)job;
    struct copy_query *query = copying->query;
    if (!copying->has_started) {
        if (offloads_are_full(&call->service->offloads))
            return OUTCOME_WAIT;
        if (!mind_copy_step(&query->copy, job->world))
            return OUTCOME_WORKING;
        copying->has_started = true;
        offload_start(&call->service->offloads, &query->offload);
    }
    if (offload_is_running(&query->offload))
        return OUTCOME_WAIT;
    keep_as_recent(query, call->service);
    if (query->outcome == OUTCOME_ANSWERED)
        reply_adopt(call, &query->reply);
    else
        *call->error = query->error;
    return query->outcome;
}

static void close_copying(struct job *job, struct service *service)
{
    (void)service;
    struct copying *copying = (struct copying *)job;
    if (!copying->has_started)
        mind_copy_abandon(&copying->query->copy, job->world);
    offload_release(&copying->query->offload);
}

enum outcome copy_query_answer(struct copy_query *query, struct call *call)
{
    static const struct job_type type = {sizeof(struct copying), step_copying, close_copying,
                                         .blocks = true};
    bool is_small = query->copy.size <= RECENT_COPY_MAX_BYTES;
    while (is_small && !mind_copy_step(&query->copy, call->world))
        continue;
    if (is_small && is_reusable(query))
        recent_copies_draw(&call->service->recent_copies, &query->copy,
                           buffer_text(&query->listener));
    if (query->copy.size >= LARGE_COPY_BYTES && !query->copy.disclosed) {
        struct copying *copying = job_start(call, &type);
        copying->query = query;
        return OUTCOME_WORKING;
    }
    struct call inner = {
        call->service,          .envelope = call->envelope,         .world = query->copy.world,
        .result = call->result, .reply_offset = call->reply_offset, .error = call->error};
    enum outcome outcome = query->type->answer(query, &inner);
    call->result = inner.result;
    keep_as_recent(query, call->service);
    free_query(&query->offload);
    return outcome;
}
