// From a message to its handler: the token, the arguments, the world, and a write's admission.
#include "server/service/job.h"
#include "server/service/reply.h"

#include <inttypes.h>

// These name a world or a sender, so no world's own limit can apply to them.
#define ROUTING_NAME_MAX_BYTES 1024

static enum outcome (*const handlers[METHOD_COUNT])(struct call *) = {
#define METHOD(name, ...) handle_##name,
#include "proto/methods.def"
#undef METHOD
};

// A misspelt method was probably meant as a write, so it is read as one, for its `seq`.
static const struct arg_spec no_args[] = {{0}};
static const struct method unknown_method = {"", METHOD_COUNT, METHOD_WRITE, .args = no_args};

static bool check_limits(const struct call *call)
{
    const struct rules *rules = call->world->rules;
    const int64_t limits[LIMIT_COUNT] = {
        [LIMIT_NAME_BYTES] = rules->limits.name_bytes,
        [LIMIT_TEXT_BYTES] = rules->limits.text_bytes,
        [LIMIT_DATA_BYTES] = rules->limits.data_bytes,
        [LIMIT_NESTING] = rules->limits.nesting,
        [LIMIT_PATH_LEVELS] = rules->limits.path_levels,
        [LIMIT_OBJECTS] = rules->limits.objects,
        [LIMIT_WITH] = rules->limits.with,
        [LIMIT_WITNESSES] = rules->limits.witnesses,
        [LIMIT_ATTRIBUTES] = rules->limits.attributes,
    };
    return args_within_limits(call->args, limits, call->error);
}

static bool check_routing_name(const struct call *call, enum arg_name name, const char *field)
{
    size_t size = args_text(call->args, name).size;
    return size <= ROUTING_NAME_MAX_BYTES ||
           rpc_fail(call->error, RPC_TOO_LARGE, field, "`%s` has %zu bytes, but the most is %d",
                    field, size, ROUTING_NAME_MAX_BYTES);
}

static enum outcome run_handler(struct call *call)
{
    const struct method *method = call->envelope.method;
    if (!access_check(call->session->role, method, call->error))
        return OUTCOME_REFUSED;
    // No world's limits may lock a client out, or lock in the limits themselves.
    if (method->id != METHOD_ID_hello && method->id != METHOD_ID_configure && !check_limits(call))
        return OUTCOME_REFUSED;
    return handlers[method->id](call);
}

// Why no write can be taken just now, or RPC_OK. These never run in a replay.
static enum rpc_code obstacle_to(struct call *call, const struct sender *sender, int64_t seq)
{
    const struct service *service = call->service;
    if (sender && sender->held_back != SEQ_NONE && seq > sender->held_back) {
        rpc_fail(call->error, (enum rpc_code)sender->held_back_reason, NULL,
                 "this client's write %" PRId64 " was turned away; resend from that one",
                 sender->held_back);
    } else if (service->vault->failing) {
        call_refuse_for_storage(call);
    } else if ((call->envelope.method->flags & METHOD_GROWS) &&
               service->vault->world_bytes >= service->caps.world_bytes) {
        rpc_fail(call->error, RPC_OVERLOADED, NULL,
                 "the worlds fill the %zu MiB that --max-memory leaves them; raise it, or make "
                 "room with stricter forgetting rules and an `advance`",
                 service->caps.world_bytes >> 20);
    } else {
        return RPC_OK;
    }
    return call->error->code;
}

static void hold_back(struct call *call, int64_t seq, enum rpc_code reason)
{
    struct sender *sender = senders_hear(&call->world->senders, &call->world->terms, call->client);
    if (sender->held_back == SEQ_NONE || seq <= sender->held_back) {
        sender->held_back = seq;
        sender->held_back_reason = (int)reason;
    }
}

static bool check_write_timeline(struct call *call)
{
    struct session *session = call->session;
    bool own_world = text_equal(call_world_name(call), buffer_text(&session->world));
    if (own_world && !session->has_timeline) {
        session->has_timeline = true;
        session->timeline = call->world->timeline;
    }
    return call_check_timeline(call, own_world, session->timeline);
}

// `sound` is false if the arguments have already been refused.
static enum outcome admit_write(struct call *call, bool sound)
{
    struct terms *terms = &call->world->terms;
    int64_t seq = args_integer(call->args, ARG_seq, SEQ_NONE);
    if (seq != SEQ_NONE)
        call->client = terms_borrow(terms, TERM_CLIENT, call_client_name(call));
    struct sender *sender = call->client ? terms_get(terms, call->client)->owner : NULL;
    sound = sound && check_write_timeline(call);
    if (sender && seq <= sender->applied && (sound || call->error->code != RPC_STALE_TIMELINE)) {
        pack_bool(pack_key(&call->result, "duplicate"), true);
        return OUTCOME_ANSWERED;
    }
    if (!sound && (!call->client || (sender && seq <= sender->applied)))
        return OUTCOME_REFUSED;

    enum rpc_code obstacle = obstacle_to(call, sender, seq);
    if (obstacle != RPC_OK) {
        if (call->client)
            hold_back(call, seq, obstacle);
        return OUTCOME_REFUSED;
    }
    if (vault_backlog(call->service->vault) > call->service->caps.backlog_bytes)
        return OUTCOME_WAIT;

    enum outcome outcome = sound ? run_handler(call) : OUTCOME_REFUSED;
    if (outcome == OUTCOME_WAIT || !call->client)
        return outcome;
    if (sender)
        sender->held_back = SEQ_NONE;
    if (!call->submitted)
        call_submit(call, &(struct write){.kind = WRITE_NOTHING});
    return outcome;
}

static enum outcome take_write(struct call *call, struct shelf *shelf, bool sound)
{
    struct vault *vault = call->service->vault;
    size_t bytes_before = shelf ? shelf->world->heap.bytes : 0;
    if (!shelf && vault->shelf_count >= call->service->caps.worlds) {
        rpc_fail(call->error, RPC_OVERLOADED, "world",
                 "there are already %zu worlds, which is all that --max-worlds allows",
                 call->service->caps.worlds);
        return OUTCOME_REFUSED;
    }
    bool is_new = !shelf;
    if (is_new)
        shelf = vault_add(vault, call_world_name(call));
    call->world = shelf->world;
    enum outcome outcome = admit_write(call, sound);
    call_release(call);
    vault->world_bytes += shelf->world->heap.bytes - bytes_before;
    if (is_new)
        vault_discard_if_unused(vault, shelf);
    return outcome;
}

static bool is_write(const struct call *call, bool sound)
{
    const struct method *method = call->envelope.method;
    // Without a `seq` to use up, a refusal or a mere look at the rules changes nothing.
    bool only_reads = method->id == METHOD_ID_configure && !call->args->given[ARG_rules];
    return (method->flags & METHOD_WRITE) && (call->args->given[ARG_seq] || (sound && !only_reads));
}

static enum outcome dispatch(struct call *call, const struct message *message)
{
    struct service *service = call->service;
    const struct method *method = method_find(message->method, call->error);
    struct rpc_error ignored;
    call->envelope.method = method ? method : &unknown_method;
    bool sound = args_read(&service->args, call->envelope.method, message->body,
                           method ? call->error : &ignored) &&
                 method;
    if ((call->session->role == ROLE_STRANGER &&
         !access_check(ROLE_STRANGER, call->envelope.method, call->error)) ||
        !check_routing_name(call, ARG_world, "world") ||
        !check_routing_name(call, ARG_client, "client"))
        return OUTCOME_REFUSED;

    struct shelf *shelf = vault_find(service->vault, call_world_name(call));
    if (is_write(call, sound))
        return take_write(call, shelf, sound);
    if (!sound)
        return OUTCOME_REFUSED;
    call->world = shelf ? shelf->world : service->blank_world;
    enum outcome outcome = run_handler(call);
    call_release(call);
    return outcome;
}

enum intake service_take(struct service *service, struct session *session,
                         const struct message *message)
{
    if (session->blocked || session->job_count >= JOBS_A_SESSION)
        return INTAKE_LATER;
    struct call call = {service, session, .args = &service->args, .error = &service->error};
    if (message->kind == MESSAGE_REQUEST) {
        call.envelope.id_size = (uint8_t)message->id.size;
        memcpy(call.envelope.id, message->id.data, message->id.size);
    }
    reply_begin(&call);
    enum outcome outcome = dispatch(&call, message);
    reply_end(&call, outcome, message->method);
    if (outcome == OUTCOME_WAIT)
        return INTAKE_LATER;
    return call.submitted ? INTAKE_WRITTEN : INTAKE_HANDLED;
}
