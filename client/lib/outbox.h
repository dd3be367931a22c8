// The game's messages, in order, each kept until it is answered and on the daemon's disk.
#pragma once

#include "client/lib/wire.h"

struct outbox_entry {
    struct outbox_entry *next, *next_awaited;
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
    struct outbox_entry *first, *last;
    struct outbox_entry *unsent;                 // the next to go
    struct outbox_entry *awaited, *last_awaited; // sent, and not yet answered
    struct outbox_entry *last_found;
    size_t count, bytes, max_bytes;
    bool holds_oversized; // the one entry that may be over `max_bytes`
    uint64_t sent_seq, durable_seq;
};

// Copies `call` into a new last entry. NULL if there is no room.
struct outbox_entry *outbox_add(struct outbox *outbox, struct text call);

// Counts the next entry as sent, and gives it. NULL if there is none, or it has to wait.
struct outbox_entry *outbox_next(struct outbox *outbox);

// Makes everything that is kept unsent, and expects no more answers.
void outbox_rewind(struct outbox *outbox);

// The entry that an answer is for, which is then no longer awaited. NULL if there is none.
struct outbox_entry *outbox_claim(struct outbox *outbox, uint64_t id);

struct outbox_entry *outbox_find(struct outbox *outbox, uint64_t seq);

// The sent entry that is surest to be over the daemon's limit on a message.
struct outbox_entry *outbox_largest(const struct outbox *outbox);

// Frees the leading entries that are through.
void outbox_trim(struct outbox *outbox);
void outbox_clear(struct outbox *outbox);

struct text outbox_entry_method(const struct outbox_entry *entry);
struct text outbox_entry_args(const struct outbox_entry *entry);
