#include "client/lib/link.h"

#include "client/lib/platform.h"

#define READ_BYTES ((size_t)64 << 10)
#define MAX_ANSWER_BYTES ((size_t)256 << 20)
// An `export` or `import` is rare, so its room is given back.
#define KEPT_BYTES ((size_t)4 << 20)

void link_init(struct link *link)
{
    *link = (struct link){.socket = -1};
    pack_init(&link->out);
}

void link_reset(struct link *link)
{
    if (link->socket >= 0)
        platform_close(link->socket);
    pack_close(&link->out);
    free(link->in);
    link_init(link);
}

static bool lose(struct link *link, const char *cause, struct hearsay_error *error)
{
    platform_close(link->socket);
    link->socket = -1;
    return client_fail(error, "connection", "lost the connection to the daemon: %s", cause);
}

// After a call on the socket has failed.
static bool survive(struct link *link, struct hearsay_error *error)
{
    int cause = platform_last_cause();
    return platform_is_passing(cause) ||
           lose(link, platform_describe(cause, &(struct cause_words){0}), error);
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
    ptrdiff_t size = platform_receive(link->socket, link->in + link->in_size, READ_BYTES);
    if (size <= 0)
        return size == 0 ? lose(link, "it closed the connection", error) : survive(link, error);
    link->in_size += (size_t)size;
    link->received_bytes += (size_t)size;
    return true;
}

static bool transmit(struct link *link, struct hearsay_error *error)
{
    ptrdiff_t size = platform_send(link->socket, pack_bytes(&link->out).data + link->out_offset,
                                   link_unsent(link));
    if (size < 0)
        return survive(link, error);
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
    enum socket_state state = platform_wait(link->socket, link_unsent(link) > 0, wait_ms);
    if (state == SOCKET_SILENT)
        return LINK_SILENT;
    bool alive;
    if (state == SOCKET_WAIT_FAILED)
        alive = survive(link, error);
    else
        alive = state == SOCKET_READABLE ? receive(link, error) : transmit(link, error);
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
