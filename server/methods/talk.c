// tell, converse, announce and mingle: what NPCs say to one another.
#include "server/methods/handlers.h"
#include "server/methods/reading.h"
#include "server/methods/said.h"
#include "server/service/job.h"

static enum outcome submit_talk(struct call *call, struct write *write, enum arg_name hearer,
                                enum arg_name bystanders)
{
    struct talk *talk = &write->talk;
    talk->npc = call_term(call, ARG_npc, TERM_ID);
    talk->other = call_term(call, hearer, TERM_ID);
    talk->place = call_term(call, ARG_place, TERM_ID);
    talk->bystanders = call_terms(call, bystanders, TERM_ID, &talk->bystander_count);
    if (!said_check_two(call, hearer))
        return OUTCOME_REFUSED;
    said_begin(call);
    return call_submit(call, write);
}

static bool check_claim(struct call *call)
{
    const bool *given = call->args->given;
    if (given[ARG_episode] && given[ARG_value])
        return rpc_fail(call->error, RPC_BAD_REQUEST, "value",
                        "`value` goes with `attr`; to lie about an `episode`, give `blame`");
    return given[ARG_episode] || !given[ARG_blame] ||
           rpc_fail(call->error, RPC_BAD_REQUEST, "blame",
                    "`blame` goes with `episode`; to lie about an `attr`, give `value`");
}

enum outcome handle_tell(struct call *call)
{
    struct write write = {.kind = WRITE_TELL};
    struct talk *talk = &write.talk;
    if (!read_episode_or_subject(call, true) || !check_claim(call) ||
        (call->args->given[ARG_episode] && !read_episode_of_npc(call, &talk->episode)))
        return OUTCOME_REFUSED;
    if (call->args->given[ARG_blame] &&
        !read_check_deed(call, talk->episode, ARG_blame,
                         "to misquote somebody, `say` the misquotation"))
        return OUTCOME_REFUSED;
    talk->blame = call_term(call, ARG_blame, TERM_ID);
    talk->subject = call_term(call, ARG_subject, TERM_ID);
    talk->attr = call_term(call, ARG_attr, TERM_LABEL);
    talk->values = read_attributes(call, ARG_value, &talk->value_count);
    return submit_talk(call, &write, ARG_to, ARG_overheard_by);
}

enum outcome handle_converse(struct call *call)
{
    struct write write = {.kind = WRITE_CONVERSE};
    return submit_talk(call, &write, ARG_other, ARG_nearby);
}

static bool check_announcement(struct call *call)
{
    const bool *given = call->args->given;
    if (given[ARG_episode] == (given[ARG_subject] || given[ARG_attrs]))
        return rpc_fail(call->error, RPC_BAD_REQUEST, "episode",
                        "`announce` needs `episode`, or `subject` and `attrs`%s",
                        given[ARG_episode] ? ", but not both" : "");
    if (given[ARG_subject] != given[ARG_attrs])
        return rpc_fail(call->error, RPC_BAD_REQUEST, given[ARG_subject] ? "attrs" : "subject",
                        "`announce` needs `subject` and `attrs` together");
    return given[ARG_episode] || !given[ARG_blame] ||
           rpc_fail(call->error, RPC_BAD_REQUEST, "blame", "`blame` goes with `episode`");
}

enum outcome handle_announce(struct call *call)
{
    struct write write = {.kind = WRITE_ANNOUNCE};
    struct announcing *announcing = &write.announcing;
    if (!check_announcement(call) ||
        (call->args->given[ARG_episode] && !read_episode_of_npc(call, &announcing->episode)) ||
        !read_check_deed(call, announcing->episode, ARG_episode,
                         "`tell` it, with the crowd as `overheard_by`"))
        return OUTCOME_REFUSED;
    announcing->npc = call_term(call, ARG_npc, TERM_ID);
    announcing->group = call_term(call, ARG_group, TERM_LABEL);
    announcing->roster = group_roster_id(&call->world->terms, announcing->group);
    announcing->place = call_term(call, ARG_place, TERM_ID);
    announcing->blame = call_term(call, ARG_blame, TERM_ID);
    announcing->subject = call_term(call, ARG_subject, TERM_ID);
    announcing->attributes = read_attributes(call, ARG_attrs, &announcing->attribute_count);
    announcing->until = args_integer(call->args, ARG_until, 0);
    const struct entity *roster;
    enum outcome outcome = announcing->until ? OUTCOME_ANSWERED : read_group(call, &roster);
    if (outcome == OUTCOME_ANSWERED && announcing->npc == announcing->roster) {
        rpc_fail(call->error, RPC_BAD_REQUEST, "npc", "that id is kept for the group itself");
        return OUTCOME_REFUSED;
    }
    if (outcome == OUTCOME_ANSWERED)
        outcome = call_submit(call, &write);
    pack_int(pack_key(&call->result, "members"), (int64_t)write.result);
    return outcome;
}

struct mingle_wait {
    struct job job;
    uint64_t members, ended_before;
};

static enum outcome step_mingle(struct job *job, struct call *call)
{
    const struct mingle_wait *wait = (struct mingle_wait *)job;
    if (call->world->minglings_ended == wait->ended_before)
        return OUTCOME_WAIT;
    pack_int(pack_key(&call->result, "members"), (int64_t)wait->members);
    return OUTCOME_ANSWERED;
}

enum outcome handle_mingle(struct call *call)
{
    static const struct job_type type = {sizeof(struct mingle_wait), step_mingle, .blocks = true};
    struct write write = {.kind = WRITE_MINGLE};
    write.crowd.place = call_term(call, ARG_place, TERM_ID);
    write.crowd.npcs = call_terms(call, ARG_npcs, TERM_ID, &write.crowd.npc_count);
    if (call->args->given[ARG_group] == call->args->given[ARG_npcs]) {
        rpc_fail(call->error, RPC_BAD_REQUEST, "group", "`mingle` needs `group` or `npcs`%s",
                 call->args->given[ARG_group] ? ", but not both" : "");
        return OUTCOME_REFUSED;
    }
    const struct entity *roster;
    enum outcome outcome = read_group(call, &roster);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    write.crowd.roster = roster ? roster->id : 0;
    outcome = call_submit(call, &write);
    if (outcome != OUTCOME_ANSWERED || !call->world->mingling) {
        pack_int(pack_key(&call->result, "members"), (int64_t)write.result);
        return outcome;
    }
    struct mingle_wait *wait = job_start(call, &type);
    wait->members = write.result;
    wait->ended_before = call->world->minglings_ended;
    return OUTCOME_WORKING;
}
