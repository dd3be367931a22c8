// recall and why: what an NPC remembers.
#include "server/methods/answers.h"
#include "server/methods/bookmarks.h"
#include "server/methods/handlers.h"
#include "server/methods/reading.h"
#include "server/methods/results.h"

static bool read_vias(struct call *call, unsigned *vias)
{
    struct arg_list names = args_list(call->args, ARG_via);
    for (size_t i = 0; i < names.count; i++) {
        unsigned via = 0;
        while (via < VIA_COUNT && !text_is(names.items[i], via_names[via]))
            via++;
        if (via == VIA_COUNT)
            return rpc_fail(call->error, RPC_BAD_REQUEST, "via",
                            "`via` must be \"self\", \"saw\" or \"heard\", but it is \"%.*s\"",
                            TEXT_QUOTE(names.items[i]));
        *vias |= 1U << via;
    }
    return true;
}

static bool read_query(struct call *call, const struct entity *npc, struct recall_query *query)
{
    *query = (struct recall_query){
        .depth = args_integer(call->args, ARG_depth, 0),
        .about = call_text(call, ARG_about),
        .actor = call_text(call, ARG_actor),
        .limit = call_page_size(call),
        .target = call_text(call, ARG_target),
        .place = call_text(call, ARG_place),
        .key = call_text(call, ARG_key),
        .latest_first = args_flag(call->args, ARG_latest_first),
        .with_lines = true,
    };
    struct episode named;
    if (call->args->given[ARG_episode])
        query->id = seek_episode(call, npc, &named) ? named.id : UINT64_MAX;
    return bookmark_read_episode(call, &query->after) &&
           read_period_of(call, npc, &query->period) && read_vias(call, &query->vias);
}

void answer_recall(struct call *call, const struct entity *npc, const struct recall_query *query)
{
    struct recollection recollection = recall_episodes(call->world, npc, query);
    result_recollection(call, &call->result, npc, query, &recollection);
    recollection_close(&recollection);
}

static enum outcome serve_recall(struct call *call, const struct entity *npc)
{
    struct recall_query query;
    if (!read_query(call, npc, &query))
        return OUTCOME_REFUSED;
    answer_recall(call, npc, &query);
    return OUTCOME_ANSWERED;
}

enum outcome handle_recall(struct call *call)
{
    return call_about(call, ARG_npc, serve_recall);
}

static bool find_task(struct call *call, const struct entity *npc, struct episode *found)
{
    struct arg_list path = args_list(call->args, ARG_task);
    struct text *names = call_array(call, path.count, sizeof *names);
    for (size_t i = 0; i < path.count; i++)
        names[i] = path.items[i];
    return recall_latest_task(call->world, npc, names, path.count, found) ||
           rpc_fail(call->error, RPC_NOT_FOUND, "task",
                    "\"%.*s\" remembers no episode of the task \"%.*s\"",
                    TEXT_QUOTE(call_text(call, ARG_npc)), TEXT_QUOTE(names[path.count - 1]));
}

void answer_why(struct call *call, const struct entity *npc, const struct episode *episode)
{
    term_id reasons[RECALL_MAX_REASONS];
    uint32_t count = (uint32_t)recall_reasons(call->world, npc, episode, reasons);
    result_terms(&call->result, "reasons", &call->world->terms, (struct term_list){reasons, count});
    pack_int(pack_key(&call->result, "episode"), (int64_t)episode->id);
}

static enum outcome serve_why(struct call *call, const struct entity *npc)
{
    bool by_task = call->args->given[ARG_task];
    if (by_task == call->args->given[ARG_episode]) {
        rpc_fail(call->error, RPC_BAD_REQUEST, "episode", "`why` needs `episode` or `task`%s",
                 by_task ? ", but not both" : "");
        return OUTCOME_REFUSED;
    }
    struct episode episode = {0};
    if (!(by_task ? find_task(call, npc, &episode) : read_episode(call, npc, &episode)))
        return OUTCOME_REFUSED;
    answer_why(call, npc, &episode);
    return OUTCOME_ANSWERED;
}

enum outcome handle_why(struct call *call)
{
    return call_about(call, ARG_npc, serve_why);
}
