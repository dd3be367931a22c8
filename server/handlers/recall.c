// recall and why: what an NPC remembers.
#include "server/handlers/results.h"
#include "store/words/when.h"

#include <inttypes.h>

static bool read_period(struct call *call, struct period *period)
{
    const struct args *args = call->args;
    if (!args->given[ARG_when]) {
        *period = (struct period){.from = args_integer(args, ARG_from, -TICKS_FOREVER),
                                  .to = args_integer(args, ARG_to, TICKS_FOREVER)};
        return period->from <= period->to ||
               rpc_fail(call->error, RPC_BAD_REQUEST, "to",
                        "`to` is %" PRId64 ", which is before `from` at %" PRId64, period->to,
                        period->from);
    }
    if (args->given[ARG_from] || args->given[ARG_to])
        return rpc_fail(call->error, RPC_BAD_REQUEST, "when",
                        "give the period as `when`, or as `from` and `to`, but not both ways");
    struct fault fault;
    if (when_parse(&call->world->rules->calendar, call->world->clock, call_text(call, ARG_when),
                   period, &fault))
        return true;
    call_refuse_for(call, &fault);
    return false;
}

static bool read_vias(struct call *call, unsigned *vias)
{
    struct arg_list names = args_list(call->args, ARG_via);
    for (size_t i = 0; i < names.count; i++) {
        unsigned via = 0;
        while (via < VIA_COUNT && !span_is(names.items[i], via_names[via]))
            via++;
        if (via == VIA_COUNT)
            return rpc_fail(call->error, RPC_BAD_REQUEST, "via",
                            "`via` must be \"self\", \"saw\" or \"heard\", but it is \"%.*s\"",
                            SPAN_QUOTE(names.items[i]));
        *vias |= 1U << via;
    }
    return true;
}

static bool read_query(struct call *call, struct recall_query *query)
{
    *query = (struct recall_query){
        .depth = args_integer(call->args, ARG_depth, 0),
        .about = call_text(call, ARG_about),
        .actor = call_text(call, ARG_actor),
        .after = RECALL_FROM_THE_START,
        .limit = (size_t)args_integer(call->args, ARG_limit, CALL_DEFAULT_PAGE_SIZE),
    };
    struct text after = call_text(call, ARG_after);
    if (after.data && !result_parse_position(after, &query->after))
        return rpc_fail(call->error, RPC_BAD_REQUEST, "after",
                        "`after` must be the `next` of an earlier page, but it is \"%.*s\"",
                        TEXT_QUOTE(after));
    return read_period(call, &query->period) && read_vias(call, &query->vias);
}

enum outcome handle_recall(struct call *call)
{
    struct recall_query query;
    if (!read_query(call, &query))
        return OUTCOME_REFUSED;
    struct entity stand_in;
    struct entity *npc;
    enum outcome outcome = call_find_entity(call, "npc", call_text(call, ARG_npc), &stand_in, &npc);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    struct recollection recollection = recall_episodes(call->world, npc, &query);
    result_recollection(call, &call->result, npc, &recollection, args_flag(call->args, ARG_truth));
    recollection_close(&recollection);
    return OUTCOME_ANSWERED;
}

static bool find_by_id(const struct entity *npc, struct text digits, struct episode *found)
{
    uint64_t id = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (digits.data[i] < '0' || digits.data[i] > '9' || id > EPISODE_MAX_ID)
            return false;
        id = id * 10 + (uint64_t)(digits.data[i] - '0');
    }
    return history_find(&npc->history, id, found);
}

// A number is an id before it is a key, and a string the other way round.
static bool find_episode(struct call *call, const struct entity *npc, struct episode *found)
{
    struct text name = call_text(call, ARG_episode);
    return (call->args->numeric[ARG_episode] && find_by_id(npc, name, found)) ||
           recall_by_key(call->world, npc, name, found) || find_by_id(npc, name, found) ||
           rpc_fail(call->error, RPC_NOT_FOUND, "episode",
                    "\"%.*s\" remembers no episode with the id or key \"%.*s\"",
                    TEXT_QUOTE(call_text(call, ARG_npc)), TEXT_QUOTE(name));
}

static bool find_task(struct call *call, const struct entity *npc, struct episode *found)
{
    struct arg_list path = args_list(call->args, ARG_task);
    struct text *names = call_array(call, path.count, sizeof *names);
    for (size_t i = 0; i < path.count; i++)
        names[i] = text_from(path.items[i]);
    return recall_latest_task(call->world, npc, names, path.count, found) ||
           rpc_fail(call->error, RPC_NOT_FOUND, "task",
                    "\"%.*s\" remembers no episode of the task \"%.*s\"",
                    TEXT_QUOTE(call_text(call, ARG_npc)), TEXT_QUOTE(names[path.count - 1]));
}

enum outcome handle_why(struct call *call)
{
    bool by_task = call->args->given[ARG_task];
    if (by_task == call->args->given[ARG_episode]) {
        rpc_fail(call->error, RPC_BAD_REQUEST, "episode", "`why` needs `episode` or `task`%s",
                 by_task ? ", but not both" : "");
        return OUTCOME_REFUSED;
    }
    struct entity stand_in;
    struct entity *npc;
    enum outcome outcome = call_find_entity(call, "npc", call_text(call, ARG_npc), &stand_in, &npc);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    struct episode episode = {0};
    if (!(by_task ? find_task(call, npc, &episode) : find_episode(call, npc, &episode)))
        return OUTCOME_REFUSED;

    term_id reasons[RECALL_MAX_REASONS];
    uint32_t count = (uint32_t)recall_reasons(call->world, npc, &episode, reasons);
    result_terms(&call->result, "reasons", &call->world->terms, (struct term_list){reasons, count});
    pack_int(pack_key(&call->result, "episode"), (int64_t)episode.id);
    return OUTCOME_ANSWERED;
}
