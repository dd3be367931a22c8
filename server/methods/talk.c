// tell and converse: what NPCs say to one another.
#include "server/methods/handlers.h"
#include "server/methods/reading.h"
#include "server/methods/results.h"

static void report_said(void *context, const struct utterance *utterance)
{
    struct call *call = context;
    const struct terms *terms = &call->world->terms;
    struct pack_map map = pack_map(pack_item(&call->reported));
    result_term(&map, "from", terms, utterance->from);
    result_term(&map, "to", terms, utterance->to);
    result_term(&map, "subject", terms, utterance->subject);
    result_term(&map, "attr", terms, utterance->attr);
    result_term(&map, "value", terms, utterance->value);
    if (utterance->episode) {
        pack_int(pack_key(&map, "episode"), (int64_t)utterance->episode->id);
        result_term(&map, "actor", terms, utterance->actor);
        result_path(pack_key(&map, "task"), terms, utterance->episode->task);
        result_term(&map, "key", terms, utterance->episode->key);
    }
    result_terms(&map, "overheard_by", terms, utterance->overheard_by);
    if (args_flag(call->args, ARG_truth))
        pack_bool(pack_key(&map, "lie"), utterance->lie);
}

static enum outcome submit_talk(struct call *call, struct write *write, enum arg_name hearer,
                                enum arg_name bystanders)
{
    struct talk *talk = &write->talk;
    talk->npc = call_term(call, ARG_npc, TERM_ID);
    talk->other = call_term(call, hearer, TERM_ID);
    talk->place = call_term(call, ARG_place, TERM_ID);
    talk->bystanders = call_terms(call, bystanders, TERM_ID, &talk->bystander_count);
    if (talk->npc == talk->other) {
        rpc_fail(call->error, RPC_BAD_REQUEST, arg_names[hearer],
                 "`%s` must be somebody else, but it and `npc` are both \"%.*s\"",
                 arg_names[hearer], TEXT_QUOTE(call_text(call, hearer)));
        return OUTCOME_REFUSED;
    }
    if (call_wants_result(call)) {
        call->reported = pack_list(pack_key(&call->result, "said"));
        call->feed.said = report_said;
    }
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
