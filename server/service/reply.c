#include "server/service/reply.h"

struct pack_map pack_error(struct pack *out, const struct rpc_error *error)
{
    struct pack_map map = pack_map(out);
    pack_string(pack_key(&map, "code"), rpc_code_name(error->code));
    pack_string(pack_key(&map, "message"), error->message);
    if (error->field[0])
        pack_string(pack_key(&map, "field"), error->field);
    if (error->text[0])
        pack_string(pack_key(&map, "text"), error->text);
    return map;
}

void notification_begin(struct pack *out, const char *method)
{
    pack_array(out, 3);
    pack_int(out, MESSAGE_NOTIFICATION);
    pack_string(out, method);
    pack_array(out, 1);
}

struct pack_map notification_of_error(struct pack *out, const struct rpc_error *error)
{
    notification_begin(out, "error");
    return pack_error(out, error);
}

void session_report(struct service *service, struct session *session, const struct rpc_error *error)
{
    service->metrics.errors[error->code]++;
    notification_of_error(&session->out, error);
}

static void pack_response_head(struct pack *out, const struct envelope *envelope)
{
    pack_array(out, 4);
    pack_int(out, MESSAGE_RESPONSE);
    pack_raw(out, (struct text){envelope->id, envelope->id_size});
}

void reply_begin_apart(struct call *call, struct pack *out)
{
    call->reply_offset = pack_bytes(out).size;
    if (call->envelope.id_size > 0) {
        pack_response_head(out, &call->envelope);
        pack_nil(out);
    }
    call->result = pack_map(out);
}

void reply_begin(struct call *call)
{
    struct session *session = call->session;
    if (session->events.bytes > 0)
        event_queue_move(&session->events, &session->out, SIZE_MAX);
    reply_begin_apart(call,
                      call_wants_result(call) ? &session->out : &call->service->unwanted_result);
}

void reply_adopt(struct call *call, struct pack *reply)
{
    struct pack *out = call->result.pack;
    if (!call_wants_result(call))
        return;
    pack_truncate(out, call->reply_offset);
    if (call->reply_offset > 0)
        pack_raw(out, pack_bytes(reply));
    else
        pack_swap(out, reply);
}

// What a write taught goes out ahead of the write's own answer.
static void put_own_events_first(struct call *call)
{
    struct pack *out = &call->session->out;
    struct pack *events = &call->service->own_events;
    if (call->result.pack == out) {
        struct text all = pack_bytes(out);
        pack_raw(events,
                 (struct text){all.data + call->reply_offset, all.size - call->reply_offset});
        pack_truncate(out, call->reply_offset);
    }
    pack_raw(out, pack_bytes(events));
    pack_close(events);
}

static void count(const struct call *call, enum outcome outcome)
{
    struct metrics *metrics = &call->service->metrics;
    // A refusal is submitted too, to use up its `seq`.
    metrics->events += call->submitted && outcome != OUTCOME_REFUSED;
    if (outcome != OUTCOME_ANSWERED && outcome != OUTCOME_REFUSED)
        return;
    metrics->calls[call->envelope.method->id]++;
    if (outcome == OUTCOME_REFUSED)
        metrics->errors[call->error->code]++;
    if (call->args) // a job times itself
        metrics_time_query(metrics, call->envelope.method, call->session->began_ns);
}

void reply_end(struct call *call, enum outcome outcome, struct text method)
{
    count(call, outcome);
    if (call->session->preparation && call->args && outcome != OUTCOME_WAIT) {
        offload_release(call->session->preparation);
        call->session->preparation = NULL;
    }
    bool is_request = call->envelope.id_size > 0;
    if (outcome != OUTCOME_ANSWERED || !is_request)
        pack_truncate(call->result.pack, call->reply_offset);
    if (pack_bytes(&call->service->own_events).size > 0)
        put_own_events_first(call);
    if (outcome != OUTCOME_REFUSED)
        return;
    struct pack *out = &call->session->out;
    if (is_request) {
        pack_response_head(out, &call->envelope);
        pack_error(out, call->error);
        pack_nil(out);
        return;
    }
    struct pack_map map = notification_of_error(out, call->error);
    pack_text(pack_key(&map, "method"), text_cut(method, 80));
    if (call->args && call->args->given[ARG_seq])
        pack_int(pack_key(&map, "seq"), call->args->value[ARG_seq].integer);
}
