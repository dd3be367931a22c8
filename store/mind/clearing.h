// Deletes a whole mind, and gives back every name that it held.
#pragma once

#include "store/world/world.h"

// Whether it remembers, believes or feels anything. Its profile is no part of its mind.
bool mind_exists(const struct entity *entity);

// The entity must be visited.
void mind_clear(struct world *world, struct entity *entity);
