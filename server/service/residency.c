#include "server/service/residency.h"

#include "server/service/job.h"

// A query may look up more ids once it has those that it first missed. After so many rounds, it
// reads the rest on the loop.
#define MOST_DEFERRALS 2

// Only once, or it would lose the minds that it has gathered so far.
bool residency_must_wait_for_room(struct call *call)
{
    const struct service *service = call->service;
    struct gathering *gathering = &call->session->gathering;
    gathering->has_had_room = gathering->has_had_room ||
                              service->store->world_bytes < service->caps.world_bytes ||
                              !eviction_is_making_room(service->store);
    return !gathering->has_had_room;
}

static bool is_failing_without_room(const struct call *call)
{
    const struct stored_world *stored = stored_world_of(call->world);
    return call->service->store->failing && stored && !cache_has_room(stored) &&
           !LIST_EMPTY(&call->world->cold.scans);
}

// A call is not left waiting for a pass over the world that cannot end.
static enum outcome check_reads(struct call *call, enum outcome outcome)
{
    struct fault fault;
    if (!cold_check(call->world, &fault) && !call->submitted)
        return call_refuse_for(call, &fault);
    bool may_await_pass =
        outcome == OUTCOME_WAIT && (call->args || (call->envelope.method->id == METHOD_ID_stats));
    if (may_await_pass && !scans_check(call->world, &fault))
        return call_refuse_for(call, &fault);
    return may_await_pass && is_failing_without_room(call) ? call_refuse_for_storage(call)
                                                           : outcome;
}

enum outcome residency_follow_step(struct call *call, enum outcome outcome)
{
    struct stored_world *stored = stored_world_of(call->world);
    if (!stored)
        return outcome;
    store_wake(call->service->store, stored);
    store_measure_world(call->service->store, stored);
    return check_reads(call, outcome);
}

enum outcome residency_follow_scan(struct call *call, const struct scan *scan,
                                   enum scan_state state)
{
    if (state == SCAN_FAILED)
        return call_refuse_for(call, scan->fault);
    if (state == SCAN_WAITING)
        return is_failing_without_room(call) ? call_refuse_for_storage(call) : OUTCOME_WAIT;
    return state == SCAN_DONE ? OUTCOME_ANSWERED : OUTCOME_WORKING;
}

static bool prepare(struct world *world, term_id id)
{
    bool is_ready = world_prepare(world, id, true, &(int64_t){EFFORT_A_STEP});
    if (!is_ready)
        cold_pin(world, id);
    return is_ready;
}

bool residency_has_mind(struct call *call, struct text id)
{
    term_id term = terms_intern(&call->world->terms, TERM_ID, id);
    bool is_ready = prepare(call->world, term);
    terms_release(&call->world->terms, term);
    return is_ready;
}

static bool has_erased(const struct call *call)
{
    const struct job *job;
    TAILQ_FOREACH (job, &call->service->jobs, in_order) {
        if (job->session == call->session && job->envelope.method->id == METHOD_ID_erase)
            return true;
    }
    return false;
}

// A survey needs a world that stands still. Queries go on, but for those of its own sender.
static bool is_held_by_survey(const struct call *call)
{
    const struct method *method = call->envelope.method;
    return call->world->survey && method->id != METHOD_ID_erase &&
           ((method->flags & METHOD_WRITE) || has_erased(call));
}

// The mind that a query is about, or that a write's handler may read before it submits.
static term_id subject_of(struct call *call)
{
    enum method_id method = call->envelope.method->id;
    if (method == METHOD_ID_subscribe ||
        (world_is_current(call->world) && !world_has_cold_minds(call->world)))
        return 0;
    return call_term(call, method == METHOD_ID_describe ? ARG_id : ARG_npc, TERM_ID);
}

bool residency_begin_reading(struct call *call)
{
    const struct gathering *gathering = &call->session->gathering;
    struct cold *cold = &call->world->cold;
    if (gathering->deferrals > 0 && cold->wants.size > 0 &&
        gathering->list_awaited > call->service->store->cache.lists_read)
        return false;
    cold->defers = gathering->deferrals < MOST_DEFERRALS;
    return true;
}

enum outcome residency_end_reading(struct call *call, enum outcome outcome)
{
    struct gathering *gathering = &call->session->gathering;
    struct cold *cold = &call->world->cold;
    bool has_deferred = cold->has_deferred;
    cold->defers = cold->has_deferred = false;
    if (!has_deferred)
        return check_reads(call, outcome);
    gathering->deferrals++;
    gathering->list_awaited = cache_last_list_for(call->stored);
    return OUTCOME_WAIT;
}

static enum outcome run_query(struct call *call, enum outcome (*handler)(struct call *))
{
    struct session *session = call->session;
    if (!residency_begin_reading(call))
        return OUTCOME_WAIT;
    unsigned jobs = session->job_count;
    enum outcome outcome = residency_end_reading(call, handler(call));
    if (session->job_count > jobs && outcome != OUTCOME_WORKING)
        job_cancel_latest(call->service);
    return outcome;
}

enum outcome residency_run(struct call *call, enum outcome (*handler)(struct call *))
{
    if (!call->stored)
        return handler(call);
    struct service *service = call->service;
    struct world *world = call->world;
    store_wake(service->store, call->stored);
    cold_forget_failure(world);
    if (is_held_by_survey(call) ||
        (world->mingling && (call->envelope.method->flags & METHOD_WRITE)))
        return check_reads(call, OUTCOME_WAIT);
    term_id npc = subject_of(call);
    if (call->envelope.method->flags & METHOD_WRITE) {
        enum outcome outcome = npc && !prepare(world, npc) ? OUTCOME_WAIT : handler(call);
        if (npc && outcome == OUTCOME_WAIT) // its handler may be waiting for another
            cold_pin(world, npc);
        return outcome == OUTCOME_ANSWERED ? outcome : check_reads(call, outcome);
    }
    const struct entity *entity = npc ? terms_get(&world->terms, npc)->owner : NULL;
    if (npc && !(entity && entity->is_whole) &&
        service->store->world_bytes >= service->caps.world_bytes) {
        if (residency_must_wait_for_room(call))
            return OUTCOME_WAIT;
        if (service->store->failing)
            return call_refuse_for_storage(call);
    }
    enum outcome outcome = npc && !prepare(world, npc) ? OUTCOME_WAIT : run_query(call, handler);
    if (npc && outcome == OUTCOME_WAIT)
        cold_pin(world, npc);
    return outcome;
}
