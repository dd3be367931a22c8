#include "server/transport/listener.h"

#include "server/service/log.h"
#include "store/store.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define BACKLOG 4096
#define KEEPALIVE_SECONDS 60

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

static int bind_to(uv_loop_t *loop, union socket_handle *listener, const struct address *address)
{
    if (address->socket.ss_family != AF_UNIX) {
        uv_tcp_init(loop, &listener->tcp);
        return uv_tcp_bind(&listener->tcp, (const struct sockaddr *)&address->socket, 0);
    }
    const char *path = ((const struct sockaddr_un *)&address->socket)->sun_path;
    remove_dead_socket(address, path);
    uv_pipe_init(loop, &listener->pipe, 0);
    return uv_pipe_bind(&listener->pipe, path);
}

// libuv reports a missing folder as UV_EACCES, and any file in the way as UV_EADDRINUSE.
static const char *explain(int status, const struct address *address)
{
    if (address->socket.ss_family != AF_UNIX)
        return uv_strerror(status);
    const char *path = ((const struct sockaddr_un *)&address->socket)->sun_path;
    struct stat file;
    if (status == UV_EACCES && stat(file_beside(path, ".").text, &file) != 0 && errno == ENOENT)
        return "its folder does not exist";
    if (status == UV_EADDRINUSE && lstat(path, &file) == 0 && !S_ISSOCK(file.st_mode))
        return "something that is not a socket has that name";
    return uv_strerror(status);
}

bool listeners_open(struct listeners *listeners, uv_loop_t *loop, const struct listener_type *type,
                    const struct address_list *addresses)
{
    for (size_t i = 0; i < addresses->count; i++) {
        union socket_handle *listener = &listeners->sockets[listeners->count++];
        struct address bound = addresses->items[i];
        int status = bind_to(loop, listener, &bound);
        if (status == 0)
            status = uv_listen(&listener->stream, BACKLOG, type->on_connection);
        int size = sizeof bound.socket;
        if (status == 0 && listener->handle.type == UV_TCP) // port 0 has become a real one
            uv_tcp_getsockname(&listener->tcp, (struct sockaddr *)&bound.socket, &size);
        char name[sizeof listeners->first_address];
        address_spell(&bound, name, sizeof name);
        if (status != 0) {
            log_line(LOG_ERROR, "cannot listen on %s: %s. Choose another address with %s", name,
                     explain(status, &bound), type->flag);
            return false;
        }
        log_line(LOG_INFO, "%s on %s", type->activity, name);
        if (listeners->count == 1)
            memcpy(listeners->first_address, name, sizeof name);
    }
    return true;
}

void listeners_close(struct listeners *listeners)
{
    while (listeners->count > 0)
        uv_close(&listeners->sockets[--listeners->count].handle, NULL);
}

bool listener_accept(uv_stream_t *listener, union socket_handle *socket)
{
    if (listener->type == UV_TCP)
        uv_tcp_init(listener->loop, &socket->tcp);
    else
        uv_pipe_init(listener->loop, &socket->pipe, 0);
    if (uv_accept(listener, &socket->stream) != 0)
        return false;
    if (listener->type == UV_TCP) {
        uv_tcp_nodelay(&socket->tcp, 1);
        uv_tcp_keepalive(&socket->tcp, 1, KEEPALIVE_SECONDS);
    }
    return true;
}
