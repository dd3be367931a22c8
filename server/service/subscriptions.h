// Which connections want to hear what minds learn. A subscription lasts as long as its connection.
#pragma once

#include "store/base.h"

#define SUBSCRIPTIONS_MAX 262144
#define SUBSCRIPTIONS_A_SESSION 16384

struct session;

// Hashes, with a secret seed, stand for the names.
struct interest {
    uint64_t world, npc, subject; // 0 for any NPC or any subject
};

struct subscription {
    struct interest interest;
    struct session *session;
};

// Zero it to start.
struct subscriptions {
    uint64_t seed;
    struct subscription *items; // by interest
    uint32_t count, capacity;
    uint64_t event_count;
    uint64_t queued_count;    // of the times that one was queued for another session
    struct buffer recipients; // scratch, for one event
};

void subscriptions_close(struct subscriptions *table);

// A text with no data stands for any.
struct interest subscriptions_interest(const struct subscriptions *table, struct text world,
                                       struct text npc, struct text subject);

// False if a cap is reached. Adding the same one twice changes nothing.
bool subscriptions_add(struct subscriptions *table, struct subscription wanted);
void subscriptions_remove(struct subscriptions *table, struct subscription unwanted);

// All of the session's, or only those in one world.
void subscriptions_end(struct subscriptions *table, struct session *session, const uint64_t *world);

// The first of those with exactly this interest. They lie together, and `*count` says how many.
const struct subscription *subscriptions_find(const struct subscriptions *table,
                                              struct interest interest, size_t *count);
