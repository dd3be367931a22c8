// The daemon's event loop, and what its parts share.
#pragma once

#include "proto/address.h"
#include "server/options.h"
#include "server/service/service.h"

#include <uv.h>

#define SERVER_READ_BYTES ((size_t)64 << 10)
#define SERVER_MAX_LISTENERS (OPTIONS_MAX_LISTEN * ADDRESS_MAX_RESULTS)
#define NANOSECONDS_A_MS 1000000

union socket_handle {
    uv_handle_t handle;
    uv_stream_t stream;
    uv_tcp_t tcp;
    uv_pipe_t pipe;
};

TAILQ_HEAD(connection_list, connection);

// Runs commits and backups on libuv's threads.
struct flusher {
    uv_timer_t timer;
    uv_work_t commit_work, backup_work;
    bool committing;
};

struct server {
    uv_loop_t loop;
    struct service *service;
    size_t max_message, max_connections;
    size_t max_hoarded_bytes; // for all of the connections that hold unusually much

    union socket_handle listeners[SERVER_MAX_LISTENERS];
    size_t listener_count;

    struct connection_list connections;
    struct connection_list queued;   // have something to do, or are waiting for the service
    struct connection_list hoarders; // the longest-standing first
    struct connection *next_to_resume;
    size_t connection_count, admitted_count, queued_count, hoarded_bytes;

    struct flusher flusher;
    uv_check_t turn;
    uv_idle_t stay_awake;
    uv_timer_t housekeeping;
    uv_signal_t signals[2];
    uint64_t last_checkpoint_ms;

    bool stopping;
    uint64_t stop_began_ms;
    uint64_t final_round; // of checkpoints; 0 until every connection has gone
    int exit_status;

    // Reads land in the second half. The first takes the start of a message that a read split.
    char read_area[2 * SERVER_READ_BYTES];
};

// Serves until SIGTERM or SIGINT, and returns the exit status.
int server_run(struct server *server, const struct address *addresses, size_t address_count);
