// How far each client's numbered writes have got, so that a resend is applied exactly once.
#pragma once

#include "store/world/terms.h"

#include <sys/queue.h>

// Clients take a fresh name for each run, so the one that has been silent longest makes room.
#define SENDERS_MAX 10000
#define SEQ_NONE (-1)

struct sender {
    TAILQ_ENTRY(sender) by_recency;
    term_id name;
    int64_t applied; // the highest `seq` used up
    int64_t sealed;  // the same, as of the commit under way
    int64_t durable; // the same, as of the last commit
    unsigned commits_behind;
};

struct senders {
    TAILQ_HEAD(sender_list, sender) by_recency; // the most recent last
    uint32_t count;
};

void senders_init(struct senders *senders);
void senders_close(struct senders *senders, struct heap *heap);

// The client's highest `seq` on disk, or 0.
int64_t senders_last_durable(const struct terms *terms, struct text name);

// Finds or adds the client, and notes that it has just been heard from.
struct sender *senders_hear(struct senders *senders, struct terms *terms, term_id name);

// A commit is about to take everything applied so far; and that commit is on disk.
void senders_seal(struct senders *senders);
void senders_committed(struct senders *senders);

// Into a world that has none.
void senders_copy(struct senders *to, struct terms *terms, const struct senders *from,
                  const struct terms *from_terms);
