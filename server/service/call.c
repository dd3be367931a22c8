#include "server/service/call.h"

void *call_array(struct call *call, size_t count, size_t item_size)
{
    return buffer_new_block(&call->service->arrays, count * item_size);
}

term_id *call_terms(struct call *call, enum arg_name name, enum term_kind kind, uint32_t *count)
{
    struct arg_list list = args_list(call->args, name);
    *count = (uint32_t)list.count;
    term_id *ids =
        call->service->item_terms + (list.count > 0 ? list.items - call->service->room.items : 0);
    for (size_t i = 0; i < list.count; i++)
        ids[i] = terms_borrow_guessed(&call->world->terms, kind, list.items[i], ids[i]);
    return ids;
}

void call_release(struct call *call)
{
    buffer_free_blocks(&call->service->arrays);
    terms_return_loans(&call->world->terms);
}

struct text call_world_name(const struct call *call)
{
    return call->args->given[ARG_world] ? call_text(call, ARG_world)
                                        : buffer_text(&call->session->world);
}

struct text call_client_name(const struct call *call)
{
    return call->args->given[ARG_client] ? call_text(call, ARG_client)
                                         : buffer_text(&call->session->client);
}

enum outcome call_submit(struct call *call, struct write *write)
{
    const struct args *args = call->args;
    write->timed = write->kind != WRITE_NOTHING && args->given[ARG_t];
    write->t = args_integer(args, ARG_t, 0);
    write->client = call->client;
    write->known_clock = call->known_clock;
    write->seq = args_integer(args, ARG_seq, 0);

    struct world *world = call->world;
    struct store *store = call->service->store;
    size_t journalled = journal_size(&world->journal);
    struct fault fault;
    world->feed = call->feed;
    world->feed.context = call;
    world->feed.learned = call->service->subscriptions.count > 0 ? call->feed.learned : NULL;
    enum verdict verdict = write_submit(world, write, &fault);
    world->feed = (struct feed){0};
    if (journal_size(&world->journal) > journalled)
        store_note_write(store, call->stored, journal_size(&world->journal) - journalled);
    if (verdict != VERDICT_ACCEPT)
        return verdict == VERDICT_WAIT ? OUTCOME_WAIT : call_refuse_for(call, &fault);
    call->submitted = true;
    return OUTCOME_ANSWERED;
}

enum outcome call_advance_first(struct call *call)
{
    struct call unnumbered = *call;
    unnumbered.client = 0;
    enum outcome outcome = call_submit(&unnumbered, &(struct write){.kind = WRITE_ADVANCE});
    return outcome == OUTCOME_REFUSED ? outcome : OUTCOME_WAIT;
}

enum outcome call_refuse_for(struct call *call, const struct fault *fault)
{
    static const enum rpc_code codes[] = {
        [FAULT_INVALID] = RPC_BAD_REQUEST,    [FAULT_UNKNOWN_RULE] = RPC_BAD_REQUEST,
        [FAULT_NOT_FOUND] = RPC_NOT_FOUND,    [FAULT_CONFLICT] = RPC_CONFLICT,
        [FAULT_TOO_LARGE] = RPC_TOO_LARGE,    [FAULT_CLOCK_JUMP] = RPC_CLOCK_JUMP,
        [FAULT_STORAGE] = RPC_STORAGE_FAILED, [FAULT_DAMAGED] = RPC_STORAGE_FAILED,
    };
    // Damage lasts, so a write that was kept for later would hold up its sender for good.
    bool is_final = fault->kind == FAULT_DAMAGED && (call->envelope.method->flags & METHOD_WRITE);
    rpc_fail(call->error, is_final ? RPC_CONFLICT : codes[fault->kind], fault->field, "%s",
             fault->message);
    return OUTCOME_REFUSED;
}

enum outcome call_refuse_for_storage(struct call *call)
{
    refusals_explain(call->service, refusals_cause(call->service), call->error);
    return OUTCOME_REFUSED;
}

bool call_knows_id(struct call *call, term_id id)
{
    struct world *world = call->world;
    return world_entity(world, id) || (terms_get(&world->terms, id)->marks & MARKS_OF_FAILURE) ||
           (!world->cold.has_deferred && cold_has_name(world, id));
}

enum outcome call_find_id(struct call *call, enum arg_name name, term_id *id)
{
    *id = call_term(call, name, TERM_ID);
    if (!*id || call_knows_id(call, *id))
        return OUTCOME_ANSWERED;
    rpc_fail(call->error, RPC_UNKNOWN_NPC, arg_names[name],
             "the world \"%.*s\" knows nobody and nothing by the id \"%.*s\"; ids are "
             "case-sensitive, and `npcs` finds them by display name",
             TEXT_QUOTE(call_world_name(call)), TEXT_QUOTE(call_text(call, name)));
    return OUTCOME_REFUSED;
}

const struct entity *call_visit(struct call *call, term_id id, struct entity *stand_in)
{
    struct entity *entity = world_entity(call->world, id);
    if (entity)
        return world_use(call->world, entity);
    *stand_in = entity_nobody;
    stand_in->id = id;
    return stand_in;
}

enum outcome call_about(struct call *call, enum arg_name name,
                        enum outcome (*answer)(struct call *call, const struct entity *entity))
{
    term_id id;
    enum outcome outcome = call_find_id(call, name, &id);
    struct entity stand_in;
    return outcome == OUTCOME_ANSWERED ? answer(call, call_visit(call, id, &stand_in)) : outcome;
}
