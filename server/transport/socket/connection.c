#include "server/transport/socket/connection.h"

#include "server/methods/intake.h"
#include "server/service/job.h"
#include "server/service/reply.h"
#include "server/transport/listener.h"

#include <sys/socket.h>

#define KEPT_OUTPUT_BYTES ((size_t)16 << 10)
#define EVENT_BYTES_A_WRITE ((size_t)60 << 10)

struct connection {
    union socket_handle socket;
    struct server *server;
    struct session session;
    struct scheduled_client client;
    TAILQ_ENTRY(connection) in_server;

    struct buffer input; // read and not yet served, from `input_offset` on
    size_t input_offset;
    struct frame_scanner scanner;

    uv_write_t write;
    char *sending; // what the socket would not take at once
    size_t sending_size;

    uint64_t opened_ms, deadline_ms; // 0 for no deadline
    bool admitted;                   // within the cap
    bool reading;
    bool unserved;    // `input` may hold whole messages
    bool gives_way;   // to the subscribers that it has just given events, so as not to outrun them
    bool input_ended; // the client has closed its side
    bool deaf;        // it cannot be written to; what it has already sent is still served
    bool dismissed;   // it has had its last error, and further input is thrown away
};

static void enqueue(struct connection *connection)
{
    if (!uv_is_closing(&connection->socket.handle))
        client_enqueue(&connection->client);
}

static void on_closed(uv_handle_t *handle)
{
    heap_free(NULL, handle->data);
}

static void close_now(struct connection *connection)
{
    struct server *server = connection->server;
    client_leave(&connection->client);
    TAILQ_REMOVE(&server->connections, connection, in_server);
    server_release(server, connection->admitted);
    session_close(server->service, &connection->session);
    buffer_close(&connection->input);
    uv_close(&connection->socket.handle, on_closed);
}

static void set_deadline(struct connection *connection, uint64_t delay_ms)
{
    if (!connection->deadline_ms)
        connection->deadline_ms = uv_now(&connection->server->loop) + delay_ms;
}

static void dismiss(struct connection *connection)
{
    connection->dismissed = true;
    connection->unserved = false;
    connection->input_offset = 0;
    buffer_close(&connection->input);
    set_deadline(connection, LINGER_MS);
    enqueue(connection);
}

static void dismiss_with(struct connection *connection, enum rpc_code code, const char *message)
{
    struct rpc_error error;
    rpc_fail(&error, code, NULL, "%s", message);
    struct service *service = connection->server->service;
    service->metrics.errors[code]++;
    struct pack_map report = notification_of_error(&connection->session.out, &error);
    // So that `hearsayd --health` can judge a daemon that has no room for it.
    if (code == RPC_OVERLOADED)
        pack_string(pack_key(&report, "state"), service_state_name(service_state_of(service)));
    dismiss(connection);
}

static void on_written(uv_write_t *write, int status)
{
    struct connection *connection = write->handle->data;
    free(connection->sending);
    connection->sending = NULL;
    connection->sending_size = 0;
    connection->deaf |= status < 0;
    enqueue(connection);
}

static void write_out(struct connection *connection)
{
    struct pack *out = &connection->session.out;
    uv_buf_t bytes = uv_buf_init(out->buffer.data, (unsigned)out->buffer.size);
    int sent = connection->deaf ? UV_EPIPE : uv_try_write(&connection->socket.stream, &bytes, 1);
    if (sent == UV_EAGAIN)
        sent = 0;
    if (sent >= 0 && (size_t)sent < bytes.len) {
        uv_buf_t rest = uv_buf_init(bytes.base + sent, (unsigned)(bytes.len - (size_t)sent));
        sent = uv_write(&connection->write, &connection->socket.stream, &rest, 1, on_written);
        if (sent == 0) {
            connection->sending_size = bytes.len;
            connection->sending = msgpack_sbuffer_release(&out->buffer);
        }
    }
    connection->deaf |= sent < 0;
    pack_truncate(out, 0);
}

// Events are copied only as the socket takes them, so a crowd of subscribers holds little.
static void flush(struct connection *connection)
{
    struct pack *out = &connection->session.out;
    while (!connection->sending && session_unsent_bytes(&connection->session) > 0) {
        event_queue_move(&connection->session.events, out, EVENT_BYTES_A_WRITE);
        write_out(connection);
    }
    if (out->buffer.size == 0 && out->buffer.alloc > KEPT_OUTPUT_BYTES)
        pack_close(out);
}

static bool is_clogged(const struct connection *connection)
{
    return connection->sending && !connection->dismissed &&
           connection->sending_size + session_unsent_bytes(&connection->session) >=
               MAX_UNSENT_BYTES;
}

static void evict(struct scheduled_client *client)
{
    struct connection *connection = CONTAINER_OF(client, struct connection, client);
    if (connection->sending) // it is not reading, so there is no telling it
        close_now(connection);
    else if (!connection->dismissed)
        dismiss_with(connection, RPC_OVERLOADED, EVICTION_MESSAGE);
}

// Half-sent messages and unread answers are each bounded, but many connections can have them.
static void charge_buffers(struct connection *connection)
{
    const struct buffer *input = &connection->input;
    bool large = input->size > connection->server->max_message + 2 * SERVER_READ_BYTES;
    size_t output = connection->session.out.buffer.alloc + connection->sending_size +
                    event_queue_cost(&connection->session.events);
    // The spare half of a large buffer is never touched, so it takes no memory.
    client_hold(&connection->client, (large ? input->size : input->capacity) + output, large);
}

static struct text unread_input(const struct connection *connection)
{
    return (struct text){buffer_text(&connection->input).data + connection->input_offset,
                         connection->input.size - connection->input_offset};
}

// Returns whether anything was served.
static bool serve(struct connection *connection, struct text *input)
{
    struct server *server = connection->server;
    size_t before = input->size;
    uint64_t queued = server->service->subscriptions.queued_count;
    enum intake_stop stop = intake_serve(server->service, &connection->session,
                                         &connection->scanner, server->max_message, input);
    connection->unserved = stop != STOP_NEEDS_INPUT;
    connection->gives_way = server->service->subscriptions.queued_count != queued;
    if (stop == STOP_BROKEN) {
        input->size = 0;
        dismiss(connection);
    }
    return input->size != before || stop == STOP_TURN_OVER;
}

static void keep_input(struct connection *connection, struct text rest)
{
    struct buffer kept = {0};
    if (rest.size > 0)
        kept = (struct buffer){heap_resize(NULL, NULL, rest.size), 0, rest.size};
    buffer_add(&kept, (struct text){rest.data, rest.size});
    buffer_close(&connection->input);
    connection->input = kept;
    connection->input_offset = 0;
}

static bool serve_kept_input(struct connection *connection)
{
    struct text input = unread_input(connection);
    bool headway = serve(connection, &input);
    if (connection->dismissed || !headway)
        return headway;
    if (connection->unserved)
        connection->input_offset = connection->input.size - input.size;
    else
        keep_input(connection, input);
    return true;
}

static void on_alloc(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    struct server *server = handle->loop->data;
    *buffer = uv_buf_init(server->read_area + SERVER_READ_BYTES, SERVER_READ_BYTES);
}

static void take_bytes(struct connection *connection, char *bytes, size_t size)
{
    struct text earlier = unread_input(connection);
    if (earlier.size > SERVER_READ_BYTES) {
        buffer_add(&connection->input, (struct text){bytes, size});
        serve_kept_input(connection);
        return;
    }
    memcpy(bytes - earlier.size, earlier.data, earlier.size);
    struct text input = {bytes - earlier.size, earlier.size + size};
    serve(connection, &input);
    keep_input(connection, input);
}

static void settle(struct connection *connection, bool had_full_turn);

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    struct connection *connection = stream->data;
    connection->input_ended |= size < 0;
    if (size > 0 && !connection->dismissed)
        take_bytes(connection, buffer->base, (size_t)size);
    // After a full read libuv would read again at once, ahead of every other connection.
    settle(connection, size == (ssize_t)SERVER_READ_BYTES);
}

static void set_reading(struct connection *connection, bool wanted)
{
    if (wanted && !connection->reading)
        connection->input_ended |= uv_read_start(&connection->socket.stream, on_alloc, on_read) < 0;
    if (!wanted && connection->reading)
        uv_read_stop(&connection->socket.stream);
    connection->reading = wanted;
}

static void shut_down(struct connection *connection, int side)
{
    uv_os_fd_t descriptor;
    if (uv_fileno(&connection->socket.handle, &descriptor) == 0)
        shutdown(descriptor, side);
}

// Sends what it can, and works out what the connection is waiting for now.
static void settle(struct connection *connection, bool had_full_turn)
{
    had_full_turn |= connection->gives_way;
    connection->gives_way = false;
    flush(connection);
    if (connection->deaf && connection->session.blocked)
        job_cancel_query(connection->server->service, &connection->session);
    bool clogged = is_clogged(connection);
    set_reading(connection,
                !connection->input_ended && !connection->unserved && !clogged && !had_full_turn);
    bool owes_nothing =
        !connection->unserved && !connection->sending && connection->session.job_count == 0;
    if (owes_nothing && connection->input_ended) {
        close_now(connection);
        return;
    }
    if (owes_nothing && connection->dismissed)
        shut_down(connection, SHUT_WR);
    if (!clogged && (connection->unserved || had_full_turn))
        enqueue(connection);
    charge_buffers(connection);
}

static bool take_turn(struct scheduled_client *client)
{
    struct connection *connection = CONTAINER_OF(client, struct connection, client);
    flush(connection);
    bool wants_turn = connection->unserved && !is_clogged(connection);
    bool served = wants_turn && serve_kept_input(connection);
    if (served || !wants_turn)
        client_dequeue(client);
    settle(connection, false);
    return served;
}

static void on_session_progress(struct session *session)
{
    enqueue(CONTAINER_OF(session, struct connection, session));
}

void connection_accept(struct server *server, uv_stream_t *listener)
{
    static const struct client_type type = {take_turn, evict};
    struct connection *connection = heap_zeroed(NULL, sizeof *connection);
    connection->client = (struct scheduled_client){&type, &server->schedule};
    connection->server = server;
    connection->opened_ms = uv_now(&server->loop);
    session_open(server->service, &connection->session);
    connection->session.on_progress = on_session_progress;
    TAILQ_INSERT_TAIL(&server->connections, connection, in_server);
    connection->admitted = server_admit(server);
    bool accepted = listener_accept(listener, &connection->socket);
    connection->socket.handle.data = connection;
    if (!accepted) {
        close_now(connection);
        return;
    }
    if (!connection->admitted)
        dismiss_with(connection, RPC_OVERLOADED, CROWDED_MESSAGE);
    connection->input_ended = !connection->admitted && !server_has_room_to_refuse(server);
    settle(connection, false);
}

void connections_enforce_deadlines(struct server *server)
{
    uint64_t now = uv_now(&server->loop);
    for (struct connection *connection = TAILQ_FIRST(&server->connections), *next; connection;
         connection = next) {
        next = TAILQ_NEXT(connection, in_server);
        if (connection->deadline_ms && now >= connection->deadline_ms)
            close_now(connection);
        else if (connection->session.role == ROLE_STRANGER && !connection->dismissed &&
                 now - connection->opened_ms >= STRANGER_MS)
            dismiss_with(connection, RPC_UNAUTHORIZED,
                         "no `hello` with a token came within 10 seconds");
    }
}

void connections_send_heartbeats(struct server *server)
{
    struct connection *connection;
    TAILQ_FOREACH (connection, &server->connections, in_server) {
        bool is_waiting = connection->unserved || connection->session.blocked;
        if (!connection->session.wants_heartbeat || !is_waiting || connection->sending)
            continue;
        notification_begin(&connection->session.out, "working");
        pack_map(&connection->session.out);
        enqueue(connection);
    }
}

void connections_wind_down(struct server *server)
{
    struct connection *connection;
    TAILQ_FOREACH (connection, &server->connections, in_server) {
        shut_down(connection, SHUT_RD); // reads give what has arrived, and then the end
        set_deadline(connection, LINGER_MS);
    }
}
