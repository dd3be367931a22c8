#include "server/service/admission.h"

#include "server/service/residency.h"
#include "server/service/timelines.h"
#include "server/service/world_op.h"

#include <inttypes.h>

struct admission {
    struct call *call;
    int64_t seq; // SEQ_NONE if it is not numbered
    enum seq_state state;
    struct sender *sender;
    struct holdback *holdback;
};

static bool has_flag(const struct call *call, enum method_flag flag)
{
    return call->envelope.method->flags & flag;
}

static bool overtakes(const struct call *call)
{
    return args_flag(call->args, ARG_overtake);
}

// What overtakes to make room is not refused for the few bytes of a new client's numbering.
static bool grows(const struct admission *admission)
{
    const struct call *call = admission->call;
    return has_flag(call, METHOD_GROWS) || !call->world->exists ||
           (call->client && !admission->sender && !overtakes(call));
}

// False, with an error, if the write should be sent again later.
static bool is_way_clear(const struct admission *admission, bool sound)
{
    struct call *call = admission->call;
    struct service *service = call->service;
    const struct holdback *holdback = admission->holdback;
    if (holdback && admission->seq > holdback->seq && !overtakes(call))
        return rpc_fail(call->error, holdback->reason, NULL,
                        "this client's write %" PRId64 " was turned away; resend from that one",
                        holdback->seq);
    if (service->store->failing && !(service->store->full && has_flag(call, METHOD_FREES_DISK)))
        return refusals_explain(service, refusals_cause(service), call->error);
    if (!call->world->exists && has_flag(call, METHOD_FREES_DISK)) // it gets `not_found`
        return true;
    if (sound && !call->world->exists && refusals_worlds_are_full(service)) {
        service->refusals.new_world_ns = metrics_now();
        return refusals_explain(service, REFUSAL_WORLDS, call->error);
    }
    if (!grows(admission) || !refusals_memory_is_full(service))
        return true;
    store_bring_up_to_date(service->store);
    return refusals_explain(service, REFUSAL_MEMORY, call->error);
}

// A world that has had only refused writes is kept for their `seq`. Such worlds have a cap of
// their own, so that they cannot crowd out real ones.
static bool has_room_for_seq(const struct call *call)
{
    return call->world->exists || call->world->senders.count > 0 ||
           store_count_worlds(call->service->store, false) <= call->service->caps.worlds;
}

// A `load` or `drop` is answered as it was at first, unless its sender names the timeline that it
// began, and so has had that answer.
static void repeat_opening(struct call *call, const struct opening *opening)
{
    timeline_join(call, opening->timeline, 0);
    if (args_integer(call->args, ARG_timeline, -1) == opening->timeline)
        return;
    pack_int(pack_key(&call->result, "timeline"), opening->timeline);
    if (call->envelope.method->id == METHOD_ID_load)
        pack_int(pack_key(&call->result, "clock"), opening->clock);
}

static enum outcome answer_duplicate(const struct admission *admission)
{
    struct call *call = admission->call;
    // A client's own `load` does not make a stale sender of it, however late it hears the answer.
    const struct opening *opening = timeline_opened_by(call->world, admission->sender);
    if (!(opening && admission->seq <= opening->seq) && !timeline_check_write(call))
        return OUTCOME_REFUSED;
    pack_bool(pack_key(&call->result, "duplicate"), true);
    if (opening && admission->seq == opening->seq)
        repeat_opening(call, opening);
    if (call->envelope.method->id != METHOD_ID_erase)
        return OUTCOME_ANSWERED;
    // Its answer says that the files are clean, however often it is sent.
    enum outcome outcome = world_op_await_purge(call, call->stored, call->stored->erasures_made);
    if (outcome == OUTCOME_REFUSED)
        store_request_checkpoint(call->service->store);
    return outcome;
}

// A still earlier write may have been resent first, and the refused one is then still owed. It is
// not after a `drop` that overtook it.
static void lift_holdback(const struct admission *admission)
{
    const struct call *call = admission->call;
    bool has_dropped = call->submitted && call->envelope.method->id == METHOD_ID_drop;
    if (admission->holdback && (admission->seq == admission->holdback->seq || has_dropped))
        holdbacks_remove(&admission->call->service->holdbacks, admission->holdback);
}

static enum outcome refuse_forgotten(const struct admission *admission)
{
    lift_holdback(admission);
    rpc_fail(admission->call->error, RPC_CONFLICT, "seq",
             "this client has passed over so many numbers since %" PRId64 " that the daemon cannot "
             "tell whether it has had this write, and so leaves it out. If it is a new one, send "
             "it with a `seq` above %" PRId64,
             admission->seq, admission->sender->seqs.highest);
    return OUTCOME_REFUSED;
}

// Only once, or it would lose a search that it has begun. On a full disk the backlog stays until
// this write has made room.
static bool must_wait_for_backlog(struct call *call)
{
    const struct service *service = call->service;
    struct gathering *gathering = &call->session->gathering;
    gathering->has_passed_backlog |=
        store_backlog(service->store) <= service->caps.backlog_bytes || service->store->full;
    return !gathering->has_passed_backlog;
}

static enum outcome admit(struct call *call, enum outcome (*handler)(struct call *))
{
    struct service *service = call->service;
    struct admission admission = {call, args_integer(call->args, ARG_seq, SEQ_NONE), SEQ_AHEAD};
    struct text world = call_world_name(call);
    struct text client = call_client_name(call);
    if (admission.seq != SEQ_NONE) {
        call->client = call->session->client_guess = terms_borrow_guessed(
            &call->world->terms, TERM_CLIENT, client, call->session->client_guess);
        admission.sender = terms_get(&call->world->terms, call->client)->owner;
        admission.holdback = holdbacks_find(&service->holdbacks, world, client);
    }
    if (admission.sender)
        admission.state = seq_set_state(&admission.sender->seqs, admission.seq);
    if (admission.state == SEQ_USED)
        return answer_duplicate(&admission);
    if (admission.state == SEQ_FORGOTTEN)
        return refuse_forgotten(&admission);
    if (admission.state == SEQ_OVERTAKEN) // now, as it may be turned away or have to wait
        admission.sender->out_of_order = true;
    if (!timeline_check_write(call)) {
        if (!call->client)
            return OUTCOME_REFUSED;
        handler = NULL;
    }
    if (!is_way_clear(&admission, handler != NULL)) {
        if (call->client && !overtakes(call))
            holdbacks_add(&service->holdbacks, world, client, admission.seq, call->error->code);
        return OUTCOME_REFUSED;
    }
    if (must_wait_for_backlog(call))
        return OUTCOME_WAIT;
    bool takes_memory = has_flag(call, METHOD_GROWS) || call->args->given[ARG_npc];
    if (takes_memory && residency_must_wait_for_room(call))
        return OUTCOME_WAIT;

    enum outcome outcome = handler ? handler(call) : OUTCOME_REFUSED;
    if (outcome == OUTCOME_WAIT || !call->client)
        return outcome;
    if (handler && outcome == OUTCOME_REFUSED && call->error->code == RPC_STORAGE_FAILED) {
        holdbacks_add(&service->holdbacks, world, client, admission.seq, call->error->code);
        return outcome;
    }
    lift_holdback(&admission);
    if (!call->submitted && has_room_for_seq(call))
        call_submit(call, &(struct write){.kind = WRITE_NOTHING});
    return outcome;
}

enum outcome admit_write(struct call *call, struct stored_world *stored,
                         enum outcome (*handler)(struct call *))
{
    struct store *store = call->service->store;
    bool is_new = !stored;
    if (is_new)
        stored = store_add(store, call_world_name(call));
    call->stored = stored;
    call->world = stored->world;
    enum outcome outcome = admit(call, handler);
    call_release(call);
    store_wake(store, stored);
    store_measure_world(store, stored);
    if (is_new)
        store_discard_if_unused(store, stored);
    return outcome;
}
