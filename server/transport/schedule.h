// What a socket's connection and an HTTP request have in common: they take turns on the loop, and
// share a budget for half-sent messages and unread answers.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/queue.h>

// More than a well-behaved client holds between turns.
#define CLIENT_USUAL_BYTES ((size_t)160 << 10)

TAILQ_HEAD(client_list, scheduled_client);

struct buffer_budget {
    struct client_list holders; // the longest-standing first
    size_t bytes, max_bytes;
};

struct schedule {
    struct client_list queued; // have something to do, or are waiting for the service
    struct scheduled_client *next_to_resume;
    size_t queued_count, left_in_round;
    struct buffer_budget ordinary;
    struct buffer_budget large; // imports have their own, as one may be as large as all the rest
};

struct client_type {
    bool (*take_turn)(struct scheduled_client *client); // true if it made headway
    void (*evict)(
        struct scheduled_client *client); // it has held memory the longest, and must let go
};

struct scheduled_client {
    const struct client_type *type;
    struct schedule *all;
    TAILQ_ENTRY(scheduled_client) in_queue, in_budget;
    bool queued;
    struct buffer_budget *budget; // NULL while it holds little
    size_t held;
};

#define CONTAINER_OF(pointer, type, member)                                                        \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

void schedule_init(struct schedule *schedule, size_t ordinary_bytes, size_t large_bytes);

// Gives each queued client a turn, or goes on with a round that was too long for one call. True if
// there may be more to do at once.
//
// One that is still waiting should keep its place, and one that was served should go to the back.
// So when a sweep ends, those that waited it out come before the writer that would start the next.
bool schedule_resume(struct schedule *schedule);
bool schedule_is_mid_round(const struct schedule *schedule);

void client_enqueue(struct scheduled_client *client);
void client_dequeue(struct scheduled_client *client);

// Says how much it holds now. Any client may be evicted for that, this one included.
void client_hold(struct scheduled_client *client, size_t bytes, bool large);

void client_leave(struct scheduled_client *client);
