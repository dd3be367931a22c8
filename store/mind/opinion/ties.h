// How close an NPC is to somebody, by the relation that the game has stated.
#pragma once

#include "store/mind/belief/beliefs.h"

// From -1 for the worst enemy to 1 for a partner, a parent or a child. A stranger's is 0.
double tie_of(const struct terms *terms, const struct rules *rules,
              const struct relation *relation);
double tie_to(const struct world *world, const struct entity *npc, const struct rules *rules,
              term_id other);
