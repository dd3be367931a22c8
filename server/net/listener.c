#include "server/net/listener.h"

#include "server/log.h"
#include "server/net/connection.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define BACKLOG 4096

static void on_connection(uv_stream_t *listener, int status)
{
    if (status == 0)
        connection_accept(listener->loop->data, listener);
}

// A killed daemon leaves its socket file behind. Any other file, or a live socket, stays.
static void remove_dead_socket(const struct address *address, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISSOCK(status.st_mode))
        return;
    int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (probe < 0)
        return;
    if (connect(probe, (const struct sockaddr *)&address->socket, address->size) != 0 &&
        errno == ECONNREFUSED)
        unlink(path);
    close(probe);
}

static int bind_to(struct server *server, union socket_handle *listener,
                   const struct address *address)
{
    if (address->socket.ss_family != AF_UNIX) {
        uv_tcp_init(&server->loop, &listener->tcp);
        return uv_tcp_bind(&listener->tcp, (const struct sockaddr *)&address->socket, 0);
    }
    const char *path = ((const struct sockaddr_un *)&address->socket)->sun_path;
    remove_dead_socket(address, path);
    uv_pipe_init(&server->loop, &listener->pipe, 0);
    return uv_pipe_bind(&listener->pipe, path);
}

bool listeners_open(struct server *server, const struct address *addresses, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        union socket_handle *listener = &server->listeners[server->listener_count++];
        struct address bound = addresses[i];
        int status = bind_to(server, listener, &bound);
        if (status == 0)
            status = uv_listen(&listener->stream, BACKLOG, on_connection);
        int size = sizeof bound.socket;
        if (status == 0 && listener->handle.type == UV_TCP) // port 0 has become a real one
            uv_tcp_getsockname(&listener->tcp, (struct sockaddr *)&bound.socket, &size);
        char name[160];
        address_spell(&bound, name, sizeof name);
        if (status != 0) {
            log_line(LOG_ERROR, "cannot listen on %s: %s. Choose another address with --listen",
                     name, uv_strerror(status));
            return false;
        }
        log_line(LOG_INFO, "listening on %s", name);
    }
    return true;
}

void listeners_close(struct server *server)
{
    for (size_t i = 0; i < server->listener_count; i++)
        uv_close(&server->listeners[i].handle, NULL);
}
