// observe, implant and forget: what enters or leaves one mind without a word being said.
#include "server/methods/handlers.h"
#include "server/methods/reading.h"

static void report_noticed(void *context, term_id attr)
{
    struct call *call = context;
    pack_text(pack_item(&call->reported), terms_text(&call->world->terms, attr));
}

enum outcome handle_observe(struct call *call)
{
    struct write write = {.kind = WRITE_OBSERVE};
    struct observation *observation = &write.observation;
    observation->npc = call_term(call, ARG_npc, TERM_ID);
    observation->subject = call_term(call, ARG_subject, TERM_ID);
    observation->place = call_term(call, ARG_place, TERM_ID);
    observation->sure = args_flag(call->args, ARG_sure);
    observation->disguised = call->args->given[ARG_attrs];
    observation->attributes = read_attributes(call, ARG_attrs, &observation->attribute_count);
    if (call_wants_result(call)) {
        call->reported = pack_list(pack_key(&call->result, "noticed"));
        call->feed.noticed = report_noticed;
    }
    return call_submit(call, &write);
}

enum outcome handle_implant(struct call *call)
{
    const struct args *args = call->args;
    struct write write = {.kind = WRITE_IMPLANT};
    struct implant *implant = &write.implant;
    implant->npc = call_term(call, ARG_npc, TERM_ID);
    implant->subject = call_term(call, ARG_subject, TERM_ID);
    implant->attributes = read_attributes(call, ARG_attrs, &implant->attribute_count);
    if (args->given[ARG_pinned])
        implant->pinning = args_flag(args, ARG_pinned) ? PINNING_ON : PINNING_OFF;
    implant->has_strength = args->given[ARG_strength];
    implant->strength = implant->has_strength ? args->value[ARG_strength].number + 0.0 : 0;
    return call_submit(call, &write);
}

enum outcome handle_forget(struct call *call)
{
    struct write write = {.kind = WRITE_FORGET};
    struct wipe *wipe = &write.wipe;
    if (!read_episode_or_subject(call, false) ||
        (call->args->given[ARG_episode] && !read_episode_of_npc(call, &wipe->episode)))
        return OUTCOME_REFUSED;
    wipe->npc = call_term(call, ARG_npc, TERM_ID);
    wipe->subject = call_term(call, ARG_subject, TERM_ID);
    wipe->attr = call_term(call, ARG_attr, TERM_LABEL);
    wipe->values = read_attributes(call, ARG_value, &wipe->value_count);
    if (wipe->value_count > 0 && !wipe->attr) {
        rpc_fail(call->error, RPC_BAD_REQUEST, "value", "`forget` needs `attr` with `value`");
        return OUTCOME_REFUSED;
    }
    enum outcome outcome = call_submit(call, &write);
    pack_int(pack_key(&call->result, "forgotten"), (int64_t)write.result);
    return outcome;
}
