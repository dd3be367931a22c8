// Makes a world out of a checkpoint's or a save's rows, one at a time, and checks them.
#pragma once

#include "store/disk/commit.h"
#include "store/world/world.h"

struct rebuild {
    struct world *world; // new, and its owner's to free
    struct text world_name;
    bool begun;
    int64_t generation, base, first_batch;
    uint64_t mind_sum, expected_mind_sum;
    struct buffer last_id; // the next fetch starts after it
};

// Takes the first of the rows. After a failure the world must be thrown away.
bool rebuild_take(struct rebuild *rebuild, struct change_list *rows, struct fault *fault);

// Whether the minds so far are all of them.
bool rebuild_check(const struct rebuild *rebuild, struct fault *fault);

// Reads one mind into a new world, which is good for nothing else. NULL if the bytes are damaged.
struct entity *rebuild_lone_mind(struct world *world, struct text body);

// Returns false.
bool world_damaged(struct text world_name, const char *what, struct fault *fault);
