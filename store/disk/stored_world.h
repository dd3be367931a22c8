// One named world, and how far the disk has kept up with it.
#pragma once

#include "store/disk/commit.h"
#include "store/disk/saves.h"
#include "store/world/world.h"

// Changes on their way to the disk.
struct outbox {
    struct change_list batches;     // all go into the next commit
    struct change_list checkpoints; // go a few at a time, so that they do not hold up the journal
    struct change_list save_ops;    // each `load` and `unsave` that a replay would meet
    size_t bytes, checkpoint_bytes;
    struct buffer scratch;
    struct buffer discarded; // of pointers to worlds, which are freed a little at a time
};

struct restore;

struct stored_world {
    struct world *world;
    struct outbox *outbox;
    struct text name; // its own copy
    uint64_t name_hash;
    int64_t row;
    int64_t generation; // of the latest checkpoint, whole or under way
    int64_t next_batch;
    size_t journal_bytes; // in batches since that checkpoint began
    int64_t base;         // the latest generation that has a row for every entity
    uint64_t mind_sum;    // see struct change

    // Why the start could not read the world, or NULL. `world` is then an empty stand-in, and
    // nothing of it reaches the disk.
    struct fault *damage;

    // What world ops have left for the next checkpoint to do.
    struct change_list checkpoint_extras;
    bool needs_new_base; // entities have gone, or are not those of the last checkpoint
    bool rewrite_due;    // the last checkpoint is damaged on disk

    // The checkpoint under way. Its header is taken at its start and written after its rows.
    bool checkpointing;
    struct change_list ending;
    uint32_t entities_left;

    struct saves saves;
    struct restore *restore; // a save that is being read, or NULL
    uint64_t erasures_made, erasures_on_disk, erasures_purged;

    uint64_t round_begun, round_done; // see store_request_checkpoint
};

// Takes the world.
struct stored_world *stored_world_new(struct text name, int64_t row, struct world *world,
                                      struct outbox *outbox);
void stored_world_free(struct stored_world *stored);

static inline size_t stored_world_journal_bytes(const struct stored_world *stored)
{
    return stored->journal_bytes + stored->world->journal.pending.size;
}

// Moves the journal's pending records to the outbox as one batch.
void stored_world_post_batch(struct stored_world *stored);

// Adds a change of the world's to the end of its queue in the outbox.
void stored_world_post(struct stored_world *stored, struct change *change);

// The world must be settled. Each changed entity is posted when it is next visited, and once all
// have been, stored_world_finish_checkpoint makes the generation whole. If `save` has data, the
// checkpoint is also kept under that name.
void stored_world_begin_checkpoint(struct stored_world *stored, struct text save);
void stored_world_finish_checkpoint(struct stored_world *stored);

// Gives up a damaged world's checkpoint and journal for a checkpoint of the stand-in, which is
// committed together with the next batch. No purge may be under way.
void stored_world_abandon_damaged(struct stored_world *stored);

// Takes back the rows that a world has posted for its checkpoints.
void outbox_withdraw(struct outbox *outbox, int64_t world);

// Takes the world, to free it later.
void outbox_discard(struct outbox *outbox, struct world *world);
