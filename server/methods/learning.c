// observe, implant and forget: what enters or leaves a mind without a word being said.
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
    implant->pinning = read_flag_change(call, ARG_pinned);
    implant->secrecy = read_flag_change(call, ARG_secret);
    implant->has_strength = args->given[ARG_strength];
    implant->strength = implant->has_strength ? args->value[ARG_strength].number + 0.0 : 0;
    return call_submit(call, &write);
}

static int by_number(const void *a, const void *b)
{
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

// NULL until every mind has been searched. A number is an id before it is a key, and a string the
// other way round.
static const struct probe *find_everywhere(struct call *call)
{
    struct world *world = call->world;
    struct text name = call_text(call, ARG_episode);
    bool is_number = call->args->numeric[ARG_episode];
    bool may_be_id = read_episode_id(call) && world_has_numbered(world, read_episode_id(call));
    bool may_be_key = cold_has_name(world, call_term(call, ARG_episode, TERM_KEY));
    return probe_request(
        world, may_be_id && (is_number || !may_be_key) ? PROBE_DEED_BY_ID : PROBE_DEED_BY_KEY,
        name);
}

static enum outcome refuse_unknown_deed(struct call *call)
{
    rpc_fail(call->error, RPC_NOT_FOUND, "episode",
             "nobody remembers a deed with the id or key \"%.*s\"",
             TEXT_QUOTE(call_text(call, ARG_episode)));
    return OUTCOME_REFUSED;
}

static enum outcome forget_everywhere(struct call *call)
{
    if (!call->args->given[ARG_episode]) {
        rpc_fail(call->error, RPC_BAD_REQUEST, "npc",
                 "`forget` needs `npc` with `subject`; only an `episode` can go from every mind");
        return OUTCOME_REFUSED;
    }
    if (!call->world->exists) // so it would not outlast a wait, and nor would the search
        return refuse_unknown_deed(call);
    const struct probe *probe = find_everywhere(call);
    if (!probe)
        return OUTCOME_WAIT;
    enum outcome outcome;
    if (probe->episodes.count == 0 && probe->kind == PROBE_DEED_BY_KEY) {
        outcome = refuse_unknown_deed(call);
    } else {
        struct write write = {.kind = WRITE_RETRACT};
        write.retraction.count = probe->episodes.count;
        write.retraction.episodes = call_array(call, probe->episodes.count, sizeof(uint64_t));
        for (uint32_t i = 0; i < probe->episodes.count; i++)
            write.retraction.episodes[i] = probe->episodes.keys[i];
        qsort(write.retraction.episodes, probe->episodes.count, sizeof(uint64_t), by_number);
        outcome = call_submit(call, &write);
        pack_int(pack_key(&call->result, "forgotten"), (int64_t)probe->count);
    }
    if (outcome != OUTCOME_WAIT)
        probe_end(call->world);
    return outcome;
}

enum outcome handle_forget(struct call *call)
{
    if (!call->args->given[ARG_npc])
        return read_episode_or_subject(call, false) ? forget_everywhere(call) : OUTCOME_REFUSED;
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
