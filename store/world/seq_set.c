#include "store/world/seq_set.h"

#include "store/base/number.h"

// NULL if `seq` is in none.
static struct seq_gap *gap_around(const struct seq_set *seqs, int64_t seq)
{
    uint32_t place;
    BISECT(place, seqs->gap_count, seqs->gaps[place].last < seq);
    return place < seqs->gap_count && seqs->gaps[place].first <= seq ? &seqs->gaps[place] : NULL;
}

enum seq_state seq_set_state(const struct seq_set *seqs, int64_t seq)
{
    if (seq > seqs->highest)
        return SEQ_AHEAD;
    if (seq == 0)
        return seqs->used_zero ? SEQ_USED : SEQ_OVERTAKEN;
    const struct seq_gap *gap = gap_around(seqs, seq);
    if (!gap)
        return SEQ_USED;
    return gap == seqs->gaps && seqs->first_gap_is_merged ? SEQ_FORGOTTEN : SEQ_OVERTAKEN;
}

static void insert_gap(struct seq_set *seqs, struct heap *heap, uint32_t place, struct seq_gap gap)
{
    if (gap.first > gap.last)
        return;
    HEAP_RESERVE(heap, seqs->gaps, seqs->gap_capacity, seqs->gap_count + 1);
    array_open_gap(seqs->gaps, &seqs->gap_count, place, sizeof gap);
    seqs->gaps[place] = gap;
}

static void trim_gaps(struct seq_set *seqs, struct heap *heap)
{
    seqs->gaps =
        heap_trim(heap, seqs->gaps, &seqs->gap_capacity, seqs->gap_count, sizeof *seqs->gaps);
}

static void split_gap(struct seq_set *seqs, struct heap *heap, int64_t seq)
{
    uint32_t place = (uint32_t)(gap_around(seqs, seq) - seqs->gaps);
    struct seq_gap whole = seqs->gaps[place];
    array_close_gap(seqs->gaps, &seqs->gap_count, place, sizeof whole);
    insert_gap(seqs, heap, place, (struct seq_gap){seq + 1, whole.last});
    insert_gap(seqs, heap, place, (struct seq_gap){whole.first, seq - 1});
    trim_gaps(seqs, heap);
}

void seq_set_use(struct seq_set *seqs, struct heap *heap, int64_t seq)
{
    if (seq > seqs->highest) {
        insert_gap(seqs, heap, seqs->gap_count, (struct seq_gap){seqs->highest + 1, seq - 1});
        seqs->highest = seq;
    } else if (seq == 0) {
        seqs->used_zero = true;
    } else if (seq_set_state(seqs, seq) == SEQ_OVERTAKEN) {
        split_gap(seqs, heap, seq);
    }
}

int64_t seq_set_highest_up_to(const struct seq_set *seqs, int64_t seq)
{
    if (seq > seqs->highest)
        return seqs->highest;
    const struct seq_gap *gap = gap_around(seqs, seq);
    return gap ? gap->first - 1 : seq;
}

void seq_set_merge_gaps(struct seq_set *seqs, struct heap *heap, uint32_t most)
{
    if (seqs->gap_count <= most)
        return;
    struct seq_gap *kept = seqs->gaps + seqs->gap_count - most;
    kept->first = seqs->gaps[0].first;
    memmove(seqs->gaps, kept, most * sizeof *kept);
    seqs->gap_count = most;
    seqs->first_gap_is_merged = true;
    trim_gaps(seqs, heap);
}

void seq_set_own_gaps(struct seq_set *seqs, struct heap *heap)
{
    const struct seq_gap *shared = seqs->gaps;
    size_t size = seqs->gap_count * sizeof *shared;
    seqs->gaps = size > 0 ? memcpy(heap_resize(heap, NULL, size), shared, size) : NULL;
    seqs->gap_capacity = seqs->gap_count;
}
