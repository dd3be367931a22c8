#include "client/lib/link.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#define READ_BYTES ((size_t)64 << 10)
#define MAX_ANSWER_BYTES ((size_t)256 << 20)
// An `export` or `import` is rare, so its room is given back.
#define KEPT_BYTES ((size_t)4 << 20)

#ifndef MSG_NOSIGNAL // where it is missing, SO_NOSIGPIPE does its job
#define MSG_NOSIGNAL 0
#endif

void link_init(struct link *link)
{
    *link = (struct link){.socket = -1};
    pack_init(&link->out);
}

void link_reset(struct link *link)
{
    if (link->socket >= 0)
        close(link->socket);
    pack_close(&link->out);
    free(link->in);
    link_init(link);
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
    bool too_roomy = link->in_capacity > KEPT_BYTES && link->in_size < READ_BYTES;
    if (too_roomy || link->in_capacity - link->in_size < READ_BYTES) {
        size_t capacity = 2 * link->in_size + READ_BYTES;
        char *grown = realloc(link->in, capacity);
        if (!grown)
            return lose(link, "out of memory", error);
        link->in = grown;
        link->in_capacity = capacity;
    }
    ssize_t size = recv(link->socket, link->in + link->in_size, READ_BYTES, 0);
    if (size > 0) {
        link->in_size += (size_t)size;
        link->received_bytes += (size_t)size;
    }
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
    link->sent_bytes += (size_t)size;
    if (link_unsent(link) == 0) {
        if (link->out_offset > KEPT_BYTES)
            pack_close(&link->out);
        pack_truncate(&link->out, 0);
        link->out_offset = 0;
    }
    return true;
}

enum link_outcome link_exchange(struct link *link, int wait_ms, struct hearsay_error *error)
{
    if (link->socket < 0) {
        client_fail(error, "connection", "the connection to the daemon was lost earlier");
        return LINK_LOST;
    }
    struct pollfd watch = {link->socket, (short)(POLLIN | (link_unsent(link) ? POLLOUT : 0)), 0};
    int ready = poll(&watch, 1, wait_ms);
    if (ready == 0)
        return LINK_SILENT;
    bool alive;
    if (ready < 0)
        alive = errno == EINTR || lose(link, strerror(errno), error);
    else
        alive = watch.revents & ~POLLOUT ? receive(link, error) : transmit(link, error);
    return alive ? LINK_MOVED : LINK_LOST;
}

bool link_time_out(struct link *link, struct hearsay_error *error)
{
    return lose(link, "it did not answer in time", error);
}

bool link_take(struct link *link, struct message *message, struct hearsay_error *error)
{
    if (link->socket < 0 || link->in_offset == link->in_size)
        return false;
    struct text input = {link->in + link->in_offset, link->in_size - link->in_offset};
    enum frame_status status = frame_scan(&link->scanner, input, MAX_ANSWER_BYTES);
    if (status == FRAME_PARTIAL)
        return false;
    input.size = link->scanner.size;
    link->in_offset += input.size;
    link->scanner = (struct frame_scanner){0};
    return (status == FRAME_WHOLE && frame_open(input, message)) ||
           lose(link, "what it sent is not MessagePack-RPC", error);
}
