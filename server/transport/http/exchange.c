#include "server/transport/http/exchange.h"

#include "server/methods/intake.h"
#include "server/transport/http/http_calls.h"
#include "server/transport/http/respond.h"

#define STREAM_BLOCK_BYTES ((size_t)32 << 10)
#define TOO_LARGE_FORMAT "the body is over the %zu bytes that %s allows"

struct exchange {
    struct scheduled_client client;
    struct link *link;
    struct http_calls calls;
    struct size_limit limit;
    size_t uploaded;
    bool is_whole; // the body has come
    size_t sent;   // of the calls' output, when that is streamed
};

static bool has_output(const struct exchange *exchange)
{
    return exchange->calls.done || exchange->calls.answers.output.size >= MAX_UNSENT_BYTES;
}

static void charge_buffers(struct exchange *exchange)
{
    bool large = exchange->uploaded > exchange->link->http->server->max_message;
    if (!exchange->link->closing)
        client_hold(&exchange->client, http_calls_bytes(&exchange->calls), large);
}

static bool take_turn(struct scheduled_client *client)
{
    struct exchange *exchange = CONTAINER_OF(client, struct exchange, client);
    if (exchange->link->closing) {
        client_dequeue(client);
        return false;
    }
    bool headway;
    enum http_calls_stop stop = http_calls_run(&exchange->calls, MAX_UNSENT_BYTES, &headway);
    if (headway || stop != HTTP_CALLS_WAITING)
        client_dequeue(client);
    if (has_output(exchange))
        link_resume(exchange->link);
    else if (stop != HTTP_CALLS_WORKING)
        client_enqueue(client);
    charge_buffers(exchange);
    return headway;
}

// libmicrohttpd can reply only before a body or after it, so the rest is thrown away, briefly.
static void refuse_upload(struct exchange *exchange, const struct rpc_error *error)
{
    http_calls_refuse(&exchange->calls, error);
    link_set_deadline(exchange->link, LINGER_MS);
}

static void evict(struct scheduled_client *client)
{
    struct exchange *exchange = CONTAINER_OF(client, struct exchange, client);
    if (exchange->is_whole) {
        link_hang_up(exchange->link);
        return;
    }
    struct rpc_error error;
    rpc_fail(&error, RPC_OVERLOADED, NULL, EVICTION_MESSAGE);
    refuse_upload(exchange, &error);
}

static void on_session_progress(struct session *session)
{
    client_enqueue(&CONTAINER_OF(session, struct exchange, calls.session)->client);
}

void exchange_begin(struct link *link, const char *method, enum role role)
{
    static const struct client_type type = {take_turn, evict};
    struct server *server = link->http->server;
    struct size_limit limit =
        intake_limit(server->service, role, text_of(method), server->max_message);
    if (link_body_size(link) > limit.bytes) {
        refuse(link, status_of(RPC_TOO_LARGE), RPC_TOO_LARGE, TOO_LARGE_FORMAT, limit.bytes,
               limit.flag);
        return;
    }
    struct exchange *exchange = link->exchange = heap_zeroed(NULL, sizeof *exchange);
    exchange->client = (struct scheduled_client){&type, &server->schedule};
    exchange->link = link;
    exchange->limit = limit;
    http_calls_open(&exchange->calls, server->service, role, method);
    exchange->calls.session.on_progress = on_session_progress;
    link->http->exchange_count++;
}

void exchange_upload(struct exchange *exchange, struct text piece)
{
    if (exchange->calls.done)
        return;
    exchange->uploaded += piece.size;
    if (exchange->uploaded <= exchange->limit.bytes) {
        buffer_add(&exchange->calls.input, piece);
    } else {
        struct rpc_error error;
        rpc_fail(&error, RPC_TOO_LARGE, NULL, TOO_LARGE_FORMAT, exchange->limit.bytes,
                 exchange->limit.flag);
        refuse_upload(exchange, &error);
    }
    charge_buffers(exchange);
}

static ssize_t stream_output(void *context, uint64_t position, char *block, size_t room)
{
    (void)position;
    struct link *link = context;
    if (link->closing)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    struct exchange *exchange = link->exchange;
    struct buffer *output = &exchange->calls.answers.output;
    size_t size = output->size - exchange->sent < room ? output->size - exchange->sent : room;
    if (size > 0) {
        memcpy(block, output->data + exchange->sent, size);
        exchange->sent += size;
        return (ssize_t)size;
    }
    if (exchange->calls.done)
        return MHD_CONTENT_READER_END_OF_STREAM;
    buffer_close(output);
    exchange->sent = 0;
    link_suspend(link);
    client_enqueue(&exchange->client);
    return 0;
}

void exchange_proceed(struct exchange *exchange)
{
    struct link *link = exchange->link;
    struct http_calls *calls = &exchange->calls;
    exchange->is_whole = true;
    take_turn(&exchange->client);
    if (!has_output(exchange)) {
        link_suspend(link);
        return;
    }
    respond(link, status_of(calls->answers.code), JSON_TYPE,
            calls->done ? MHD_create_response_from_buffer(calls->answers.output.size,
                                                          calls->answers.output.data,
                                                          MHD_RESPMEM_PERSISTENT)
                        : MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES,
                                                            stream_output, link, NULL));
}

void exchange_end(struct exchange *exchange)
{
    exchange->link->exchange = NULL;
    exchange->link->http->exchange_count--;
    client_leave(&exchange->client);
    http_calls_close(&exchange->calls);
    heap_free(NULL, exchange);
}
