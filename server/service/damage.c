#include "server/service/damage.h"

void damage_explain(const struct stored_world *stored, struct rpc_error *error)
{
    // A client keeps a write that gets this code, so none is lost while the operator decides.
    rpc_fail(error, RPC_STORAGE_FAILED, "world",
             "%s, so that world is not served. Restore a backup, %sor `drop` it",
             stored->damage->message, stored->saves.count > 0 ? "`load` one of its saves, " : "");
}

static bool needs_contents(const struct method *method)
{
    switch (method->id) {
    case METHOD_ID_hello:
    case METHOD_ID_sync:
    case METHOD_ID_status:
    case METHOD_ID_worlds:
    case METHOD_ID_checkpoint:
    case METHOD_ID_backup:
    case METHOD_ID_saves:
    case METHOD_ID_load:
    case METHOD_ID_drop:
        return false;
    default:
        return true;
    }
}

bool damage_check(const struct call *call, const struct stored_world *stored)
{
    if (!stored || !stored->damage || !needs_contents(call->envelope.method))
        return true;
    damage_explain(stored, call->error);
    // Or a `load` would overtake it, and it would then pass for a duplicate.
    if ((call->envelope.method->flags & METHOD_WRITE) && call->args->given[ARG_seq])
        holdbacks_add(&call->service->holdbacks, stored->name, call_client_name(call),
                      args_integer(call->args, ARG_seq, 0), call->error->code);
    return false;
}
