// save, load, unsave and saves.
#include "server/methods/handlers.h"
#include "server/service/world_op.h"
#include "store/store.h"

#include <inttypes.h>

static bool check_save_exists(struct call *call, struct text name)
{
    return saves_find(&call->stored->saves, name) ||
           rpc_fail(call->error, RPC_NOT_FOUND, "name",
                    "the world \"%.*s\" has no save \"%.*s\"; `saves` lists the %" PRIu32
                    " that it has",
                    TEXT_QUOTE(call->stored->name), TEXT_QUOTE(name), call->stored->saves.count);
}

// A purge learns from the saves that there are when it begins. So that the same writes give the
// same result, none may go before it is over, unless it cannot be.
static bool may_remove_save(const struct call *call)
{
    const struct store *store = call->service->store;
    return call->stored->erasures_purged == call->stored->erasures_made || store->full ||
           store->purge_failed;
}

// An erasure must find a save's minds as it would have found the living ones.
static bool has_taken_all_nights(struct world *world)
{
    if (world_bring_up_to_date(world))
        return true;
    if (world->full_pass)
        world->full_pass->holds_clock = true;
    return false;
}

enum outcome handle_save(struct call *call)
{
    struct text name = call_text(call, ARG_name);
    const struct saves *saves = &call->stored->saves;
    if (saves->count >= call->world->rules->limits.saves && !saves_find(saves, name)) {
        rpc_fail(call->error, RPC_TOO_LARGE, "name",
                 "the world has %" PRIu32 " saves, which is all that the rule `limits.saves` "
                 "allows; `unsave` one, or use its name again",
                 saves->count);
        return OUTCOME_REFUSED;
    }
    if (saves_find(saves, name) && !may_remove_save(call))
        return OUTCOME_WAIT;
    return has_taken_all_nights(call->world) && world_op_is_ready(call, WRITE_SAVE)
               ? world_op_submit(call, WRITE_SAVE, name, NULL)
               : OUTCOME_WAIT;
}

enum outcome handle_unsave(struct call *call)
{
    struct text name = call_text(call, ARG_name);
    if (!check_save_exists(call, name))
        return OUTCOME_REFUSED;
    if (!may_remove_save(call))
        return OUTCOME_WAIT;
    return world_op_is_ready(call, WRITE_UNSAVE) ? world_op_submit(call, WRITE_UNSAVE, name, NULL)
                                                 : OUTCOME_WAIT;
}

// Not `storage_failed`: a client would resend it, and take `duplicate` for success.
static enum outcome refuse_load(struct call *call, const char *problem, const struct fault *fault)
{
    rpc_fail(call->error, RPC_CONFLICT, "name", "the save %s: %s. The world is as it was", problem,
             fault->message);
    return OUTCOME_REFUSED;
}

enum outcome handle_load(struct call *call)
{
    struct stored_world *stored = call->stored;
    const struct store *store = call->service->store;
    struct text name = call_text(call, ARG_name);
    if (!check_save_exists(call, name))
        return OUTCOME_REFUSED;
    if (stored->erasures_purged < stored->erasures_made)
        return store->purge_failed
                   ? refuse_load(call, "still holds an erased id, which could not be purged",
                                 &store->purge_failure)
                   : OUTCOME_WAIT;
    struct fault fault;
    enum restore_state state = restore_request(stored, name, &fault);
    if (state == RESTORE_FAILED)
        return refuse_load(call, "cannot be read", &fault);
    if (state != RESTORE_READY || !world_op_is_ready(call, WRITE_LOAD))
        return OUTCOME_WAIT;
    struct checkpoint save = restore_take(stored);
    pack_int(pack_key(&call->result, "clock"), save.world->clock);
    return world_op_submit(call, WRITE_LOAD, name, &save);
}

enum outcome handle_saves(struct call *call)
{
    struct text wanted = call_text(call, ARG_name);
    struct pack_list list = pack_list(pack_key(&call->result, "saves"));
    for (uint32_t i = 0; call->stored && i < call->stored->saves.count; i++) {
        const struct save *save = &call->stored->saves.items[i];
        if (wanted.data && !text_equal(wanted, buffer_text(&save->name)))
            continue;
        struct pack_map map = pack_map(pack_item(&list));
        pack_text(pack_key(&map, "name"), buffer_text(&save->name));
        pack_int(pack_key(&map, "clock"), save->clock);
    }
    return OUTCOME_ANSWERED;
}
