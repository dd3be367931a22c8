// Hearsay and its peers, each started on loopback in a scratch folder, behind one set of verbs.
#pragma once

#include "tests/bench/stream.h"
#include "tests/support/daemon.h"
#include "tests/support/peer.h"

#define SERVER_READY "Ready to accept" // in a peer's log

enum server_kind {
    HEARSAY,
    REDIS_EVERYSEC,
    VALKEY, // set up as that is
    SQLITE,
    DECODE_ONLY,
    REDIS_ALWAYS
};

struct server {
    enum server_kind kind;
    struct daemon daemon;   // a peer uses its paths and `pid` too
    struct peer *feed;      // the connection that carries the events
    int64_t empty_resident; // bytes, before any event
};

const char *server_name(enum server_kind kind);

// Only Valkey may be missing.
bool server_is_installed(enum server_kind kind);

// On the same files, if it has run before.
void server_start(struct server *server);
void server_halt(struct server *server, int signal);

// Kills it, and deletes its files.
void server_remove(struct server *server);

bool server_is_redis(const struct server *server);

// Sends chunks of the stream, which no server answers.
void server_send(struct server *server, const struct stream *stream, size_t from, size_t to);

// Sends notifications on a connection of their own, and waits until Hearsay has read them all. It
// may refuse any number of them.
void server_pour(const struct server *server, struct text notifications);
int64_t server_count_refusals(const struct server *server);

// Waits until all that was sent is applied, and as safe as the server's settings make it.
void server_sync(struct server *server);

// Syncs, once Hearsay has been through the midnight at which the stream ends.
void server_end_day(struct server *server, const struct stream *stream);

// Sends all that the stream holds, and ends the day.
void server_take(struct server *server, const struct stream *stream);

// Waits until it has nothing left to do in the background.
void server_await_idle(const struct server *server);

// Makes and sends the stream a day at a time until that day begins, and then waits until idle.
void server_live_until(struct server *server, struct stream *stream, int day);

// Ends the program unless the server has taken just so many events, and refused none.
void server_require_events(struct server *server, int64_t events);

// In milliseconds of CPU, by what Hearsay's debug log has from that offset on.
double server_longest_turn_since(const struct server *server, int64_t log_offset);

double server_cpu_seconds(const struct server *server);
double server_resident_growth(const struct server *server);
double server_file_bytes(const struct server *server);

// A socket that is bound to a free port.
int bind_loopback(int *port);
