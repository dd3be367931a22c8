// opinions: what many think of one, or one of many.
#include "server/methods/bookmarks.h"
#include "server/methods/handlers.h"
#include "server/methods/reading.h"
#include "server/service/job.h"
#include "server/service/residency.h"
#include "store/queries.h"

struct polling {
    struct job job;
    struct poll poll;
    struct buffer texts; // blocks, for the poll's
};

// `npc` has no data if each row is another NPC's.
static enum outcome result_poll(struct call *call, struct poll *poll, struct text npc)
{
    const struct poll_position *found = shortlist_finish(&poll->found);
    struct pack_list rows = pack_list(pack_key(&call->result, "opinions"));
    struct poll_position last = {0};
    while (rows.count < poll->found.count && rows.count < poll->limit && !call_page_is_full(call)) {
        last = found[rows.count];
        struct pack_map map = pack_map(pack_item(&rows));
        pack_text(pack_key(&map, "npc"), npc.data ? npc : last.id);
        pack_text(pack_key(&map, "of"), npc.data ? last.id : poll->subject);
        pack_double(pack_key(&map, "score"), last.score);
    }
    pack_double(pack_key(&call->result, "mean"), poll_mean(poll));
    pack_int(pack_key(&call->result, "total"), (int64_t)poll->total);
    char score[32];
    snprintf(score, sizeof score, "%.17g", last.score);
    bookmark_put(call, (struct text[]){text_of(score), last.id},
                 rows.count < poll->found.count ? 2 : 0);
    return OUTCOME_ANSWERED;
}

static bool read_after(struct call *call, struct poll_position *after)
{
    struct text parts[2];
    *after = (struct poll_position){-INFINITY};
    if (!bookmark_read(call, parts, COUNT_OF(parts)))
        return false;
    if (!parts[0].data)
        return true;
    char score[32];
    char *end;
    snprintf(score, sizeof score, "%.*s", (int)parts[0].size, parts[0].data);
    *after = (struct poll_position){strtod(score, &end), parts[1]};
    return (end > score && !*end && fabs(after->score) <= 1) || bookmark_refuse(call);
}

static enum outcome serve_npc(struct call *call, const struct entity *npc)
{
    struct poll_position after;
    if (!read_after(call, &after))
        return OUTCOME_REFUSED;
    struct poll poll;
    poll_init(&poll, (struct text){0}, after, call_page_size(call));
    term_id subject = call_term(call, ARG_of, TERM_ID);
    poll.is_of_regard = args_flag(call->args, ARG_regard);
    if (subject)
        poll_add(&poll, call->world, subject, poll_score(&poll, call->world, npc, subject));
    else
        poll_npc(&poll, call->world, npc);
    result_poll(call, &poll, call_text(call, ARG_npc));
    poll_close(&poll, call->world);
    return OUTCOME_ANSWERED;
}

static enum outcome step_polling(struct job *job, struct call *call)
{
    struct poll *poll = &((struct polling *)job)->poll;
    enum outcome outcome = residency_follow_scan(call, &poll->scan, poll_step(poll, call->world));
    return outcome == OUTCOME_ANSWERED ? result_poll(call, poll, (struct text){0}) : outcome;
}

static void close_polling(struct job *job, struct service *service)
{
    (void)service;
    struct polling *polling = (struct polling *)job;
    poll_close(&polling->poll, job->world);
    buffer_free_blocks(&polling->texts);
    buffer_close(&polling->texts);
}

static bool check_who_is_asked(struct call *call)
{
    const bool *given = call->args->given;
    if (given[ARG_npc] + given[ARG_npcs] + given[ARG_group] > 1)
        return rpc_fail(call->error, RPC_BAD_REQUEST, given[ARG_npcs] ? "npcs" : "group",
                        "`opinions` takes one of `group`, `npcs` and `npc`");
    if (args_flag(call->args, ARG_regard) && !given[ARG_of])
        return rpc_fail(call->error, RPC_BAD_REQUEST, "of", "`regard` needs `of`");
    return given[ARG_of] || given[ARG_npc] ||
           rpc_fail(call->error, RPC_BAD_REQUEST, "of", "`opinions` needs `of`, or else `npc`");
}

// One whom the world has never met has no opinion, which is 0.
static void list_npcs(struct call *call, struct poll *poll)
{
    uint32_t count;
    const term_id *ids = call_terms(call, ARG_npcs, TERM_ID, &count);
    struct keymap distinct = keymap_of(count);
    poll->takes_the_dead = true;
    scan_list(&poll->scan, call->world, (struct term_list){0});
    for (uint32_t i = 0; i < count; i++) {
        uint32_t known = distinct.count;
        if (keymap_add(&distinct, ids[i]) < known)
            continue;
        if (world_entity(call->world, ids[i]))
            scan_list(&poll->scan, call->world, (struct term_list){&ids[i], 1});
        else
            poll_add(poll, call->world, ids[i], 0);
    }
    keymap_close(&distinct);
}

enum outcome handle_opinions(struct call *call)
{
    static const struct job_type type = {sizeof(struct polling), step_polling, close_polling,
                                         .blocks = true};
    if (!check_who_is_asked(call))
        return OUTCOME_REFUSED;
    if (call->args->given[ARG_npc])
        return call_about(call, ARG_npc, serve_npc);
    struct poll_position after;
    const struct entity *roster;
    enum outcome outcome = read_after(call, &after) ? read_group(call, &roster) : OUTCOME_REFUSED;
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    struct polling *polling = job_start(call, &type);
    struct poll *poll = &polling->poll;
    after.id = buffer_keep(&polling->texts, after.id);
    poll_init(poll, buffer_keep(&polling->texts, call_text(call, ARG_of)), after,
              call_page_size(call));
    poll->is_of_regard = args_flag(call->args, ARG_regard);
    if (roster) {
        struct buffer members = group_list_members(&call->world->terms, group_of(roster));
        scan_list(&poll->scan, call->world, term_list_of(&members));
        terms_release_held(&call->world->terms, &members);
    } else if (call->args->given[ARG_npcs]) {
        list_npcs(call, poll);
    } else {
        poll->is_of_everybody = true;
        spelling_add(&poll->scan.mentions, poll->subject);
    }
    return OUTCOME_WORKING;
}
