#include "server/transport/http/http.h"

#include "server/service/log.h"
#include "server/transport/http/exchange.h"
#include "server/transport/http/routes.h"

#include <fcntl.h>
#include <unistd.h>

// Longer than common proxies and clients keep an idle connection, so that they close it first.
#define IDLE_SECONDS 130

static struct link *link_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static bool has_body(const struct link *link)
{
    return link_body_size(link) > 0 || link_header(link, MHD_HTTP_HEADER_TRANSFER_ENCODING);
}

// Called with a request's headers, with each piece of its body, at its end, and after each resume.
// A reply to the first call closes the connection, so that is only given to save reading a body.
static enum MHD_Result on_request(void *unused, struct MHD_Connection *connection, const char *path,
                                  const char *verb, const char *version, const char *upload,
                                  size_t *upload_size, void **seen)
{
    (void)unused, (void)version;
    struct link *link = link_of(connection);
    bool is_first = !*seen;
    *seen = link;
    if (link->closing)
        return MHD_NO;
    if (!link->exchange && (!is_first || has_body(link))) {
        route(link, verb, path);
        if (is_first && !link->exchange)
            link_leave_body_unread(link);
    }
    if (link->exchange && *upload_size > 0)
        exchange_upload(link->exchange, (struct text){upload, *upload_size});
    else if (link->exchange && !is_first)
        exchange_proceed(link->exchange);
    *upload_size = 0;
    return link->closing ? MHD_NO : MHD_YES;
}

static void on_completed(void *unused, struct MHD_Connection *connection, void **seen,
                         enum MHD_RequestTerminationCode reason)
{
    (void)unused, (void)seen, (void)reason;
    struct link *link = link_of(connection);
    if (link->exchange)
        exchange_end(link->exchange);
}

static void on_link(void *http, struct MHD_Connection *connection, void **link,
                    enum MHD_ConnectionNotificationCode event)
{
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *link = link_open(http, connection);
    else
        link_closed(*link);
}

static void free_handle(uv_handle_t *handle)
{
    heap_free(NULL, handle);
}

// libuv accepts, as it does for the socket, and libmicrohttpd is given a copy of the descriptor.
static void on_connection(uv_stream_t *listener, int status)
{
    struct server *server = listener->loop->data;
    if (status != 0)
        return;
    union socket_handle *accepted = heap_zeroed(NULL, sizeof *accepted);
    uv_os_fd_t original;
    struct address peer = {.size = sizeof peer.socket};
    struct sockaddr *name = (struct sockaddr *)&peer.socket;
    if (listener_accept(listener, accepted) && uv_fileno(&accepted->handle, &original) == 0 &&
        getpeername(original, name, &peer.size) == 0) {
        int copy = fcntl(original, F_DUPFD_CLOEXEC, 0);
        if (copy >= 0)
            MHD_add_connection(server->http->daemon, copy, name, peer.size);
        server->http->due = true;
    }
    uv_close(&accepted->handle, free_handle);
}

static void on_events(uv_poll_t *events, int status, int kinds)
{
    (void)status, (void)kinds;
    CONTAINER_OF(events, struct http, events)->due = true;
}

bool http_open(struct server *server, const char *address, const struct address_list *addresses,
               const struct access *access)
{
    static const struct listener_type type = {"--http", "serving HTTP", on_connection};
    struct http *http = server->http = heap_zeroed(NULL, sizeof *http);
    *http = (struct http){server, access, address, .is_local = true};
    for (size_t i = 0; i < addresses->count; i++)
        http->is_local &= address_is_local(&addresses->items[i]);
    TAILQ_INIT(&http->links);
    // clang-format off
    http->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        on_request, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, on_link, http,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)server->max_connections + 2 * REFUSAL_SLOTS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_END);
    // clang-format on
    const union MHD_DaemonInfo *info =
        http->daemon ? MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD) : NULL;
    if (!info || uv_poll_init(&server->loop, &http->events, info->epoll_fd) != 0) {
        log_line(LOG_ERROR, "cannot start libmicrohttpd; --http off does without it");
        return false;
    }
    uv_poll_start(&http->events, UV_READABLE, on_events);
    return listeners_open(&http->listeners, &server->loop, &type, addresses);
}

bool http_drive(struct http *http)
{
    if (!http || !http->due)
        return false;
    http->due = false;
    MHD_run(http->daemon);
    MHD_UNSIGNED_LONG_LONG wait_ms;
    http->due |= MHD_get_timeout(http->daemon, &wait_ms) == MHD_YES && wait_ms == 0;
    return true; // a call that it took may have started a job, which has had no turn yet
}

void http_enforce_deadlines(struct http *http)
{
    if (!http)
        return;
    for (struct link *link = TAILQ_FIRST(&http->links), *next; link; link = next) {
        next = TAILQ_NEXT(link, in_http);
        http->due = true; // for the idle timeout
        link_check(link);
    }
}

void http_wind_down(struct http *http)
{
    if (!http)
        return;
    http->due = true;
    http_drive(http);
    struct link *link;
    TAILQ_FOREACH (link, &http->links, in_http) {
        if (link->exchange)
            link_set_deadline(link, LINGER_MS);
    }
}

void http_close(struct http *http)
{
    if (!http || !http->daemon)
        return;
    for (struct link *link = TAILQ_FIRST(&http->links), *next; link; link = next) {
        next = TAILQ_NEXT(link, in_http);
        link_hang_up(link);
    }
    if (uv_is_active((uv_handle_t *)&http->events))
        uv_poll_stop(&http->events);
    MHD_stop_daemon(http->daemon);
}
