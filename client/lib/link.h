// The socket under a connection: whole messages out and in.
#pragma once

#include "client/lib/wire.h"

struct link {
    int socket; // -1 until it is connected, and once it has failed
    struct pack out;
    size_t out_offset;
    char *in;
    size_t in_offset, in_size, in_capacity;
    struct frame_scanner scanner;
    uint64_t sent_bytes, received_bytes;
};

void link_init(struct link *link);

// Closes the socket and frees the buffers. The link can be used again.
void link_reset(struct link *link);

static inline size_t link_unsent(const struct link *link)
{
    return pack_bytes(&link->out).size - link->out_offset;
}

enum link_outcome {
    LINK_MOVED,
    LINK_SILENT,
    LINK_LOST, // with an error
};

// Waits up to `wait_ms`, or without limit for -1, until some bytes have gone out or come in. It
// reads even while it writes, because a daemon whose answers are not read stops reading too.
enum link_outcome link_exchange(struct link *link, int wait_ms, struct hearsay_error *error);

// Gives up on a silent daemon, and returns false.
bool link_time_out(struct link *link, struct hearsay_error *error);

// Takes the next message if all of it has come. It lasts until the next exchange.
bool link_take(struct link *link, struct message *message, struct hearsay_error *error);
