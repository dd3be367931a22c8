#include "client/lib/link.h"

#include "proto/address.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdarg.h>
#include <unistd.h>

#define READ_BYTES ((size_t)64 << 10)
#define MAX_ANSWER_BYTES ((size_t)256 << 20)

bool client_fail(struct hearsay_error *error, const char *code, const char *format, ...)
{
    *error = (struct hearsay_error){0};
    snprintf(error->code, sizeof error->code, "%s", code);
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    return false;
}

// Returns a socket that does not block, or -1 with errno set.
static int connect_to(const struct address *address)
{
    int descriptor = socket(address->socket.ss_family, SOCK_STREAM, 0);
    if (descriptor < 0)
        return -1;
    if (connect(descriptor, (const struct sockaddr *)&address->socket, address->size) != 0 ||
        fcntl(descriptor, F_SETFD, FD_CLOEXEC) != 0 ||
        fcntl(descriptor, F_SETFL, O_NONBLOCK) != 0) {
        int cause = errno;
        close(descriptor);
        errno = cause;
        return -1;
    }
    int on = 1;
    if (address->socket.ss_family != AF_UNIX)
        setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    return descriptor;
}

bool link_open(struct link *link, const char *address, int timeout_ms, struct hearsay_error *error)
{
    *link = (struct link){.socket = -1, .timeout_ms = timeout_ms > 0 ? timeout_ms : -1};
    pack_init(&link->out);
    struct address candidates[ADDRESS_MAX_RESULTS];
    struct rpc_error unresolved;
    size_t count = address_resolve(address, candidates, &unresolved);
    if (count == 0)
        return client_fail(error, "connection", "%s", unresolved.message);
    for (size_t i = 0; i < count && link->socket < 0; i++)
        link->socket = connect_to(&candidates[i]);
    return link->socket >= 0 ||
           client_fail(error, "connection", "cannot connect to %s: %s. Is hearsayd running there?",
                       address, strerror(errno));
}

void link_close(struct link *link)
{
    if (link->socket >= 0)
        close(link->socket);
    pack_close(&link->out);
    free(link->in);
}

static bool lose(struct link *link, const char *cause, struct hearsay_error *error)
{
    close(link->socket);
    link->socket = -1;
    return client_fail(error, "connection", "lost the connection to the daemon: %s", cause);
}

static bool is_passing(int cause)
{
    return cause == EAGAIN || cause == EINTR;
}

static bool receive(struct link *link, struct hearsay_error *error)
{
    if (link->in_offset > 0) {
        link->in_size -= link->in_offset;
        memmove(link->in, link->in + link->in_offset, link->in_size);
        link->in_offset = 0;
    }
    if (link->in_capacity - link->in_size < READ_BYTES) {
        size_t capacity = 2 * link->in_size + READ_BYTES;
        char *grown = realloc(link->in, capacity);
        if (!grown)
            return lose(link, "out of memory", error);
        link->in = grown;
        link->in_capacity = capacity;
    }
    ssize_t size =
        recv(link->socket, link->in + link->in_size, link->in_capacity - link->in_size, 0);
    if (size > 0)
        link->in_size += (size_t)size;
    return size > 0 || (size < 0 && is_passing(errno)) ||
           lose(link, size == 0 ? "it closed the connection" : strerror(errno), error);
}

static bool transmit(struct link *link, struct hearsay_error *error)
{
    ssize_t size = send(link->socket, pack_bytes(&link->out).data + link->out_offset,
                        link_unsent(link), MSG_NOSIGNAL);
    if (size < 0)
        return is_passing(errno) || lose(link, strerror(errno), error);
    link->out_offset += (size_t)size;
    if (link_unsent(link) == 0) {
        pack_truncate(&link->out, 0);
        link->out_offset = 0;
    }
    return true;
}

bool link_exchange(struct link *link, struct hearsay_error *error)
{
    if (link->socket < 0)
        return client_fail(error, "connection", "the connection to the daemon was lost earlier");
    struct pollfd watch = {link->socket, (short)(POLLIN | (link_unsent(link) ? POLLOUT : 0)), 0};
    int ready = poll(&watch, 1, link->timeout_ms);
    if (ready <= 0)
        return (ready < 0 && errno == EINTR) ||
               lose(link, ready == 0 ? "it did not answer in time" : strerror(errno), error);
    return watch.revents & ~POLLOUT ? receive(link, error) : transmit(link, error);
}

bool link_take(struct link *link, struct message *message, struct hearsay_error *error)
{
    if (link->socket < 0 || link->in_offset == link->in_size)
        return false;
    struct span input = {link->in + link->in_offset, link->in_size - link->in_offset};
    enum frame_status status = frame_scan(&link->scanner, input, MAX_ANSWER_BYTES);
    if (status == FRAME_PARTIAL)
        return false;
    input.size = link->scanner.size;
    link->in_offset += input.size;
    link->scanner = (struct frame_scanner){0};
    return (status == FRAME_WHOLE && frame_open(input, message)) ||
           lose(link, "what it sent is not MessagePack-RPC", error);
}
