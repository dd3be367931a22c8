// export, import and retire.
#include "proto/base64.h"
#include "proto/data.h"
#include "server/methods/handlers.h"
#include "server/service/call.h"
#include "store/queries.h"
#include "store/store.h"

#include <inttypes.h>
#include <xxhash.h>

struct fingerprint {
    char text[17];
};

// Of the NPC's row alone: an export also has the world's clock, which everybody's events move.
static struct fingerprint fingerprint_of(struct call *call, const struct entity *npc)
{
    struct buffer row = {0};
    row_put_entity(call->world, (struct entity *)npc, &row);
    struct fingerprint print;
    snprintf(print.text, sizeof print.text, "%016" PRIx64, XXH3_64bits(row.data, row.size));
    buffer_close(&row);
    return print;
}

static enum outcome answer_export(struct call *call, const struct entity *npc)
{
    struct buffer mind = {0};
    moving_export(call->world, store_identity(call->service->store, call->stored),
                  (struct entity *)npc, &mind);
    msgpack_pack_bin_with_body(&pack_key(&call->result, "mind")->packer, mind.data, mind.size);
    buffer_close(&mind);
    // Only on request, as a game may pass the whole result to `import`.
    if (args_flag(call->args, ARG_fingerprint))
        pack_string(pack_key(&call->result, "fingerprint"), fingerprint_of(call, npc).text);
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
        pack_string(pack_key(&call->result, "fingerprint"), fingerprint_of(call, npc).text);
    }
    return outcome;
}

static bool check_unchanged(struct call *call, term_id npc)
{
    struct text given = call_text(call, ARG_fingerprint);
    struct entity stand_in;
    return !call->args->given[ARG_fingerprint] ||
           text_is(given, fingerprint_of(call, call_visit(call, npc, &stand_in)).text) ||
           rpc_fail(
               call->error, RPC_CONFLICT, "fingerprint",
               "the mind of \"%.*s\" has changed since it had that fingerprint, so it was kept",
               TEXT_QUOTE(call_text(call, ARG_npc)));
}

enum outcome handle_retire(struct call *call)
{
    struct write write = {.kind = WRITE_RETIRE};
    enum outcome outcome = call_find_id(call, ARG_npc, &write.actor);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    return check_unchanged(call, write.actor) ? call_submit(call, &write) : OUTCOME_REFUSED;
}
