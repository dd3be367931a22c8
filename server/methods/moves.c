// export and retire.
#include "server/methods/fingerprint.h"
#include "server/methods/handlers.h"
#include "server/service/copy_query.h"

struct exporting {
    struct copy_query query;
    uint64_t identity;
    bool wants_fingerprint;
};

static enum outcome answer_export(struct copy_query *query, struct call *call)
{
    const struct exporting *exporting = (const struct exporting *)query;
    struct buffer mind = {0};
    moving_export(&query->copy, exporting->identity, &mind);
    msgpack_pack_bin_with_body(&pack_key(&call->result, "mind")->packer, mind.data, mind.size);
    buffer_close(&mind);
    // Only on request, as a game may pass the whole result to `import`.
    if (exporting->wants_fingerprint)
        pack_string(pack_key(&call->result, "fingerprint"),
                    fingerprint_of_row(buffer_text(&query->copy.row)).text);
    return OUTCOME_ANSWERED;
}

static enum outcome begin_export(struct call *call, const struct entity *npc)
{
    static const struct copy_query_type type = {sizeof(struct exporting), answer_export,
                                                .needs_lines = true};
    struct exporting *exporting = copy_query_new(call, &type, npc);
    if (!exporting)
        return OUTCOME_WAIT;
    exporting->identity = store_identity(call->service->store, call->stored);
    exporting->wants_fingerprint = args_flag(call->args, ARG_fingerprint);
    return copy_query_answer(&exporting->query, call);
}

enum outcome handle_export(struct call *call)
{
    return call_about(call, ARG_npc, begin_export);
}

static bool check_unchanged(struct call *call, term_id npc)
{
    struct text given = call_text(call, ARG_fingerprint);
    struct entity stand_in;
    return !call->args->given[ARG_fingerprint] ||
           text_is(given, fingerprint_of(call->world, call_visit(call, npc, &stand_in)).text) ||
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
