// Turns what the game says an NPC did into episodes: the storing of Brom, Pešková and Lukavský,
// "What Does Your Actor Remember?", section 4.
#pragma once

#include "store/mind/mind.h"

struct deed {
    term_id actor;
    int64_t duration;
    // Its terms, importance and valence, and the flags PINNED, SECRET, FATAL and RATED. Without
    // RATED the importance comes from the rules.
    struct episode details;
    term_id seen_as;
    term_id *objects, *witnesses;
    uint32_t object_count, witness_count;
};

bool deed_check(struct world *world, const struct deed *deed, struct fault *fault);

// Both return the id of the episode at the path's last level.
uint64_t deed_do(struct world *world, const struct deed *deed, int64_t t);
uint64_t deed_begin(struct world *world, const struct deed *deed, int64_t t);
