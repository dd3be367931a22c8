#include "server/methods/said.h"

#include "server/methods/results.h"

static const char *const motive_names[MOTIVE_COUNT] = {
    [MOTIVE_DICTATED] = "dictated",   [MOTIVE_REPEATED] = "repeated", [MOTIVE_WHIM] = "whim",
    [MOTIVE_SPITE] = "spite",         [MOTIVE_VANITY] = "vanity",     [MOTIVE_DENIAL] = "denial",
    [MOTIVE_SHIELDING] = "shielding", [MOTIVE_SLANDER] = "slander",
};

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
    if (utterance->line) {
        pack_int(pack_key(&map, "episode"), (int64_t)utterance->line->saying->id);
        result_term(&map, "actor", terms, utterance->line->saying->setting.speaker);
        result_line(&map, utterance->line);
    }
    result_terms(&map, "overheard_by", terms, utterance->overheard_by);
    if (!args_flag(call->args, ARG_truth))
        return;
    pack_bool(pack_key(&map, "lie"), utterance->motive != MOTIVE_NONE);
    if (utterance->motive != MOTIVE_NONE)
        pack_string(pack_key(&map, "motive"), motive_names[utterance->motive]);
}

void said_begin(struct call *call)
{
    if (!call_wants_result(call))
        return;
    call->reported = pack_list(pack_key(&call->result, "said"));
    call->feed.said = report_said;
}

bool said_check_two(struct call *call, enum arg_name hearer)
{
    return !text_equal(call_text(call, ARG_npc), call_text(call, hearer)) ||
           rpc_fail(call->error, RPC_BAD_REQUEST, arg_names[hearer],
                    "`%s` must be somebody else, but it and `npc` are both \"%.*s\"",
                    arg_names[hearer], TEXT_QUOTE(call_text(call, hearer)));
}
