// The connection that hearsay_open makes. It never waits, and delivers each write exactly once.
//
// Every pass over the outbox starts with a `hello`. Writes stay in the outbox until a `sync` of the
// same pass covers them, and the daemon skips by `seq` those that an earlier pass got through.
// Between two passes that a write was turned away from, other messages may overtake it.
#pragma once

#include "client/lib/dialer.h"
#include "client/lib/inbox.h"
#include "client/lib/link.h"
#include "client/lib/outbox.h"
#include "client/lib/overtaking.h"
#include "client/lib/subscriptions.h"

#define RECEIPT_SIZE 256

enum phase {
    PHASE_BACKING_OFF, // until `resume_ms`: with no socket, or on one whose write was turned away
    PHASE_DIALING,
    PHASE_GREETING,
    PHASE_STREAMING,
    PHASE_STALE,
};

struct client_session {
    struct hearsay_options options; // owns its strings
    char client[CLIENT_NAME_SIZE];
    struct dialer dialer;
    struct link link;
    struct outbox outbox;
    struct inbox inbox;
    json_t *subscriptions;
    struct pack scratch;

    enum phase phase;
    struct overtaking overtaking; // open until the next pass streams
    int64_t resume_ms, backoff_ms;
    bool ready;
    struct hearsay_error trouble; // the latest, until it is ready again
    uint64_t retried_seq;         // the `seq` that must get through before that

    int64_t timeline, timeline_before_load;
    uint64_t load_seq;          // of the latest `load` or `drop` of the game's own that was sent
    char receipt[RECEIPT_SIZE]; // for what is on the daemon's disk; empty until it has given one
    unsigned joins;
    uint64_t last_id, last_request, overflows;
    size_t bytes_since_io;
    bool draining; // the game is in its loop of polls
    bool game_is_waiting;

    // The one `hello` or `sync` of the session's own that is under way, or 0.
    uint64_t own_call_id;
    uint64_t own_call_covers;      // the last `seq` sent before it
    int64_t own_call_ms, alive_ms; // when it left, and when the daemon last gave a sign of life
    bool sync_failed;
};

// NULL on failure.
struct client_session *client_session_open(const struct hearsay_options *options,
                                           struct hearsay_error *error);
void client_session_close(struct client_session *session);

void client_session_join_timeline(struct client_session *session);

// Fills in the error and returns false.
bool client_session_fail_as_stale(struct hearsay_error *error);

// Ends the pass, and sets the time of the next. Hanging up also closes the socket.
void client_session_back_off(struct client_session *session, const struct hearsay_error *trouble);
void client_session_hang_up(struct client_session *session, const struct hearsay_error *trouble);

// Acts on a message from the daemon.
void client_session_take(struct client_session *session, const struct message *message);
