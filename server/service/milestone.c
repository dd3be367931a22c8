#include "server/service/milestone.h"

#include "server/service/timelines.h"
#include "store/disk/milestones.h"

static bool is_being_read(const struct call *call)
{
    const struct job *job;
    TAILQ_FOREACH (job, &call->service->jobs, in_order) {
        if (job->world == call->world && job->type->blocks)
            return true;
    }
    return false;
}

bool milestone_is_ready(struct call *call, bool alone)
{
    if (!world_is_settled(call->world) || (call->shelf->damage && call->service->vault->purge_due))
        return false;
    call->world->hushed = alone && is_being_read(call);
    return !call->world->hushed;
}

bool milestone_holds_up_query(struct call *call)
{
    call->world->hushed = call->world->hushed && is_being_read(call);
    return call->world->hushed;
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

static void forget_dropped_worlds(struct service *service, const struct shelf *spared)
{
    struct vault *vault = service->vault;
    for (const struct world *gone; vault_count_worlds(vault, false) > service->caps.worlds &&
                                   (gone = vault_forget_dropped(vault, spared));)
        move_jobs(service, gone, service->blank_world);
}

enum outcome milestone_submit(struct call *call, enum write_kind kind, struct text name,
                              struct world *successor)
{
    if (call->shelf->damage)
        shelf_abandon_damaged(call->shelf);
    struct write write = {.kind = kind, .name = name};
    call_submit(call, &write);
    milestone_pass(call->shelf, &write, successor);
    if (!successor)
        return OUTCOME_ANSWERED;
    move_jobs(call->service, call->world, successor);
    vault_adopt_file_rules(call->service->vault, call->shelf, &(struct fault){0});
    timeline_join(call, successor->timeline, 0);
    pack_int(pack_key(&call->result, "timeline"), successor->timeline);
    if (kind == WRITE_DROP)
        forget_dropped_worlds(call->service, call->shelf);
    return OUTCOME_ANSWERED;
}

enum outcome milestone_await_purge(struct call *call, const struct shelf *shelf, uint64_t count)
{
    struct vault *vault = call->service->vault;
    if (!shelf || shelf->erasures_purged >= count)
        return OUTCOME_ANSWERED;
    if (vault->failing)
        return call_refuse_for_storage(call);
    if (!vault->purge_failed || shelf->erasures_on_disk < count)
        return OUTCOME_WAIT;
    rpc_fail(call->error, RPC_STORAGE_FAILED, NULL,
             "no mind holds the id any more, but the database still does: %s. Replacing it takes "
             "room for a copy, and no other program may have it open. The daemon tries again at "
             "each checkpoint, and so does another `erase`",
             vault->purge_failure.message);
    return OUTCOME_REFUSED;
}
