// Which numbers one client's writes have used up. They may skip, and may arrive in any order.
#pragma once

#include "store/base/heap.h"

#include <stdbool.h>

// Numbers that were passed over. Nothing tells one that was skipped from one that is on its way.
struct seq_gap {
    int64_t first, last;
};

// Zero it to start.
struct seq_set {
    int64_t highest;
    struct seq_gap *gaps; // in order, all above 0 and below `highest`
    uint32_t gap_count, gap_capacity;
    bool used_zero;
    bool first_gap_is_merged; // out of several, so that it covers used numbers too
};

enum seq_state {
    SEQ_AHEAD,     // unused, and above all that are used
    SEQ_OVERTAKEN, // unused
    SEQ_USED,
    SEQ_FORGOTTEN, // used or not
};

enum seq_state seq_set_state(const struct seq_set *seqs, int64_t seq);

// Only an unused number changes anything.
void seq_set_use(struct seq_set *seqs, struct heap *heap, int64_t seq);

// Every number from 1 to this one is used.
static inline int64_t seq_set_complete(const struct seq_set *seqs)
{
    return seqs->gap_count > 0 ? seqs->gaps[0].first - 1 : seqs->highest;
}

// The highest number up to `seq` that is known to be used, or 0.
int64_t seq_set_highest_up_to(const struct seq_set *seqs, int64_t seq);

// Merges the oldest gaps into one, so that at most `most` are left. `most` is at least 1.
void seq_set_merge_gaps(struct seq_set *seqs, struct heap *heap, uint32_t most);

// Gives a copy gaps of its own, in place of those that it shares with its original.
void seq_set_own_gaps(struct seq_set *seqs, struct heap *heap);
