// From a message to its handler: the token, the arguments and the world.
#include "server/methods/dispatch.h"

#include "server/methods/handlers.h"
#include "server/service/admission.h"
#include "server/service/damage.h"
#include "server/service/reply.h"
#include "server/service/residency.h"
#include "server/service/rollout.h"
#include "server/service/world_op.h"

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
        [LIMIT_LEVELS] = rules->limits.levels,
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
    bool unlimited = method->id == METHOD_ID_hello || method->id == METHOD_ID_sync ||
                     method->id == METHOD_ID_configure;
    if (!unlimited && !check_limits(call))
        return OUTCOME_REFUSED;
    return residency_run(call, handlers[method->id]);
}

static bool is_write(const struct call *call, bool sound)
{
    const struct method *method = call->envelope.method;
    // Without a `seq` to use up, a refusal or a mere look at the rules changes nothing.
    bool only_reads = method->id == METHOD_ID_configure && !call->args->given[ARG_rules];
    return (method->flags & METHOD_WRITE) && (call->args->given[ARG_seq] || (sound && !only_reads));
}

// Unless the call is `sound`, its error has been set.
static enum outcome dispatch(struct call *call, bool sound)
{
    struct service *service = call->service;
    if ((call->session->role == ROLE_STRANGER &&
         !access_check(ROLE_STRANGER, call->envelope.method, call->error)) ||
        !check_routing_name(call, ARG_world, "world") ||
        !check_routing_name(call, ARG_client, "client"))
        return OUTCOME_REFUSED;

    struct stored_world *stored = store_find(service->store, call_world_name(call));
    if (!damage_check(call, stored))
        return OUTCOME_REFUSED;
    if (stored && !rollout_reach(service, stored))
        return OUTCOME_WAIT;
    if (is_write(call, sound))
        return admit_write(call, stored, sound ? run_handler : NULL);
    if (!sound)
        return OUTCOME_REFUSED;
    if (stored && stored->is_dropped)
        store_renew_dropped(service->store, stored);
    call->stored = stored;
    call->world = stored ? stored->world : service->blank_world;
    if (world_op_holds_up_query(call))
        return OUTCOME_WAIT;
    enum outcome outcome = run_handler(call);
    call_release(call);
    if (stored)
        store_measure_world(service->store, stored);
    // A damaged world's timeline is unknown, and a client that is told otherwise empties its queue.
    if (outcome == OUTCOME_REFUSED && call->error->code == RPC_STALE_TIMELINE && stored &&
        stored->damage)
        damage_explain(stored, call->error);
    return outcome;
}

// False if the session cannot take a message yet.
static bool offer(struct service *service, struct session *session, int64_t now_ns)
{
    if (!session->offered) {
        session->began_ns = now_ns;
        session->gathering = (struct gathering){++service->last_call};
    }
    session->offered = true;
    return !session->blocked && jobs_have_room(session);
}

static enum intake take(struct service *service, struct session *session,
                        const struct reading *reading, bool sound, int64_t now_ns)
{
    const struct message *message = &reading->message;
    struct call call = {service,
                        session,
                        {reading->method},
                        &reading->args,
                        reading->guesses,
                        .error = &service->error,
                        .feed.learned = notify_subscribers};
    if (message->kind == MESSAGE_REQUEST) {
        call.envelope.id_size = (uint8_t)message->id.size;
        memcpy(call.envelope.id, message->id.data, message->id.size);
    }
    service->store->cache.counts.call = session->gathering.call;
    reply_begin(&call);
    enum outcome outcome = dispatch(&call, sound);
    reply_end(&call, outcome, message->method);
    session->offered = outcome == OUTCOME_WAIT;
    struct traffic *traffic = &service->traffic;
    if (outcome == OUTCOME_WAIT) {
        if (reading->method->flags & METHOD_WRITE)
            traffic->write_waited_ns = now_ns;
        return INTAKE_LATER;
    }
    traffic->served_ns = now_ns;
    if (call.submitted)
        return INTAKE_WRITTEN;
    traffic->asked_ns = now_ns;
    traffic->asker = session;
    return INTAKE_HANDLED;
}

enum intake service_take_read(struct service *service, struct session *session,
                              const struct reading *reading, int64_t now_ns)
{
    return offer(service, session, now_ns) ? take(service, session, reading, true, now_ns)
                                           : INTAKE_LATER;
}

enum intake service_take(struct service *service, struct session *session,
                         const struct message *message, int64_t now_ns)
{
    if (!offer(service, session, now_ns))
        return INTAKE_LATER;
    const struct method *method = method_find(message->method, &service->error);
    struct reading *reading = &service->readings[0];
    reading->message = *message;
    reading->method = method ? method : &unknown_method;
    struct rpc_error ignored;
    args_room_empty(&service->room);
    size_t size = args_read(&reading->args, &service->room, reading->method, message->body,
                            method ? &service->error : &ignored);
    return take(service, session, reading, method && size > 0, now_ns);
}
