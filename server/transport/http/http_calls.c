#include "server/transport/http/http_calls.h"

#include "server/methods/dispatch.h"
#include "server/methods/intake.h"
#include "server/service/reply.h"
#include "server/transport/http/json_text.h"

void http_calls_open(struct http_calls *calls, struct service *service, enum role role,
                     const char *method)
{
    *calls = (struct http_calls){service, .is_batch = strcmp(method, HTTP_CALLS_BATCH) == 0};
    snprintf(calls->method, sizeof calls->method, "%s", method);
    session_open(service, &calls->session);
    calls->session.role = role;
    pack_init(&calls->calls);
}

void http_calls_close(struct http_calls *calls)
{
    session_close(calls->service, &calls->session);
    pack_close(&calls->calls);
    buffer_close(&calls->input);
    buffer_close(&calls->learned);
    buffer_close(&calls->unsubscribed);
    buffer_close(&calls->output);
}

size_t http_calls_bytes(const struct http_calls *calls)
{
    return calls->input.size + pack_bytes(&calls->calls).size + calls->session.out.buffer.alloc +
           calls->learned.capacity + calls->output.capacity;
}

static void add_text(struct buffer *out, const char *text)
{
    buffer_add(out, text_of(text));
}

void http_calls_refuse(struct http_calls *calls, const struct rpc_error *error)
{
    calls->service->metrics.errors[error->code]++;
    json_text_add_refusal(&calls->output, error);
    calls->code = error->code;
    calls->done = true;
    buffer_close(&calls->input);
    pack_close(&calls->calls);
}

static void read_body(struct http_calls *calls)
{
    struct body *body = &calls->body;
    if (!body->text.data)
        *body = body_over(buffer_text(&calls->input));
    struct rpc_error error;
    if (!(calls->is_batch ? body_read_item(body, &calls->calls, &error)
                          : body_read_args(body, text_of(calls->method), &calls->calls, &error)))
        http_calls_refuse(calls, &error);
    else if (body->is_read && calls->is_batch)
        add_text(&calls->output, "[");
    if (body->is_read)
        buffer_close(&calls->input);
}

static enum rpc_code code_of(struct text error)
{
    struct cursor cursor = cursor_over(cursor_lookup(error, "code"));
    struct token name = cursor_take(&cursor);
    enum rpc_code code = RPC_OK + 1;
    while (code + 1 < RPC_CODE_COUNT && !text_is(token_text(&name), rpc_code_name(code)))
        code++;
    return code;
}

static void attach(struct buffer *out, const char *before, struct buffer *json, const char *after)
{
    if (json->size == 0)
        return;
    add_text(out, before);
    buffer_add(out, buffer_text(json));
    add_text(out, after);
    buffer_close(json);
}

static void add_answer(struct http_calls *calls, const struct message *answer)
{
    struct buffer *out = &calls->output;
    struct cursor error = cursor_over(answer->error);
    bool refused = cursor_take(&error).kind != TOKEN_NIL;
    if (!calls->is_batch && !refused) {
        json_text_add(out, answer->body);
        return;
    }
    if (!calls->is_batch)
        calls->code = code_of(answer->error);
    if (calls->answer_count++ > 0)
        add_text(out, ",");
    add_text(out, refused ? "{\"error\":" : "{\"result\":");
    json_text_add(out, refused ? answer->error : answer->body);
    attach(out, ",\"learned\":[", &calls->learned, "]");
    attach(out, ",\"unsubscribed\":", &calls->unsubscribed, "");
    add_text(out, "}");
}

// Every call is a request, so an `error` notification can only be the end of the subscriptions.
static void keep_notification(struct http_calls *calls, const struct message *notification)
{
    bool is_event = text_is(notification->method, "learned");
    struct buffer *kept = is_event ? &calls->learned : &calls->unsubscribed;
    struct cursor params = cursor_over(notification->body);
    cursor_take(&params);
    if (is_event && kept->size > 0)
        add_text(kept, ",");
    if (is_event || kept->size == 0)
        json_text_add(kept, cursor_skip(&params));
}

static void collect_answer(struct http_calls *calls)
{
    struct cursor cursor = cursor_over(pack_bytes(&calls->session.out));
    for (struct message message; cursor.at < cursor.end;) {
        frame_open(cursor_skip(&cursor), &message);
        (message.kind == MESSAGE_RESPONSE ? add_answer : keep_notification)(calls, &message);
    }
    pack_truncate(&calls->session.out, 0);
    calls->is_owed = false;
}

// False if the service cannot take it yet.
static bool make_call(struct http_calls *calls, int64_t now_ns)
{
    struct cursor start = cursor_over(pack_bytes(&calls->calls));
    struct cursor cursor = {start.at + calls->next_call, start.end};
    struct token method = cursor_take(&cursor);
    struct message message = {MESSAGE_REQUEST, .id = {"\x01", 1}, .method = token_text(&method)};
    message.body = cursor_skip(&cursor);
    if (service_take(calls->service, &calls->session, &message, now_ns) == INTAKE_LATER)
        return false;
    calls->next_call = cursor_since(start, cursor).size;
    calls->is_owed = true;
    return true;
}

static void finish(struct http_calls *calls)
{
    add_text(&calls->output, calls->is_batch ? "]\n" : "\n");
    calls->done = true;
    subscriptions_end(&calls->service->subscriptions, &calls->session, NULL);
    pack_close(&calls->session.out);
    pack_close(&calls->calls);
}

enum http_calls_stop http_calls_run(struct http_calls *calls, size_t max_output, bool *headway)
{
    *headway = false;
    int64_t now = metrics_now();
    for (int64_t deadline = now + TURN_NS; !calls->done && now <= deadline; now = metrics_now()) {
        if (calls->session.job_count > 0)
            return HTTP_CALLS_WORKING;
        if (calls->output.size >= max_output)
            break;
        if (!calls->body.is_read)
            read_body(calls);
        else if (calls->is_owed) // till then notifications stay in the session, which caps them
            collect_answer(calls);
        else if (calls->next_call == pack_bytes(&calls->calls).size)
            finish(calls);
        else if (!make_call(calls, now))
            return HTTP_CALLS_WAITING;
        *headway = true;
    }
    return HTTP_CALLS_PAUSED;
}
