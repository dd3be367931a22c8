// import. Another thread checks and translates a large mind, while the message waits.
#include "proto/base64.h"
#include "proto/data.h"
#include "server/methods/fingerprint.h"
#include "server/methods/handlers.h"
#include "store/queries.h"

#define LARGE_MIND_BYTES ((size_t)64 << 10)
#define PIECE_BYTES ((size_t)1 << 20)
// Others' writes may outdate a translation. After so many, it is done on the loop.
#define MAX_TRANSLATIONS 2

// The message may go at any time, so the thread is given a copy, a piece a turn.
struct preparation {
    struct offload offload;
    struct buffer piece, mind;
    size_t handed_over; // bytes of the argument
    struct import import;
    unsigned translations;
    bool is_sound;
    struct fault fault;
};

static bool is_data(struct text bytes)
{
    return data_is_value(bytes);
}

static void translate(struct preparation *preparation)
{
    struct buffer *mind = &preparation->mind;
    // An exported mind starts with a byte that is not ASCII.
    if (preparation->translations++ == 0 && mind->size > 0 && mind->data[0] < 0x80)
        mind->size = base64_decode(buffer_text(mind), (char *)mind->data);
    preparation->is_sound =
        import_translate(&preparation->import, buffer_text(mind), is_data, &preparation->fault);
}

static void run_preparation(struct offload *offload)
{
    struct preparation *preparation = (struct preparation *)offload;
    buffer_add(&preparation->mind, buffer_text(&preparation->piece));
    preparation->piece.size = 0;
    if (preparation->import.rules)
        translate(preparation);
}

static void free_preparation(struct offload *offload)
{
    struct preparation *preparation = (struct preparation *)offload;
    buffer_close(&preparation->piece);
    buffer_close(&preparation->mind);
    import_close(&preparation->import);
    heap_free(NULL, preparation);
}

static struct destination destination_of(struct call *call)
{
    return (struct destination){call->world, store_identity(call->service->store, call->stored),
                                max_i64(call->world->clock, args_integer(call->args, ARG_t, 0))};
}

// Hands over the next piece. With the last, or if none is left, the translation is due.
static void load_next_run(struct preparation *preparation, struct call *call)
{
    struct text given = call->args->value[ARG_mind].text;
    size_t left = given.size - preparation->handed_over;
    size_t size = left < PIECE_BYTES ? left : PIECE_BYTES;
    buffer_add(&preparation->piece, (struct text){given.data + preparation->handed_over, size});
    preparation->handed_over += size;
    if (size < left)
        return;
    import_close(&preparation->import);
    import_open(&preparation->import, destination_of(call), call_text(call, ARG_npc));
}

// NULL while the call must wait. The session keeps it until the call is answered.
static struct preparation *prepare(struct call *call)
{
    struct session *session = call->session;
    if (!session->preparation) {
        session->preparation = heap_zeroed(NULL, sizeof(struct preparation));
        *session->preparation = (struct offload){run_preparation, free_preparation};
    }
    struct preparation *preparation = (struct preparation *)session->preparation;
    struct offloads *offloads = &call->service->offloads;
    while (!offload_is_running(&preparation->offload)) {
        if (preparation->translations > 0 &&
            import_is_current(&preparation->import, destination_of(call)))
            return preparation;
        bool on_the_loop = call_text(call, ARG_mind).size < LARGE_MIND_BYTES ||
                           preparation->translations >= MAX_TRANSLATIONS;
        if (!on_the_loop && offloads_are_full(offloads))
            break;
        load_next_run(preparation, call);
        if (on_the_loop)
            run_preparation(&preparation->offload);
        else
            offload_start(offloads, &preparation->offload);
    }
    return NULL;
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
    term_id id = call_term(call, ARG_npc, TERM_ID);
    if (!check_vacant(call, id))
        return OUTCOME_REFUSED;
    struct preparation *preparation = prepare(call);
    if (!preparation)
        return OUTCOME_WAIT;
    if (!preparation->is_sound)
        return call_refuse_for(call, &preparation->fault);
    const struct entity *earlier = world_entity(world, id);
    bool is_hashed = preparation->import.is_self_contained && !(earlier && earlier->profile);
    struct write write = {.kind = WRITE_IMPORT};
    write.arrival = import_arrival(&preparation->import, world);
    enum outcome outcome = call_submit(call, &write);
    if (outcome == OUTCOME_ANSWERED && call_wants_result(call)) {
        const struct entity *npc = world_entity(world, id);
        pack_int(pack_key(&call->result, "episodes"), npc->mind->history.count);
        pack_int(pack_key(&call->result, "facets"), beliefs_of(npc)->held_count);
        struct fingerprint print = is_hashed ? fingerprint_of_hash(preparation->import.row_hash)
                                             : fingerprint_of(world, npc);
        pack_string(pack_key(&call->result, "fingerprint"), print.text);
    }
    return outcome;
}
