// hello and status: who a connection is, and the daemon's own load and health.
#include "server/methods/handlers.h"
#include "server/service/call.h"
#include "server/service/figures.h"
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
    session->wants_heartbeat = args_flag(call->args, ARG_heartbeat);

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

#define MOST_DAMAGE_SHOWN 16

static void pack_figure(struct pack *out, double figure)
{
    if (figure < 0x1p63 && figure == (double)(int64_t)figure)
        pack_int(out, (int64_t)figure);
    else
        pack_double(out, figure);
}

static void pack_times(struct pack *out, const struct histogram *histogram)
{
    struct pack_map times = pack_map(out);
    pack_int(pack_key(&times, "count"), (int64_t)histogram->count);
    pack_double(pack_key(&times, "sum"), seconds_of(histogram->sum_ns));
    pack_double(pack_key(&times, "p50"), seconds_of(histogram_quantile(histogram, 0.5)));
    pack_double(pack_key(&times, "p99"), seconds_of(histogram_quantile(histogram, 0.99)));
    pack_double(pack_key(&times, "max"), seconds_of(histogram->max_ns));
}

static void add_counts(struct pack_map *result, const struct metrics *metrics)
{
    struct pack_map calls = pack_map(pack_key(result, "calls"));
    for (size_t i = 0; i < METHOD_COUNT; i++) {
        if (metrics->calls[i] > 0)
            pack_int(pack_key(&calls, methods[i].name), (int64_t)metrics->calls[i]);
    }
    struct pack_map errors = pack_map(pack_key(result, "errors"));
    for (enum rpc_code code = RPC_OK + 1; code < RPC_CODE_COUNT; code++)
        pack_int(pack_key(&errors, rpc_code_name(code)), (int64_t)metrics->errors[code]);
}

static void add_times(struct pack_map *result, const struct metrics *metrics)
{
    struct pack_map queries = pack_map(pack_key(result, "queries"));
    for (size_t i = 0; i < METHOD_COUNT; i++) {
        if (metrics->queries[i].count > 0)
            pack_times(pack_key(&queries, methods[i].name), &metrics->queries[i]);
    }
    pack_times(pack_key(result, "loop_turns"), &metrics->turns);
    pack_times(pack_key(result, "commits"), &metrics->commits);
    pack_times(pack_key(result, "mind_fetches"), &metrics->fetches);
}

static void add_damage(struct pack_map *result, const struct store *store)
{
    struct pack_list damage = pack_list(pack_key(result, "damage"));
    for (uint32_t i = 0; i < store->worlds.count && damage.count < MOST_DAMAGE_SHOWN; i++) {
        if (store->worlds.by_name[i].stored->damage)
            pack_string(pack_item(&damage), store->worlds.by_name[i].stored->damage->message);
    }
}

static void add_refusal(struct pack_map *result, const struct service *service)
{
    enum refusal_cause cause = refusals_cause(service);
    if (cause == REFUSAL_NONE)
        return;
    struct rpc_error refusal;
    refusals_explain(service, cause, &refusal);
    pack_string(pack_key(result, "cause"), refusals_cause_name(cause));
    pack_string(pack_key(result, "reason"), refusal.message);
}

enum outcome handle_status(struct call *call)
{
    struct pack_map *result = &call->result;
    pack_string(pack_key(result, "state"), service_state_name(service_state_of(call->service)));
    add_refusal(result, call->service);
    pack_string(pack_key(result, "version"), HEARSAY_VERSION);
    if (call->service->http_address)
        pack_string(pack_key(result, "http"), call->service->http_address);
    struct figures figures = figures_of(call->service);
#define X(name, kind, meaning) pack_figure(pack_key(result, #name), figures.name);
    FIGURES(X)
#undef X
    add_damage(result, call->service->store);
    add_counts(result, &call->service->metrics);
    add_times(result, &call->service->metrics);
    return OUTCOME_ANSWERED;
}
