// hello: who a connection is.
#include "server/methods/handlers.h"
#include "server/service/progress.h"
#include "server/service/timelines.h"

static void remember(struct buffer *setting, struct text name)
{
    if (!name.data)
        return;
    setting->size = 0;
    buffer_add(setting, name);
}

enum outcome handle_hello(struct call *call)
{
    struct session *session = call->session;
    enum role role = session->role;
    if (call->args->given[ARG_token])
        role = access_role_of(&call->service->access, args_text(call->args, ARG_token));
    if (role == ROLE_STRANGER) {
        rpc_fail(call->error, RPC_UNAUTHORIZED, "token", "%s",
                 call->args->given[ARG_token] ? "that is not one of this daemon's tokens"
                                              : "this daemon needs a `token`");
        return OUTCOME_REFUSED;
    }
    struct receipt receipt;
    if (!timeline_check_given(call) || !progress_read_receipt(call, &receipt))
        return OUTCOME_REFUSED;
    session->role = role;
    timeline_join(call, call->world->timeline, progress_known_clock(call, &receipt));
    remember(&session->world, call_text(call, ARG_world));
    remember(&session->client, call_text(call, ARG_client));

    struct pack_map *result = &call->result;
    pack_string(pack_key(result, "server"), "hearsayd");
    pack_string(pack_key(result, "version"), HEARSAY_VERSION);
    pack_int(pack_key(result, "protocol"), PROTOCOL_VERSION);
    struct text client = call_client_name(call);
    progress_report(call, client, &receipt);
    pack_int(pack_key(result, "timeline"), call->world->timeline);
    const struct opening *opening =
        timeline_opened_by(call->world, senders_find(&call->world->terms, client));
    if (opening)
        pack_int(pack_key(result, "timeline_seq"), opening->seq);
    progress_give_receipt(call, client, &receipt);
    return OUTCOME_ANSWERED;
}
