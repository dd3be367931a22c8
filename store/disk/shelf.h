// One named world, and how far the disk has kept up with it.
#pragma once

#include "store/disk/commit.h"
#include "store/world/world.h"

// Changes on their way to the disk.
struct outbox {
    struct change_list batches;     // all go into the next commit
    struct change_list checkpoints; // go a few at a time, so that they do not hold up the journal
    size_t bytes, checkpoint_bytes;
    struct buffer scratch;
};

struct shelf {
    struct world *world;
    struct outbox *outbox;
    struct text name; // its own copy
    int64_t row;
    int64_t generation; // of the latest checkpoint, whole or under way
    int64_t next_batch;
    size_t journal_bytes; // in batches since that checkpoint's cut
    uint64_t mind_sum;    // of every entity's latest row checksum, so that a lost row shows

    // The checkpoint under way. Its header is taken at the cut and written after its rows.
    bool cutting;
    struct buffer header;
    int64_t first_batch;
    uint32_t entities_left;

    uint64_t round_begun, round_done; // see vault_request_checkpoint
};

// Takes the world.
struct shelf *shelf_new(struct text name, int64_t row, struct world *world, struct outbox *outbox);
void shelf_free(struct shelf *shelf);

static inline size_t shelf_journal_bytes(const struct shelf *shelf)
{
    return shelf->journal_bytes + shelf->world->journal.pending.size;
}

// Moves the journal's pending records to the outbox as one batch.
void shelf_post_batch(struct shelf *shelf);

// The world must be settled. Each changed entity is posted when it is next visited, and once all
// have been, shelf_finish_checkpoint makes the generation whole.
void shelf_begin_checkpoint(struct shelf *shelf);
void shelf_finish_checkpoint(struct shelf *shelf);

// Reads a checkpoint's header into a new shelf. The sum is what its rows must come to.
bool shelf_load_header(struct shelf *shelf, struct text body, uint64_t *expected_mind_sum);
