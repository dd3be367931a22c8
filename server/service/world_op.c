#include "server/service/world_op.h"

#include "server/service/rollout.h"
#include "server/service/timelines.h"
#include "store/store.h"

#define DROPPED_SHARE 4 // of the worlds' memory, as its inverse

static bool is_being_read(const struct service *service, const struct world *world)
{
    const struct job *job;
    TAILQ_FOREACH (job, &service->jobs, in_order) {
        if (job->world == world && job->type->blocks)
            return true;
    }
    return false;
}

bool world_op_is_ready(struct call *call, enum write_kind kind)
{
    if (!world_op_may_begin(call->stored, kind) ||
        (call->stored->damage && call->service->store->purge_due))
        return false;
    call->world->write_waiting =
        (kind == WRITE_LOAD || kind == WRITE_DROP) && is_being_read(call->service, call->world);
    return !call->world->write_waiting;
}

bool world_op_holds_up_query(struct call *call)
{
    call->world->write_waiting =
        call->world->write_waiting && is_being_read(call->service, call->world);
    return call->world->write_waiting;
}

// Those that are left only wait for the disk.
static void move_jobs(struct service *service, const struct world *from, struct world *to)
{
    struct job *job;
    TAILQ_FOREACH (job, &service->jobs, in_order) {
        if (job->world == from)
            job->world = to;
    }
}

static bool has_too_many_dropped(const struct service *service)
{
    return store_count_worlds(service->store, false) > service->caps.worlds ||
           service->store->dropped_bytes > service->caps.world_bytes / DROPPED_SHARE;
}

void world_op_forget_dropped(struct service *service)
{
    struct store *store = service->store;
    while (has_too_many_dropped(service) && !TAILQ_EMPTY(&store->dropped)) {
        const struct world *oldest = TAILQ_FIRST(&store->dropped)->world;
        if (is_being_read(service, oldest) || !store_forget_dropped(store))
            return;
        move_jobs(service, oldest, service->blank_world);
    }
}

enum outcome world_op_submit(struct call *call, enum write_kind kind, struct text name,
                             struct checkpoint *successor)
{
    if (call->stored->damage)
        stored_world_abandon_damaged(call->stored);
    struct write write = {.kind = kind, .name = name};
    call_submit(call, &write);
    world_op_finish(call->stored, &write, successor);
    if (!successor)
        return OUTCOME_ANSWERED;
    checkpoint_close(successor);
    struct world *world = call->stored->world;
    move_jobs(call->service, call->world, world);
    rollout_give(call->service, call->stored);
    timeline_join(call, world->timeline, 0);
    pack_int(pack_key(&call->result, "timeline"), world->timeline);
    store_measure_world(call->service->store, call->stored);
    if (kind == WRITE_DROP)
        world_op_forget_dropped(call->service);
    return OUTCOME_ANSWERED;
}

enum outcome world_op_await_purge(struct call *call, const struct stored_world *stored,
                                  uint64_t count)
{
    struct store *store = call->service->store;
    if (!stored || stored->erasures_purged >= count)
        return OUTCOME_ANSWERED;
    if (store->failing)
        return call_refuse_for_storage(call);
    if (!store->purge_failed || stored->erasures_on_disk < count)
        return OUTCOME_WAIT;
    // The field tells a client that it need not hold its later writes and send this again.
    rpc_fail(call->error, RPC_STORAGE_FAILED, "id",
             "no mind holds the id any more, but the database still does: %s. Replacing it takes "
             "room for a copy, and waits for other programs to end their reads. The daemon tries "
             "again at each checkpoint, and so does another `erase`",
             store->purge_failure.message);
    return OUTCOME_REFUSED;
}
