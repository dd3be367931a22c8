#include "server/transport/http/link.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static bool start_poll(struct link *link, uv_poll_t *poll, int events, uv_poll_cb callback)
{
    if (uv_poll_init(&link->http->server->loop, poll, link->socket) != 0)
        return false;
    poll->data = link;
    link->handle_count++;
    uv_poll_start(poll, events, callback);
    return true;
}

static void on_poll_closed(uv_handle_t *poll)
{
    struct link *link = poll->data;
    if (--link->handle_count == 0)
        heap_free(NULL, link);
}

static void on_input_ended(uv_poll_t *watch, int status, int events)
{
    (void)status, (void)events;
    ((struct link *)watch->data)->input_ended = true;
    uv_poll_stop(watch);
}

struct link *link_open(struct http *http, struct MHD_Connection *connection)
{
    struct server *server = http->server;
    struct link *link = heap_zeroed(NULL, sizeof *link);
    link->http = http;
    link->connection = connection;
    link->socket =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    link->opened_ms = uv_now(&server->loop);
    link->admitted = server_admit(server);
    TAILQ_INSERT_TAIL(&http->links, link, in_http);
    if (!link->admitted)
        link_set_deadline(link, LINGER_MS);
    if ((!link->admitted && !server_has_room_to_refuse(server)) ||
        !start_poll(link, &link->watch, UV_DISCONNECT, on_input_ended))
        link_hang_up(link);
    return link;
}

static void release(struct link *link)
{
    TAILQ_REMOVE(&link->http->links, link, in_http);
    server_release(link->http->server, link->admitted);
}

static void end_linger(struct link *link)
{
    release(link);
    uv_close((uv_handle_t *)&link->linger, on_poll_closed);
    close(link->socket);
}

static void on_unwanted_input(uv_poll_t *linger, int status, int events)
{
    (void)events;
    struct link *link = linger->data;
    struct server *server = link->http->server;
    ssize_t size = recv(link->socket, server->read_area, sizeof server->read_area, MSG_DONTWAIT);
    if (status < 0 || size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
        end_linger(link);
}

// Many clients read nothing until they have sent everything, and a reset would hide the reply.
static bool begin_linger(struct link *link)
{
    link->socket = fcntl(link->socket, F_DUPFD_CLOEXEC, 0);
    if (link->socket < 0)
        return false;
    if (start_poll(link, &link->linger, UV_READABLE, on_unwanted_input))
        return true;
    close(link->socket);
    return false;
}

void link_closed(struct link *link)
{
    link->connection = NULL;
    if (link->handle_count > 0)
        uv_close((uv_handle_t *)&link->watch, on_poll_closed);
    if (!link->body_unread || link->closing || !begin_linger(link))
        release(link);
    if (link->handle_count == 0)
        heap_free(NULL, link);
}

const char *link_header(const struct link *link, const char *name)
{
    return MHD_lookup_connection_value(link->connection, MHD_HEADER_KIND, name);
}

uint64_t link_body_size(const struct link *link)
{
    const char *size = link_header(link, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return size ? strtoull(size, NULL, 10) : 0;
}

void link_suspend(struct link *link)
{
    if (link->closing)
        return;
    link->suspended = true;
    MHD_suspend_connection(link->connection);
}

void link_resume(struct link *link)
{
    if (!link->suspended)
        return;
    link->suspended = false;
    link->http->due = true;
    MHD_resume_connection(link->connection);
}

void link_set_deadline(struct link *link, uint64_t delay_ms)
{
    if (!link->deadline_ms)
        link->deadline_ms = uv_now(&link->http->server->loop) + delay_ms;
}

void link_leave_body_unread(struct link *link)
{
    link->body_unread = true;
    link_set_deadline(link, LINGER_MS);
}

void link_check(struct link *link)
{
    uint64_t now = uv_now(&link->http->server->loop);
    if ((link->deadline_ms && now >= link->deadline_ms) ||
        (!link->trusted && now - link->opened_ms >= STRANGER_MS))
        link_hang_up(link);
    // libmicrohttpd waits for edges, and misses an end that came with the last bytes. This is one.
    else if (link->input_ended)
        shutdown(link->socket, SHUT_RD);
}

void link_hang_up(struct link *link)
{
    if (!link->connection) {
        end_linger(link);
        return;
    }
    link->closing = true;
    shutdown(link->socket, SHUT_RDWR); // which libmicrohttpd takes for the client's leaving
    link->http->due = true;
    link_resume(link);
}
