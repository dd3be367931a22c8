// do, begin, stop and advance: what NPCs do, and the passing of time.
#include "server/methods/handlers.h"
#include "server/methods/reading.h"
#include "store/store.h"

static term_id borrow_spelt(struct call *call, enum arg_name name, enum term_kind kind)
{
    struct arg_list list = args_list(call->args, name);
    struct buffer *spelling = &call->service->text;
    spelling->size = 0;
    for (size_t i = 0; i < list.count; i++)
        spelling_add(spelling, list.items[i]);
    return list.count > 0 ? terms_borrow(&call->world->terms, kind, buffer_text(spelling)) : 0;
}

static term_id borrow_data(struct call *call)
{
    if (!call->args->given[ARG_data])
        return 0;
    struct pack *data = &call->service->data;
    pack_truncate(data, 0);
    pack_canonical(data, args_text(call->args, ARG_data));
    return terms_borrow(&call->world->terms, TERM_DATA, pack_bytes(data));
}

static bool check_consequences(struct call *call, const struct episode *details)
{
    if ((details->flags & EPISODE_FATAL) && !details->target)
        return rpc_fail(call->error, RPC_BAD_REQUEST, "target", "a `fatal` deed needs a `target`");
    if (details->amends && details->amends == details->key)
        return rpc_fail(call->error, RPC_BAD_REQUEST, "amends",
                        "`amends` is the key of the earlier misdeed, and not this deed's own");
    return !details->amends || cold_has_name(call->world, details->amends) ||
           rpc_fail(call->error, RPC_NOT_FOUND, "amends",
                    "no deed has had the key \"%.*s\"; `amends` takes a misdeed's `key`",
                    TEXT_QUOTE(call_text(call, ARG_amends)));
}

static enum outcome submit_deed(struct call *call, enum write_kind kind)
{
    const struct args *args = call->args;
    int64_t start = args_integer(args, ARG_t, call->world->clock);
    struct write write = {.kind = kind};
    struct deed *deed = &write.deed;
    deed->actor = call_term(call, ARG_actor, TERM_ID);
    deed->duration = args_integer(args, ARG_end, start) - start;
    deed->seen_as = call_term(call, ARG_seen_as, TERM_ID);
    deed->objects = call_terms(call, ARG_objects, TERM_ID, &deed->object_count);
    deed->witnesses = call_terms(call, ARG_witnesses, TERM_ID, &deed->witness_count);

    struct episode *details = &deed->details;
    details->task = borrow_spelt(call, ARG_task, TERM_TASK);
    details->place = call_term(call, ARG_place, TERM_ID);
    details->companions = borrow_spelt(call, ARG_with, TERM_GROUP);
    details->target = call_term(call, ARG_target, TERM_ID);
    details->why = call_term(call, ARG_why, TERM_LABEL);
    details->text = call_term(call, ARG_text, TERM_LABEL);
    details->data = borrow_data(call);
    details->key = call_term(call, ARG_key, TERM_KEY);
    details->amends = call_term(call, ARG_amends, TERM_KEY);
    details->importance = read_fraction(call, ARG_importance);
    details->valence = read_fraction(call, ARG_valence);
    details->flags = (uint16_t)((args->given[ARG_importance] ? EPISODE_RATED : 0) |
                                (args_flag(args, ARG_pinned) ? EPISODE_PINNED : 0) |
                                (args_flag(args, ARG_secret) ? EPISODE_SECRET : 0) |
                                (args_flag(args, ARG_fatal) ? EPISODE_FATAL : 0));
    if (!check_consequences(call, details))
        return OUTCOME_REFUSED;

    enum outcome outcome = call_submit(call, &write);
    if (call_wants_result(call))
        pack_int(pack_key(&call->result, "id"), (int64_t)write.result);
    return outcome;
}

enum outcome handle_do(struct call *call)
{
    return submit_deed(call, WRITE_DO);
}

enum outcome handle_begin(struct call *call)
{
    return submit_deed(call, WRITE_BEGIN);
}

enum outcome handle_stop(struct call *call)
{
    return call_submit(
        call, &(struct write){.kind = WRITE_STOP, .actor = call_term(call, ARG_actor, TERM_ID)});
}

enum outcome handle_advance(struct call *call)
{
    struct write write = {.kind = WRITE_ADVANCE};
    write.forced = args_flag(call->args, ARG_force);
    enum outcome outcome = call_submit(call, &write);
    pack_int(pack_key(&call->result, "clock"), call->world->clock);
    return outcome;
}
