// The row of a checkpoint or a save: all of a world but its entities, and where to find those.
#pragma once

#include "store/disk/commit.h"
#include "store/world/world.h"

struct checkpoint {
    struct world *world;
    struct buffer spans;
    int64_t generation, first_batch;
    uint64_t mind_sum;
    uint64_t number; // of the world's checkpoints so far; not in a save
};

// The latest checkpoint has the empty name.
struct change *checkpoint_put(const struct checkpoint *checkpoint, struct text name,
                              struct text world_name);

// `checkpoint->world` must be new. After a failure it must be thrown away.
bool checkpoint_load(struct checkpoint *checkpoint, const struct change *row,
                     struct text world_name, struct fault *fault);

// These two read as little as they can.
bool checkpoint_is_intact(const struct change *row, struct text world_name);
int64_t checkpoint_clock(const struct change *row);

// Frees its world too, if it has one.
void checkpoint_close(struct checkpoint *checkpoint);

// Returns false.
bool world_damaged(struct text world_name, const char *what, struct fault *fault);
