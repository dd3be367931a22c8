// retire, erase and drop.
#include "server/service/milestone.h"

// Each is a row of the database, and work for the purge, until that has succeeded.
#define MAX_UNPURGED_ERASURES 4096

enum outcome handle_retire(struct call *call)
{
    struct write write = {.kind = WRITE_RETIRE};
    enum outcome outcome = call_find_id(call, ARG_npc, &write.actor);
    return outcome == OUTCOME_ANSWERED ? call_submit(call, &write) : outcome;
}

static bool check_world_exists(struct call *call)
{
    return call->world->exists || rpc_fail(call->error, RPC_NOT_FOUND, "world",
                                           "there is no world \"%.*s\"; `worlds` lists them",
                                           TEXT_QUOTE(call->shelf->name));
}

struct erase_wait {
    struct job job;
    int64_t row; // not the shelf, which a drop may take away
    uint64_t count;
};

static enum outcome step_erase(struct job *job, struct call *call)
{
    const struct erase_wait *wait = (struct erase_wait *)job;
    return milestone_await_purge(call, vault_shelf_at(call->service->vault, wait->row),
                                 wait->count);
}

enum outcome handle_erase(struct call *call)
{
    static const struct job_type type = {sizeof(struct erase_wait), step_erase};
    const struct shelf *shelf = call->shelf;
    if (!check_world_exists(call))
        return OUTCOME_REFUSED;
    if (shelf->erasures_made - shelf->erasures_purged >= MAX_UNPURGED_ERASURES) {
        rpc_fail(call->error, RPC_TOO_LARGE, NULL,
                 "%d erasures are still waiting to be purged from the database; call `checkpoint`, "
                 "and then send this again",
                 MAX_UNPURGED_ERASURES);
        return OUTCOME_REFUSED;
    }
    if (!milestone_is_ready(call, true))
        return OUTCOME_WAIT;
    milestone_submit(call, WRITE_ERASE, call_text(call, ARG_id), NULL);
    struct erase_wait *wait = job_start(call, &type);
    wait->row = shelf->row;
    wait->count = shelf->erasures_made;
    return OUTCOME_WORKING;
}

enum outcome handle_drop(struct call *call)
{
    const struct vault *vault = call->service->vault;
    if (!check_world_exists(call))
        return OUTCOME_REFUSED;
    if (!milestone_is_ready(call, true))
        return OUTCOME_WAIT;
    return milestone_submit(call, WRITE_DROP, (struct text){0},
                            world_new(vault->default_rules, vault->hash_seed));
}
