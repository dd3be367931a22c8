// Costs are in bytes of a journal of deeds, of which a start replays about eight in a microsecond.
#include "store/disk/replay_cost.h"

// While writes go on, a checkpoint waits until the replay costs as much as it would. These two keep
// its share of the CPU under a quarter.
#define MIND_BYTES_A_JOURNAL_BYTE 8
#define EFFORT_A_JOURNAL_BYTE 4

#define MIND_BYTES_READ_A_JOURNAL_BYTE 24
// Even a checkpoint of one mind goes through all the entities, and writes the census.
#define WORLD_BYTES_A_JOURNAL_BYTE 1024
// A start replays every world, so they share --checkpoint-after.
#define MOST_SHARES 64

// Once writes have stopped, a far shorter replay is worth a checkpoint.
#define QUIET_DISCOUNT 32
#define LOOKS_AFTER_A_BURST 2
// Without a burst it waits longer, and longer the more it would write.
#define LOOKS_AFTER_A_TRICKLE 20
#define MIND_BYTES_A_LOOK ((size_t)1 << 20)
// A game that pauses between its writes would wear the disk out, so a silence must also be twice as
// long as such a pause. One of over a minute was a rest.
#define MOST_LOOKS_OF_A_PAUSE 240

static size_t share_of_the_changed(const struct world *world, size_t of_all)
{
    return world->changed_count < world->whole_count
               ? of_all / world->whole_count * world->changed_count
               : of_all;
}

// They may be larger than the others, or have grown since their first change.
static size_t changed_bytes(const struct world *world)
{
    return max_size(world->changed_bytes, share_of_the_changed(world, world->heap.bytes));
}

// Those that have left memory have been written.
static size_t bytes_to_write(const struct world *world)
{
    return min_size(changed_bytes(world), world->heap.bytes);
}

// Prose is as long in a row as it is in the journal, and would otherwise be written over and over.
static size_t cost_of_a_checkpoint(const struct world *world)
{
    return (bytes_to_write(world) + world->rules->file->shared.key.size) /
               MIND_BYTES_A_JOURNAL_BYTE +
           share_of_the_changed(world, world->terms.prose_bytes / 2) +
           world->heap.bytes / WORLD_BYTES_A_JOURNAL_BYTE;
}

static size_t cost_of_the_records(const struct stored_world *stored)
{
    return stored_world_journal_bytes(stored) + stored->evicted_bytes / MIND_BYTES_A_JOURNAL_BYTE;
}

// With no records there is no replay, whatever nights the minds have taken.
static size_t cost_of_the_writes(const struct stored_world *stored)
{
    size_t records = cost_of_the_records(stored);
    return records > 0 ? records + stored->world->effort_spent / EFFORT_A_JOURNAL_BYTE : 0;
}

static size_t least_cost(const struct store *store)
{
    return store->checkpoint_bytes /
           (size_t)min_i64(max_i64(store->existing_count, 1), MOST_SHARES);
}

bool replay_is_noticeable(const struct store *store, const struct stored_world *stored)
{
    size_t writes = cost_of_the_writes(stored);
    size_t reading = changed_bytes(stored->world) / MIND_BYTES_READ_A_JOURNAL_BYTE;
    return writes > 0 && writes + reading >= least_cost(store) / QUIET_DISCOUNT;
}

static uint64_t activity_of(const struct stored_world *stored)
{
    return stored->write_count + stored->evicted_bytes;
}

static size_t looks_to_wait(const struct stored_world *stored)
{
    const struct world *world = stored->world;
    const size_t *pauses = stored->rhythm.pauses;
    size_t looks = cost_of_the_records(stored) >= cost_of_a_checkpoint(world) / QUIET_DISCOUNT
                       ? LOOKS_AFTER_A_BURST
                       : LOOKS_AFTER_A_TRICKLE + bytes_to_write(world) / MIND_BYTES_A_LOOK;
    return max_size(looks, 2 * min_size(pauses[0], pauses[1]));
}

bool replay_is_too_long(const struct store *store, const struct stored_world *stored)
{
    size_t writes = cost_of_the_writes(stored);
    if (writes >= least_cost(store) && writes >= cost_of_a_checkpoint(stored->world))
        return true;
    const struct rhythm *rhythm = &stored->rhythm;
    return activity_of(stored) == rhythm->activity &&
           store->looks - rhythm->look >= looks_to_wait(stored) &&
           replay_is_noticeable(store, stored);
}

void replay_note_time(const struct store *store, struct stored_world *stored)
{
    struct rhythm *rhythm = &stored->rhythm;
    if (activity_of(stored) == rhythm->activity)
        return;
    size_t pause = store->looks - rhythm->look;
    if (pause > 1) {
        rhythm->pauses[1] = rhythm->pauses[0];
        rhythm->pauses[0] = pause <= MOST_LOOKS_OF_A_PAUSE ? pause : 0;
    }
    rhythm->activity = activity_of(stored);
    rhythm->look = store->looks;
}
