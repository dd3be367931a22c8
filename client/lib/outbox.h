// The game's messages, in order, each kept until it is answered and on the daemon's disk.
#pragma once

#include "client/lib/wire.h"

// What a call may pass, and what may pass it, while the daemon is turning a write away.
enum call_role {
    CALL_IN_TURN,
    CALL_QUERY,
    CALL_FREES_MEMORY,
    CALL_UNSAVE,
    CALL_DROP,
    CALL_USES_SAVE,
    CALL_COPIES,
};

struct outbox_entry {
    struct outbox_entry *next, *previous, *next_awaited;
    uint64_t seq;     // 0 for a query
    uint64_t request; // the game's number for it, while the game awaits a notice
    uint64_t id;      // on the wire; new at each sending, so that a late answer fits nothing
    enum call_role role;
    bool wants_answer;
    bool alone;          // goes once all before it are through, and holds up all after it
    bool opens_timeline; // a `load`, or a `drop` of the connection's world
    bool refused;
    bool awaits_sync; // it has overtaken and been answered, and `id` is that of a `sync`
    size_t size;
    char call[]; // the message from its method on
};

struct outbox {
    struct outbox_entry *first, *last;
    struct outbox_entry *unsent;                 // the next to go
    struct outbox_entry *awaited, *last_awaited; // sent, and not yet answered
    struct outbox_entry *last_found, *last_walked;
    size_t count, bytes, max_bytes;
    bool holds_oversized; // the one entry that may be over `max_bytes`
    uint64_t sent_seq, durable_seq;
};

// Copies `call` into a new last entry. NULL if there is no room. One that will overtake has a
// little more, or a full queue would keep out the very calls that empty it.
struct outbox_entry *outbox_add(struct outbox *outbox, struct text call, bool overtakes);

// Counts the next entry as sent, and gives it. NULL if there is none, or it has to wait.
struct outbox_entry *outbox_next(struct outbox *outbox);

// Gives each entry that is not through, once after each rewind, and does not count it as sent.
struct outbox_entry *outbox_walk(struct outbox *outbox);

// Expects an answer for the entry, by its `id`.
void outbox_await(struct outbox *outbox, struct outbox_entry *entry);

// Whether the next entry has to wait until others are through.
bool outbox_is_held_up(const struct outbox *outbox);

// Makes everything that is kept unsent, and expects no more answers.
void outbox_rewind(struct outbox *outbox);

// The entry that an answer is for, which is then no longer awaited. NULL if there is none.
struct outbox_entry *outbox_claim(struct outbox *outbox, uint64_t id);

struct outbox_entry *outbox_find(struct outbox *outbox, uint64_t seq);

// The sent entry that is surest to be over the daemon's limit on a message.
struct outbox_entry *outbox_largest(const struct outbox *outbox);

// Frees an entry that is not awaited, wherever it is.
void outbox_remove(struct outbox *outbox, struct outbox_entry *entry);

// Frees the leading entries that are through.
void outbox_trim(struct outbox *outbox);
void outbox_clear(struct outbox *outbox);

struct text outbox_entry_method(const struct outbox_entry *entry);
struct text outbox_entry_args(const struct outbox_entry *entry);
