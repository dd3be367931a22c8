// What the event loop and the transports share.
#pragma once

#include "server/service/service.h"
#include "server/transport/listener.h"
#include "server/transport/schedule.h"

#define SERVER_READ_BYTES ((size_t)64 << 10)
#define NANOSECONDS_A_MS 1000000

// These hold on the socket and over HTTP alike.
#define STRANGER_MS 10000 // to present a token
// Closing a socket with unread input resets it, and the client would lose our last words.
#define LINGER_MS 2000
// Enough that a client may pipeline many thousands of requests before it reads an answer.
#define MAX_UNSENT_BYTES ((size_t)2 << 20)
// Connections over the cap that may stay long enough to be told so.
#define REFUSAL_SLOTS 64
#define CROWDED_MESSAGE "the daemon has all the connections that --max-connections allows"
#define EVICTION_MESSAGE                                                                           \
    "too many connections hold half-sent messages, and this one has held its own the longest; "    \
    "reconnect and resend"

// Runs commits, backups and reads of cold minds on libuv's threads.
struct flusher {
    uv_timer_t timer;
    uv_work_t commit_work, backup_work, read_work;
    bool committing;
    bool has_filled_turn; // by decoding a large mind
    int64_t commit_began_ns, read_began_ns;
    uint64_t round_seen;   // of checkpoints
    bool has_logged_purge; // as failed
};

struct background {
    uv_timer_t rest;
    int64_t slice_ended_ns;
};

struct server {
    uv_loop_t loop;
    struct service *service; // NULL until the data folder has been read
    struct http *http;       // NULL with --http off
    const char *rules_path;  // NULL without --rules
    size_t max_message, max_connections;

    struct listeners listeners;
    TAILQ_HEAD(connection_list, connection) connections;
    size_t connection_count, admitted_count; // with those of HTTP
    struct schedule schedule;

    struct flusher flusher;
    struct background background;
    uv_check_t turn;
    uv_idle_t stay_awake;
    uv_timer_t housekeeping;
    uv_signal_t signals[3];
    uint64_t last_checkpoint_ms;
    int64_t busy_ns; // the clock less the loop's idle time, at the end of the last turn
    int64_t cpu_ns;  // the thread's CPU time then, if the log shows `debug`

    uv_thread_t stand_in; // runs the loop during recovery
    uv_async_t recovered;

    bool stopping;
    uint64_t stop_began_ms;
    uint64_t final_round; // of checkpoints; 0 until every client has gone
    bool final_check_begun;
    int exit_status;

    // Reads land in the second half. The first takes the start of a message that a read split.
    char read_area[2 * SERVER_READ_BYTES];
};

static inline void server_stay_awake(uv_idle_t *idle)
{
    (void)idle;
}

// Makes the loop take another turn without waiting for anything.
static inline void server_wake(struct server *server)
{
    uv_idle_start(&server->stay_awake, server_stay_awake);
}

// Counts a new connection. False if it is over the cap.
static inline bool server_admit(struct server *server)
{
    bool admitted = server->admitted_count < server->max_connections;
    server->connection_count++;
    server->admitted_count += admitted;
    return admitted;
}

static inline void server_release(struct server *server, bool admitted)
{
    server->connection_count--;
    server->admitted_count -= admitted;
}

static inline bool server_has_room_to_refuse(const struct server *server)
{
    return server->connection_count - server->admitted_count <= REFUSAL_SLOTS;
}
