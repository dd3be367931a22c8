// How one NPC stands to another, as the game has stated it.
#pragma once

#include "store/mind/belief/beliefs.h"

// Whatever is left out stays as it was.
struct relation_change {
    term_id npc, other, kind;
    bool has_affinity, has_romance;
    millionths affinity, romance;
};

// A stranger's is all zeros.
struct relation relation_to(const struct world *world, const struct entity *npc, term_id other);

bool relation_check(const struct world *world, const struct relation_change *change,
                    struct fault *fault);
void relation_change(struct world *world, const struct relation_change *change, int64_t t);
