// rumours: what is most talked of.
#include "server/methods/handlers.h"
#include "server/methods/reading.h"
#include "server/methods/results.h"
#include "server/service/job.h"
#include "server/service/residency.h"
#include "store/language.h"

struct listening {
    struct job job;
    struct most_told told;
    struct buffer about;
    struct talk_search search;
};

static void pack_point(struct pack *out, const struct terms *terms,
                       const struct talking_point *point)
{
    struct pack_map map = pack_map(out);
    if (point->episode) {
        pack_int(pack_key(&map, "episode"), (int64_t)point->episode);
        result_term(&map, "actor", terms, point->actor);
        result_path(pack_key(&map, "task"), terms, point->task);
        result_term(&map, "target", terms, point->target);
        result_term(&map, "key", terms, point->key);
        pack_int(pack_key(&map, "blamers"), point->blamers);
        result_term(&map, "knower", terms, point->knower);
    } else {
        result_term(&map, "subject", terms, point->subject);
        result_term(&map, "attr", terms, point->attr);
        result_term(&map, "value", terms, point->value);
    }
    pack_int(pack_key(&map, "holders"), point->holders);
    pack_int(pack_key(&map, "recent"), point->recent);
}

static enum outcome step_listening(struct job *job, struct call *call)
{
    struct listening *listening = (struct listening *)job;
    struct most_told *told = &listening->told;
    enum outcome outcome =
        residency_follow_scan(call, &told->scan, most_told_step(told, call->world));
    talk_search_pause(&listening->search);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    const struct ranked_point *found = shortlist_finish(&told->found);
    struct pack_list rumours = pack_list(pack_key(&call->result, "rumours"));
    for (size_t i = 0; i < told->found.count && !call_page_is_full(call); i++)
        pack_point(pack_item(&rumours), &call->world->terms, &found[i].point);
    return OUTCOME_ANSWERED;
}

static void close_listening(struct job *job, struct service *service)
{
    (void)service;
    struct listening *listening = (struct listening *)job;
    most_told_close(&listening->told, job->world);
    buffer_close(&listening->about);
    talk_search_close(&listening->search);
}

enum outcome handle_rumours(struct call *call)
{
    static const struct job_type type = {sizeof(struct listening), step_listening, close_listening,
                                         .blocks = true};
    struct text kind = call_text(call, ARG_kind);
    bool only_deeds = kind.data && text_is(kind, "deed");
    bool only_beliefs = kind.data && text_is(kind, "belief");
    if (kind.data && !only_deeds && !only_beliefs) {
        rpc_fail(call->error, RPC_BAD_REQUEST, "kind",
                 "`kind` must be \"deed\" or \"belief\", but it is \"%.*s\"", TEXT_QUOTE(kind));
        return OUTCOME_REFUSED;
    }
    const struct entity *roster;
    enum outcome outcome = read_group(call, &roster);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    struct listening *listening = job_start(call, &type);
    buffer_add(&listening->about, call_text(call, ARG_about));
    most_told_init(&listening->told,
                   call->args->given[ARG_about] ? buffer_text(&listening->about) : (struct text){0},
                   call_page_size(call), MOST_TOLD_COUNTED);
    if (call->args->given[ARG_match])
        listening->told.filter = talk_search_begin(&listening->search, call_text(call, ARG_match));
    listening->told.omits_deeds = only_beliefs;
    listening->told.omits_beliefs = only_deeds;
    listening->told.is_of_members = roster != NULL;
    listening->told.members = group_list_members(&call->world->terms, group_of(roster));
    return OUTCOME_WORKING;
}
