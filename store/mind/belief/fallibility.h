// What a night does to beliefs: forgetting, mutation, transference and confabulation. They follow
// "Toward Characters Who Observe, Tell, Misremember, and Lie", under "Evidence".
#pragma once

#include "store/mind/belief/beliefs.h"

// One mind's night, or many nights rolled as one.
struct night_pass {
    struct world *world;
    struct entity *npc;
    const struct rules *rules;
    int64_t morning; // the day on which it ends
    int64_t nights;
};

// Whether another night could change one of its facets.
bool fallibility_pass(const struct night_pass *night);
