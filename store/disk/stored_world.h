// One named world, and how far the disk has kept up with it.
#pragma once

#include "store/disk/checkpoint_row.h"
#include "store/disk/name_list.h"
#include "store/disk/saves.h"

// About 5 ms of a disk's time, so a checkpoint delays the journal by no more than that.
#define CHECKPOINT_BYTES_A_COMMIT ((size_t)1 << 20)

// With more than this waiting, whatever makes rows waits too.
#define OUTBOX_ROW_BYTES (2 * CHECKPOINT_BYTES_A_COMMIT)

// Changes on their way to the disk.
struct outbox {
    struct change_list batches;     // all go into the next commit
    struct change_list checkpoints; // go a few at a time, so that they do not hold up the journal
    struct change_list save_ops;    // each `load` and `unsave` that a replay would meet
    size_t bytes, checkpoint_bytes;
    struct buffer scratch;
    struct buffer discarded; // of pointers to worlds, which are freed a little at a time
};

struct cache;
struct restore;

struct stored_world {
    struct world *world;
    struct outbox *outbox;
    struct cache *cache;
    struct text name; // its own copy
    uint64_t name_hash;
    int64_t row;
    int64_t next_batch;

    // A mind that is evicted goes into the generation after this one, which a checkpoint then ends.
    int64_t generation;
    struct buffer spans;
    uint64_t mind_sum; // see struct change
    uint64_t rows_posted, rows_committed;
    struct name_list names;
    struct buffer leavers; // see cache.c
    size_t first_leaver;
    bool is_renewing;

    // What a replay would go through: batches, and minds that have been evicted.
    size_t journal_bytes, evicted_bytes;

    // Why the start could not read the world, or NULL. `world` is then an empty stand-in, and
    // nothing of it reaches the disk.
    struct fault *damage;

    // What world ops have left for the next checkpoint to do.
    struct change_list checkpoint_extras;
    bool checkpoint_due; // however short the journal is
    uint64_t checkpoint_count;

    // The checkpoint under way. Its header is taken at its start and written after its rows.
    bool checkpointing;
    struct change_list ending;
    uint64_t ending_sum;

    struct saves saves;
    struct restore *restore; // a save that is being read, or NULL
    uint64_t erasures_made, erasures_on_disk, erasures_in_purge, erasures_purged;

    // The store's.
    uint64_t round_begun, round_done; // see store_request_checkpoint
    TAILQ_ENTRY(stored_world) among_busy, among_dropped;
    bool is_busy, is_dropped, is_counted;
    enum {
        FILE_TAKEN, // the rules file, or as much as it can
        FILE_DUE,
        FILE_UNFIT, // for its overrides
    } file_state;
    size_t measured_bytes;
    uint64_t ticket; // of its latest write
    uint64_t write_count;
    struct rhythm {        // see replay_cost.c
        uint64_t activity; // at the latest look that found any
        size_t look;
        size_t pauses[2]; // in looks, the latest first
    } rhythm;
};

// Takes the world.
struct stored_world *stored_world_new(struct text name, int64_t row, struct world *world,
                                      struct outbox *outbox, struct cache *cache);
void stored_world_free(struct stored_world *stored);

// Goes on from a checkpoint or a save, whose world it takes. The old world is freed later.
void stored_world_adopt(struct stored_world *stored, struct checkpoint *checkpoint);

static inline size_t stored_world_journal_bytes(const struct stored_world *stored)
{
    return stored->journal_bytes + journal_size(&stored->world->journal);
}

// Moves the journal's pending records to the outbox as one batch.
void stored_world_post_batch(struct stored_world *stored);

// Adds a change of the world's to the end of its queue in the outbox.
void stored_world_post(struct stored_world *stored, struct change *change);
void stored_world_post_names(struct stored_world *stored);

// For an entity that is up to date, and about to leave memory.
void stored_world_write_back(struct stored_world *stored, struct entity *entity);

// The world must be settled. Each changed entity is posted when it is next visited, or by
// stored_world_continue_checkpoint, which also ends it. If `save` has data, the checkpoint is also
// kept under that name.
void stored_world_begin_checkpoint(struct stored_world *stored, struct text save);
void stored_world_continue_checkpoint(struct stored_world *stored);
void stored_world_finish_checkpoint(struct stored_world *stored);

// Gives the first generation of a renewal, which the caller then begins.
int64_t stored_world_prepare_renewal(struct stored_world *stored);

// False unless the world has just ended one.
bool stored_world_follow_renewal(struct stored_world *stored);

// Gives up a damaged world's checkpoint and journal for a checkpoint of the stand-in, which is
// committed together with the next batch. No purge may be under way.
void stored_world_abandon_damaged(struct stored_world *stored);

// Takes back the rows that a world has posted for its checkpoints.
void outbox_withdraw(struct outbox *outbox, int64_t world);

// Takes the world, to free it later.
void outbox_discard(struct outbox *outbox, struct world *world);
