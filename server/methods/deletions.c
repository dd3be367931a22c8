// erase and drop.
#include "server/methods/handlers.h"
#include "server/service/world_op.h"
#include "store/base.h"
#include "store/store.h"

// Each is a row of the database, and work for the purge, until that has succeeded.
#define MAX_UNPURGED_ERASURES 4096

static bool check_world_exists(struct call *call)
{
    return call->world->exists || rpc_fail(call->error, RPC_NOT_FOUND, "world",
                                           "there is no world \"%.*s\"; `worlds` lists them",
                                           TEXT_QUOTE(call->stored->name));
}

struct erase_wait {
    struct job job;
    int64_t row; // not the stored world, which a drop may take away
    uint64_t count;
};

static enum outcome step_erase(struct job *job, struct call *call)
{
    const struct erase_wait *wait = (struct erase_wait *)job;
    return world_op_await_purge(call, store_world_at(call->service->store, wait->row), wait->count);
}

// An unknown id may still be in a save, but one that is somebody's name was surely meant for them.
static enum outcome check_not_a_name(struct call *call)
{
    struct text given = call_text(call, ARG_id);
    term_id id = call_term(call, ARG_id, TERM_ID);
    if (args_flag(call->args, ARG_force))
        return OUTCOME_ANSWERED;
    if (!cold_request(call->world, id, false))
        return OUTCOME_WAIT;
    if (call_knows_id(call, id))
        return OUTCOME_ANSWERED;
    cold_pin(call->world, id);
    struct probe *probe = probe_request(call->world, PROBE_NAME, given);
    if (!probe)
        return OUTCOME_WAIT;
    size_t count = probe->count;
    struct buffer *listed = &call->service->text;
    listed->size = 0;
    const struct text *first = shortlist_finish(&probe->ids);
    for (size_t i = 0; i < probe->ids.count; i++)
        buffer_print(listed, "%s\"%.*s\"", i > 0 ? ", " : "", TEXT_QUOTE(first[i]));
    if (count > probe->ids.count)
        buffer_print(listed, " and %zu more", count - probe->ids.count);
    probe_end(call->world);
    if (count == 0)
        return OUTCOME_ANSWERED;
    rpc_fail(call->error, RPC_BAD_REQUEST, "id",
             "\"%.*s\" is no id here, but a name of %.*s. Nobody was erased: give the id, or add "
             "`force: true` if this is one that only a save may still have",
             TEXT_QUOTE(given), (int)listed->size, buffer_text(listed).data);
    return OUTCOME_REFUSED;
}

enum outcome handle_erase(struct call *call)
{
    static const struct job_type type = {sizeof(struct erase_wait), step_erase, .is_small = true};
    const struct stored_world *stored = call->stored;
    if (!check_world_exists(call))
        return OUTCOME_REFUSED;
    if (stored->erasures_made - stored->erasures_purged >= MAX_UNPURGED_ERASURES) {
        rpc_fail(call->error, RPC_TOO_LARGE, NULL,
                 "%d erasures are still waiting to be purged from the database; call `checkpoint`, "
                 "and then send this again",
                 MAX_UNPURGED_ERASURES);
        return OUTCOME_REFUSED;
    }
    enum outcome outcome = erasing_offer(call->world) ? check_not_a_name(call) : OUTCOME_WAIT;
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    world_op_submit(call, WRITE_ERASE, call_text(call, ARG_id), NULL);
    struct erase_wait *wait = job_start(call, &type);
    wait->row = stored->row;
    wait->count = stored->erasures_made;
    return OUTCOME_WORKING;
}

enum outcome handle_drop(struct call *call)
{
    const struct store *store = call->service->store;
    if (!check_world_exists(call))
        return OUTCOME_REFUSED;
    if (!world_op_is_ready(call, WRITE_DROP))
        return OUTCOME_WAIT;
    return world_op_submit(call, WRITE_DROP, (struct text){0},
                           &(struct checkpoint){world_new(store->default_rules, store->hash_seed)});
}
