// What a socket's connection and an HTTP request have in common: they take turns on the loop, and
// share a budget for half-sent messages and unread answers.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/queue.h>

// More than a well-behaved client holds between turns.
#define GUEST_HOARD_BYTES ((size_t)160 << 10)

TAILQ_HEAD(guest_list, guest);

struct hoard {
    struct guest_list guests; // the longest-standing first
    size_t bytes, max_bytes;
};

struct guests {
    struct guest_list queued; // have something to do, or are waiting for the service
    struct guest *next_to_resume;
    size_t queued_count;
    struct hoard ordinary;
    struct hoard large; // imports have their own, as one may be as large as all the rest
};

struct guest_type {
    bool (*take_turn)(struct guest *guest); // true if it made headway
    void (*evict)(struct guest *guest);     // it has hoarded the longest, and must let go
};

struct guest {
    const struct guest_type *type;
    struct guests *all;
    TAILQ_ENTRY(guest) in_queue, in_hoard;
    bool queued;
    struct hoard *hoard; // NULL while it holds little
    size_t hoarded;
};

#define CONTAINER_OF(pointer, type, member)                                                        \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

void guests_init(struct guests *guests, size_t ordinary_bytes, size_t large_bytes);

// Gives each queued guest a turn. True if one made headway.
//
// One that is still waiting should keep its place, and one that was served should go to the back.
// So when a sweep ends, those that waited it out come before the writer that would start the next.
bool guests_resume(struct guests *guests);

void guest_enqueue(struct guest *guest);
void guest_dequeue(struct guest *guest);

// Says how much it holds now. Any guest may be evicted for that, this one included.
void guest_hold(struct guest *guest, size_t bytes, bool large);

void guest_leave(struct guest *guest);
