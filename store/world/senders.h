// How far each client's numbered writes have got, so that a resend is applied exactly once.
#pragma once

#include "store/names/terms.h"
#include "store/world/seq_set.h"

#include <sys/queue.h>

// Clients take a fresh name for each run, so the one that has been silent longest makes room.
#define SENDERS_MAX 10000
// Of all of a world's clients together. One that skips numbers may leave a gap with each write.
#define SENDERS_MAX_GAPS 65536
#define SEQ_NONE (-1)

struct progress {
    int64_t highest;  // the highest `seq` used up, or 0
    int64_t complete; // every one from 1 to this is used up
};

// A `load` or a `drop`, and what it answered.
struct opening {
    int64_t seq, timeline, clock;
};

struct sender {
    TAILQ_ENTRY(sender) by_recency;
    term_id name;
    struct seq_set seqs;
    bool out_of_order;       // one of its writes has come after a higher one
    struct opening opening;  // its latest; the timeline is 0 if it has made none
    struct progress sealed;  // as of the commit under way
    struct progress durable; // as of the last commit
    unsigned commits_behind;
};

struct senders {
    TAILQ_HEAD(sender_list, sender) by_recency; // the most recent last
    uint32_t count, gap_count;
};

void senders_init(struct senders *senders);
void senders_close(struct senders *senders, struct heap *heap);

// NULL if the world does not remember that client.
const struct sender *senders_find(const struct terms *terms, struct text name);

// Finds or adds the client, and notes that it has just been heard from.
struct sender *senders_hear(struct senders *senders, struct terms *terms, term_id name);

// The same, and uses up `seq`.
void senders_use(struct senders *senders, struct terms *terms, term_id name, int64_t seq);

// The write that was heard last has opened a timeline.
void senders_note_opening(struct senders *senders, struct opening opening);

// A commit is about to take everything applied so far; and that commit is on disk.
void senders_seal(struct senders *senders);
void senders_committed(struct senders *senders);

// Into a world that has none.
void senders_copy(struct senders *to, struct terms *terms, const struct senders *from,
                  const struct terms *from_terms);
