// The game's messages, in order, each kept until it is answered and on the daemon's disk.
#pragma once

#include "client/lib/wire.h"

struct parcel {
    struct parcel *next, *next_awaited;
    uint64_t seq;     // 0 for a query
    uint64_t request; // the game's number for it, while the game awaits a notice
    uint64_t id;      // on the wire; new at each sending, so that a late answer fits nothing
    bool wants_answer;
    bool alone;          // goes once all before it are through, and holds up all after it
    bool opens_timeline; // a `load`, or a `drop` of the connection's world
    bool was_sent, refused;
    size_t size;
    char call[]; // the message from its method on
};

struct outbox {
    struct parcel *first, *last;
    struct parcel *unsent;                 // the next to go
    struct parcel *awaited, *last_awaited; // sent, and not yet answered
    struct parcel *last_found;
    size_t count, bytes, max_bytes;
    bool holds_giant; // the one parcel that may be over `max_bytes`
    uint64_t sent_seq, durable_seq;
};

// Copies `call` into a new last parcel. NULL if there is no room.
struct parcel *outbox_add(struct outbox *outbox, struct text call);

// Counts the next parcel as sent, and gives it. NULL if there is none, or it has to wait.
struct parcel *outbox_next(struct outbox *outbox);

// Makes everything that is kept unsent, and expects no more answers.
void outbox_rewind(struct outbox *outbox);

// The parcel that an answer is for, which is then no longer awaited. NULL if there is none.
struct parcel *outbox_claim(struct outbox *outbox, uint64_t id);

struct parcel *outbox_find(struct outbox *outbox, uint64_t seq);

// The sent parcel that is surest to be over the daemon's limit on a message.
struct parcel *outbox_largest(const struct outbox *outbox);

// Frees the leading parcels that are through.
void outbox_trim(struct outbox *outbox);
void outbox_clear(struct outbox *outbox);

struct text parcel_method(const struct parcel *parcel);
struct text parcel_args(const struct parcel *parcel);
