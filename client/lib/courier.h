// The connection that hearsay_open makes. It never waits, and delivers each write exactly once.
//
// Every pass over the outbox starts with a `hello`. Writes stay in the outbox until a `sync` of the
// same pass covers them, and the daemon skips by `seq` those that an earlier pass got through.
#pragma once

#include "client/lib/dialer.h"
#include "client/lib/inbox.h"
#include "client/lib/interests.h"
#include "client/lib/link.h"
#include "client/lib/outbox.h"

#define RECEIPT_SIZE 256

enum phase {
    PHASE_RESTING, // until `resume_ms`: with no socket, or on one whose write was turned away
    PHASE_DIALING,
    PHASE_GREETING,
    PHASE_STREAMING,
    PHASE_STALE,
};

struct courier {
    struct hearsay_options options; // owns its strings
    char client[CLIENT_NAME_SIZE];
    struct dialer dialer;
    struct link link;
    struct outbox outbox;
    struct inbox inbox;
    json_t *interests;
    struct pack scratch;

    enum phase phase;
    int64_t resume_ms, rest_ms;
    bool ready;
    struct hearsay_error trouble; // the latest, until it is ready again
    uint64_t turned_away;         // the `seq` that must get through before that

    int64_t timeline, timeline_before_load;
    char receipt[RECEIPT_SIZE]; // for what is on the daemon's disk; empty until it has given one
    unsigned joins;
    uint64_t last_id, last_request, overflows;
    size_t unpumped_bytes;
    bool draining; // the game is in its loop of polls
    bool hurried;  // the game is waiting

    // The one `hello` or `sync` of the courier's own that is under way, or 0.
    uint64_t errand_id;
    uint64_t errand_covers;     // the last `seq` sent before it
    int64_t errand_ms, life_ms; // when it left, and when the daemon last gave a sign of life
    bool sync_failed;
};

// NULL on failure.
struct courier *courier_open(const struct hearsay_options *options, struct hearsay_error *error);
void courier_close(struct courier *courier);

// Queues a message. A write takes the number after `*last_seq`. Unless `request` is NULL, it gets
// the number of the notice to come.
bool courier_post(struct courier *courier, const char *method, struct text args, uint64_t *last_seq,
                  uint64_t *request, struct hearsay_error *error);

// Does a bounded share of the work that is due. With nothing to do, it waits up to `wait_ms`.
void courier_pump(struct courier *courier, int wait_ms);

bool courier_poll(struct courier *courier, struct hearsay_notice *notice);
void courier_join_timeline(struct courier *courier);

// These wait, for at most the timeout. The caller frees the letter, which is NULL on failure.
bool courier_drain(struct courier *courier, struct hearsay_error *error);
struct letter *courier_await(struct courier *courier, uint64_t request,
                             struct hearsay_error *error);

// Between courier.c, pump.c and replies.c.
bool courier_fail_as_stale(struct hearsay_error *error);
void courier_report(struct courier *courier, const struct hearsay_error *trouble);
void courier_rest(struct courier *courier, const struct hearsay_error *trouble);
void courier_hang_up(struct courier *courier, const struct hearsay_error *trouble);
void courier_take(struct courier *courier, const struct message *message);

// The game's own `load` or `drop`, if it was sent and is not known to be on disk.
struct parcel *courier_load_in_doubt(const struct courier *courier);
