#include "server/http/exchange.h"

#include "server/http/errand.h"
#include "server/http/respond.h"
#include "server/service/intake.h"

#define STREAM_BLOCK_BYTES ((size_t)32 << 10)
#define TOO_LARGE_FORMAT "the body is over the %zu bytes that %s allows"

struct exchange {
    struct guest guest;
    struct link *link;
    struct errand errand;
    struct size_limit limit;
    size_t uploaded;
    bool is_whole; // the body has come
    size_t sent;   // of the errand's output, when that is streamed
};

static bool has_output(const struct exchange *exchange)
{
    return exchange->errand.done || exchange->errand.output.size >= MAX_UNSENT_BYTES;
}

static void limit_hoarding(struct exchange *exchange)
{
    bool large = exchange->uploaded > exchange->link->http->server->max_message;
    if (!exchange->link->closing)
        guest_hold(&exchange->guest, errand_bytes(&exchange->errand), large);
}

static bool take_turn(struct guest *guest)
{
    struct exchange *exchange = CONTAINER_OF(guest, struct exchange, guest);
    if (exchange->link->closing) {
        guest_dequeue(guest);
        return false;
    }
    bool headway;
    enum errand_stop stop = errand_run(&exchange->errand, MAX_UNSENT_BYTES, &headway);
    if (headway || stop != ERRAND_WAITING)
        guest_dequeue(guest);
    if (has_output(exchange))
        link_resume(exchange->link);
    else if (stop != ERRAND_WORKING)
        guest_enqueue(guest);
    limit_hoarding(exchange);
    return headway;
}

// libmicrohttpd can reply only before a body or after it, so the rest is thrown away, briefly.
static void refuse_upload(struct exchange *exchange, const struct rpc_error *error)
{
    errand_refuse(&exchange->errand, error);
    link_set_deadline(exchange->link, LINGER_MS);
}

static void evict(struct guest *guest)
{
    struct exchange *exchange = CONTAINER_OF(guest, struct exchange, guest);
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
    guest_enqueue(&CONTAINER_OF(session, struct exchange, errand.session)->guest);
}

void exchange_begin(struct link *link, const char *method, enum role role)
{
    static const struct guest_type type = {take_turn, evict};
    struct server *server = link->http->server;
    struct size_limit limit =
        intake_limit(server->service, role, span_of(method), server->max_message);
    if (link_body_size(link) > limit.bytes) {
        refuse(link, status_of(RPC_TOO_LARGE), RPC_TOO_LARGE, TOO_LARGE_FORMAT, limit.bytes,
               limit.flag);
        return;
    }
    struct exchange *exchange = link->exchange = heap_zeroed(NULL, sizeof *exchange);
    exchange->guest = (struct guest){&type, &server->guests};
    exchange->link = link;
    exchange->limit = limit;
    errand_open(&exchange->errand, server->service, role, method);
    exchange->errand.session.on_progress = on_session_progress;
    link->http->exchange_count++;
}

void exchange_upload(struct exchange *exchange, struct text piece)
{
    if (exchange->errand.done)
        return;
    exchange->uploaded += piece.size;
    if (exchange->uploaded <= exchange->limit.bytes) {
        buffer_add(&exchange->errand.input, piece);
    } else {
        struct rpc_error error;
        rpc_fail(&error, RPC_TOO_LARGE, NULL, TOO_LARGE_FORMAT, exchange->limit.bytes,
                 exchange->limit.flag);
        refuse_upload(exchange, &error);
    }
    limit_hoarding(exchange);
}

static ssize_t stream_output(void *context, uint64_t position, char *block, size_t room)
{
    (void)position;
    struct link *link = context;
    if (link->closing)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    struct exchange *exchange = link->exchange;
    struct buffer *output = &exchange->errand.output;
    size_t size = output->size - exchange->sent < room ? output->size - exchange->sent : room;
    if (size > 0) {
        memcpy(block, output->data + exchange->sent, size);
        exchange->sent += size;
        return (ssize_t)size;
    }
    if (exchange->errand.done)
        return MHD_CONTENT_READER_END_OF_STREAM;
    buffer_close(output);
    exchange->sent = 0;
    link_suspend(link);
    guest_enqueue(&exchange->guest);
    return 0;
}

void exchange_proceed(struct exchange *exchange)
{
    struct link *link = exchange->link;
    struct errand *errand = &exchange->errand;
    exchange->is_whole = true;
    take_turn(&exchange->guest);
    if (!has_output(exchange)) {
        link_suspend(link);
        return;
    }
    respond(link, status_of(errand->code), JSON_TYPE,
            errand->done ? MHD_create_response_from_buffer(errand->output.size, errand->output.data,
                                                           MHD_RESPMEM_PERSISTENT)
                         : MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES,
                                                             stream_output, link, NULL));
}

void exchange_end(struct exchange *exchange)
{
    exchange->link->exchange = NULL;
    exchange->link->http->exchange_count--;
    guest_leave(&exchange->guest);
    errand_close(&exchange->errand);
    heap_free(NULL, exchange);
}
