// Takes one erased id out of another entity. It reads no rules and no clock, so it has the same
// effect on a living mind and on a saved one.
#pragma once

#include "store/world/world.h"

// An entity that never mentioned the id is left exactly as it was.
void scrub_entity(struct world *world, struct entity *entity, struct text id);
