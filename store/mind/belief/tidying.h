// Keeps beliefs within their cap, and drops those that have run out. Nothing here rolls dice.
#pragma once

#include "store/mind/belief/fallibility.h"
#include "store/mind/belief/model.h"

// Forgotten facets go first, then the weakest, and never a pinned one.
void tidying_enforce_cap(struct world *world, struct entity *npc, const struct rules *rules,
                         int64_t today);

// Drops old whereabouts, topics and residues, unlists the day's surplus evidence, and meets a
// cap that has been lowered.
void tidying_pass(const struct night_pass *night);
