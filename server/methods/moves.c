// export and import.
#include "proto/base64.h"
#include "proto/data.h"
#include "server/methods/handlers.h"
#include "server/service/call.h"
#include "store/queries.h"
#include "store/store.h"

static enum outcome answer_export(struct call *call, const struct entity *npc)
{
    struct buffer mind = {0};
    moving_export(call->world, store_identity(call->service->store, call->stored),
                  (struct entity *)npc, &mind);
    msgpack_pack_bin_with_body(&pack_key(&call->result, "mind")->packer, mind.data, mind.size);
    buffer_close(&mind);
    return OUTCOME_ANSWERED;
}

enum outcome handle_export(struct call *call)
{
    return call_about(call, ARG_npc, answer_export);
}

static struct text read_mind(struct call *call)
{
    struct text given = args_text(call->args, ARG_mind);
    // An exported mind starts with a byte that is not ASCII.
    if (given.size == 0 || (unsigned char)given.data[0] >= 0x80)
        return given;
    char *bytes = call_array(call, given.size, 1);
    return (struct text){bytes, base64_decode(given, bytes)};
}

static bool is_data(struct text bytes)
{
    return data_is_value(bytes);
}

static bool check_vacant(struct call *call, term_id npc)
{
    struct entity *entity = world_entity(call->world, npc);
    return !entity || args_flag(call->args, ARG_replace) ||
           !mind_exists(world_visit(call->world, entity)) ||
           rpc_fail(call->error, RPC_CONFLICT, "npc",
                    "\"%.*s\" already has a mind in this world; give `replace` to overwrite it",
                    TEXT_QUOTE(call_text(call, ARG_npc)));
}

enum outcome handle_import(struct call *call)
{
    struct world *world = call->world;
    if (!world_is_swept(world))
        return OUTCOME_WAIT;
    struct import import = {call_term(call, ARG_npc, TERM_ID), read_mind(call),
                            store_identity(call->service->store, call->stored),
                            max_i64(world->clock, args_integer(call->args, ARG_t, 0)), is_data};
    if (!check_vacant(call, import.npc))
        return OUTCOME_REFUSED;
    struct write write = {.kind = WRITE_IMPORT};
    struct fault fault;
    enum outcome outcome = moving_prepare(world, &import, &write.arrival, &fault)
                               ? call_submit(call, &write)
                               : call_refuse_for(call, &fault);
    import_close(&import);
    if (outcome == OUTCOME_ANSWERED) {
        const struct entity *npc = world_entity(world, import.npc);
        pack_int(pack_key(&call->result, "episodes"), npc->mind->history.count);
        pack_int(pack_key(&call->result, "facets"), beliefs_of(npc)->held_count);
    }
    return outcome;
}
