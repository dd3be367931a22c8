#include "server/http/errand.h"

#include "server/http/json_text.h"
#include "server/service/intake.h"
#include "server/service/reply.h"

void errand_open(struct errand *errand, struct service *service, enum role role, const char *method)
{
    *errand = (struct errand){service, .is_batch = strcmp(method, ERRAND_BATCH) == 0};
    snprintf(errand->method, sizeof errand->method, "%s", method);
    session_open(service, &errand->session);
    errand->session.role = role;
    pack_init(&errand->calls);
}

void errand_close(struct errand *errand)
{
    session_close(errand->service, &errand->session);
    pack_close(&errand->calls);
    buffer_close(&errand->input);
    buffer_close(&errand->learned);
    buffer_close(&errand->unsubscribed);
    buffer_close(&errand->output);
}

size_t errand_bytes(const struct errand *errand)
{
    return errand->input.size + pack_bytes(&errand->calls).size + errand->session.out.buffer.alloc +
           errand->learned.capacity + errand->output.capacity;
}

static void add_text(struct buffer *out, const char *text)
{
    buffer_add(out, text_of(text));
}

void errand_refuse(struct errand *errand, const struct rpc_error *error)
{
    errand->service->metrics.errors[error->code]++;
    json_text_add_refusal(&errand->output, error);
    errand->code = error->code;
    errand->done = true;
    buffer_close(&errand->input);
    pack_close(&errand->calls);
}

static void read_body(struct errand *errand)
{
    struct body *body = &errand->body;
    if (!body->text.data)
        *body = body_over(span_from(buffer_text(&errand->input)));
    struct rpc_error error;
    if (!(errand->is_batch ? body_read_item(body, &errand->calls, &error)
                           : body_read_args(body, span_of(errand->method), &errand->calls, &error)))
        errand_refuse(errand, &error);
    else if (body->is_read && errand->is_batch)
        add_text(&errand->output, "[");
    if (body->is_read)
        buffer_close(&errand->input);
}

static enum rpc_code code_of(struct span error)
{
    struct cursor cursor = cursor_over(cursor_lookup(error, "code"));
    struct token name = cursor_take(&cursor);
    enum rpc_code code = RPC_OK + 1;
    while (code + 1 < RPC_CODE_COUNT && !span_is(token_span(&name), rpc_code_name(code)))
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

static void add_answer(struct errand *errand, const struct message *answer)
{
    struct buffer *out = &errand->output;
    struct cursor error = cursor_over(answer->error);
    bool refused = cursor_take(&error).kind != TOKEN_NIL;
    if (!errand->is_batch && !refused) {
        json_text_add(out, answer->body);
        return;
    }
    if (!errand->is_batch)
        errand->code = code_of(answer->error);
    if (errand->answer_count++ > 0)
        add_text(out, ",");
    add_text(out, refused ? "{\"error\":" : "{\"result\":");
    json_text_add(out, refused ? answer->error : answer->body);
    attach(out, ",\"learned\":[", &errand->learned, "]");
    attach(out, ",\"unsubscribed\":", &errand->unsubscribed, "");
    add_text(out, "}");
}

// Every call is a request, so an `error` notification can only be the end of the subscriptions.
static void keep_notification(struct errand *errand, const struct message *notification)
{
    bool is_lesson = span_is(notification->method, "learned");
    struct buffer *kept = is_lesson ? &errand->learned : &errand->unsubscribed;
    struct cursor params = cursor_over(notification->body);
    cursor_take(&params);
    if (is_lesson && kept->size > 0)
        add_text(kept, ",");
    if (is_lesson || kept->size == 0)
        json_text_add(kept, cursor_skip(&params));
}

static void collect_answer(struct errand *errand)
{
    struct cursor cursor = cursor_over(pack_bytes(&errand->session.out));
    for (struct message message; cursor.at < cursor.end;) {
        frame_open(cursor_skip(&cursor), &message);
        (message.kind == MESSAGE_RESPONSE ? add_answer : keep_notification)(errand, &message);
    }
    pack_truncate(&errand->session.out, 0);
    errand->is_owed = false;
}

// False if the service cannot take it yet.
static bool make_call(struct errand *errand, int64_t now_ns)
{
    struct cursor start = cursor_over(pack_bytes(&errand->calls));
    struct cursor cursor = {start.at + errand->next_call, start.end};
    struct token method = cursor_take(&cursor);
    struct message message = {MESSAGE_REQUEST, .id = {"\x01", 1}, .method = token_span(&method)};
    message.body = cursor_skip(&cursor);
    if (service_take(errand->service, &errand->session, &message, now_ns) == INTAKE_LATER)
        return false;
    errand->next_call = cursor_since(start, cursor).size;
    errand->is_owed = true;
    return true;
}

static void finish(struct errand *errand)
{
    add_text(&errand->output, errand->is_batch ? "]\n" : "\n");
    errand->done = true;
    subscriptions_end(&errand->service->subscriptions, &errand->session, NULL);
    pack_close(&errand->session.out);
    pack_close(&errand->calls);
}

enum errand_stop errand_run(struct errand *errand, size_t max_output, bool *headway)
{
    *headway = false;
    int64_t now = metrics_now();
    for (int64_t deadline = now + TURN_NS; !errand->done && now <= deadline; now = metrics_now()) {
        if (errand->session.job_count > 0)
            return ERRAND_WORKING;
        if (errand->output.size >= max_output)
            break;
        if (!errand->body.is_read)
            read_body(errand);
        else if (errand->is_owed) // till then notifications stay in the session, which caps them
            collect_answer(errand);
        else if (errand->next_call == pack_bytes(&errand->calls).size)
            finish(errand);
        else if (!make_call(errand, now))
            return ERRAND_WAITING;
        *headway = true;
    }
    return ERRAND_PAUSED;
}
