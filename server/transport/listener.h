// The sockets that the daemon listens on.
#pragma once

#include "proto/address.h"

#include <uv.h>

#define LISTEN_MAX_NAMES 16
#define LISTENERS_MAX (LISTEN_MAX_NAMES * ADDRESS_MAX_RESULTS)

union socket_handle {
    uv_handle_t handle;
    uv_stream_t stream;
    uv_tcp_t tcp;
    uv_pipe_t pipe;
};

struct address_list {
    struct address items[LISTENERS_MAX];
    size_t count;
};

struct listener_type {
    const char *flag;     // that chooses its addresses
    const char *activity; // what the log calls it
    uv_connection_cb on_connection;
};

struct listeners {
    union socket_handle sockets[LISTENERS_MAX];
    size_t count;
    char first_address[160]; // with its real port
};

// Logs each address, or why it could not be had.
bool listeners_open(struct listeners *listeners, uv_loop_t *loop, const struct listener_type *type,
                    const struct address_list *addresses);
void listeners_close(struct listeners *listeners);

// `socket` has to be closed even if this fails.
bool listener_accept(uv_stream_t *listener, union socket_handle *socket);
