#include "server/transport/http/http_calls.h"

#include "server/methods/dispatch.h"
#include "server/methods/intake.h"
#include "server/service/job.h"
#include "server/service/reply.h"
#include "server/transport/http/json_text.h"

#define MSGPACK_UINT16 0xcd
#define SMALL_BYTES ((size_t)64 << 10)
#define MIDDLING_BYTES ((size_t)256 << 10)

void http_calls_open(struct http_calls *calls, struct service *service, enum role role,
                     const char *method)
{
    *calls = (struct http_calls){service, .is_batch = strcmp(method, HTTP_CALLS_BATCH) == 0};
    calls->answers.is_batch = calls->is_batch;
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
    answers_close(&calls->answers);
    offload_release(calls->conversion);
}

size_t http_calls_bytes(const struct http_calls *calls)
{
    if (calls->conversion)
        return calls->converted_bytes;
    return calls->input.size + pack_bytes(&calls->calls).size + calls->session.out.buffer.alloc +
           event_queue_cost(&calls->session.events) + calls->answers.learned.capacity +
           calls->answers.output.capacity;
}

void http_calls_refuse(struct http_calls *calls, const struct rpc_error *error)
{
    calls->service->metrics.errors[error->code]++;
    json_text_add_refusal(&calls->answers.output, error);
    calls->answers.code = error->code;
    calls->done = true;
    buffer_close(&calls->input);
    pack_close(&calls->calls);
}

static void end_reading(struct http_calls *calls)
{
    calls->body.is_read = true;
    buffer_close(&calls->input);
    if (calls->is_batch)
        buffer_add(&calls->answers.output, text_of("["));
}

// With no thread free, the loop converts what is of a middling size itself.
static bool is_for_a_thread(const struct http_calls *calls, size_t size)
{
    return size > (offloads_are_full(&calls->service->offloads) ? MIDDLING_BYTES : SMALL_BYTES);
}

// Each of these gives false if it must wait for a thread.
static bool begin_conversion(struct http_calls *calls)
{
    struct offloads *offloads = &calls->service->offloads;
    if (offloads_are_full(offloads))
        return false;
    calls->converted_bytes = http_calls_bytes(calls);
    calls->conversion =
        calls->body.is_read
            ? &answer_printing_new(&calls->session.out, &calls->answers)->offload
            : &body_parsing_new(calls->method, calls->is_batch, &calls->input)->offload;
    offload_start(offloads, calls->conversion);
    return true;
}

static bool end_conversion(struct http_calls *calls)
{
    if (offload_is_running(calls->conversion))
        return false;
    if (calls->body.is_read) {
        struct answer_printing *printing = (struct answer_printing *)calls->conversion;
        calls->answers = printing->answers;
        printing->answers = (struct answers){0};
        calls->owed = 0;
    } else {
        struct body_parsing *parsing = (struct body_parsing *)calls->conversion;
        pack_swap(&calls->calls, &parsing->calls);
        if (parsing->is_sound)
            end_reading(calls);
        else
            http_calls_refuse(calls, &parsing->error);
    }
    offload_release(calls->conversion);
    calls->conversion = NULL;
    return true;
}

static bool read_body(struct http_calls *calls)
{
    struct body *body = &calls->body;
    if (!body->text.data && is_for_a_thread(calls, calls->input.size))
        return begin_conversion(calls);
    if (!body->text.data)
        *body = body_over(buffer_text(&calls->input));
    struct rpc_error error;
    if (!(calls->is_batch ? body_read_item(body, &calls->calls, &error)
                          : body_read_args(body, text_of(calls->method), &calls->calls, &error)))
        http_calls_refuse(calls, &error);
    else if (body->is_read)
        end_reading(calls);
    return true;
}

static bool collect_answer(struct http_calls *calls)
{
    if (calls->owed > 1)
        answers_sort(&calls->session.out);
    struct text messages = pack_bytes(&calls->session.out);
    if (is_for_a_thread(calls, messages.size))
        return begin_conversion(calls);
    answers_add(&calls->answers, messages);
    pack_truncate(&calls->session.out, 0);
    calls->owed = 0;
    return true;
}

static struct cursor next_call_of(const struct http_calls *calls)
{
    struct cursor start = cursor_over(pack_bytes(&calls->calls));
    return (struct cursor){start.at + calls->next_call, start.end};
}

// Erasures share their passes over the world only if each is made before the last is answered.
static bool joins_erasures(const struct http_calls *calls)
{
    struct cursor cursor = next_call_of(calls);
    if (calls->session.small_job_count == 0 || calls->owed == SMALL_JOBS_A_SESSION ||
        cursor.at == cursor.end)
        return false;
    struct token method = cursor_take(&cursor);
    return text_is(token_text(&method), "erase");
}

// False if the service cannot take it yet.
static bool make_call(struct http_calls *calls, int64_t now_ns)
{
    struct cursor start = cursor_over(pack_bytes(&calls->calls));
    struct cursor cursor = next_call_of(calls);
    struct token method = cursor_take(&cursor);
    const uint8_t id[] = {MSGPACK_UINT16, (uint8_t)(calls->owed >> 8), (uint8_t)calls->owed};
    struct message message = {MESSAGE_REQUEST, .id = {(const char *)id, sizeof id},
                              .method = token_text(&method)};
    message.body = cursor_skip(&cursor);
    if (service_take(calls->service, &calls->session, &message, now_ns) == INTAKE_LATER)
        return false;
    calls->next_call = cursor_since(start, cursor).size;
    calls->owed++;
    return true;
}

static void finish(struct http_calls *calls)
{
    buffer_add(&calls->answers.output, text_of(calls->is_batch ? "]\n" : "\n"));
    calls->done = true;
    subscriptions_end(&calls->service->subscriptions, &calls->session, NULL);
    event_queue_close(&calls->session.events);
    pack_close(&calls->session.out);
    pack_close(&calls->calls);
}

// False if it must wait.
static bool take_step(struct http_calls *calls, int64_t now_ns)
{
    if (calls->conversion)
        return end_conversion(calls);
    if (!calls->body.is_read)
        return read_body(calls);
    if (calls->owed > 0 && !joins_erasures(calls))
        return collect_answer(calls);
    if (calls->next_call < pack_bytes(&calls->calls).size)
        return make_call(calls, now_ns);
    finish(calls);
    return true;
}

enum http_calls_stop http_calls_run(struct http_calls *calls, size_t max_output, bool *headway)
{
    *headway = false;
    const struct subscriptions *subscriptions = &calls->service->subscriptions;
    uint64_t queued = subscriptions->queued_count;
    int64_t now = metrics_now();
    for (int64_t deadline = now + TURN_NS; !calls->done && now <= deadline; now = metrics_now()) {
        if (calls->session.job_count > 0 && !joins_erasures(calls))
            return HTTP_CALLS_WORKING;
        // Subscribers go before its next call, so that it does not outrun them.
        if (calls->answers.output.size >= max_output || subscriptions->queued_count != queued)
            break;
        if (!take_step(calls, now))
            return HTTP_CALLS_WAITING;
        *headway = true;
    }
    return HTTP_CALLS_PAUSED;
}
