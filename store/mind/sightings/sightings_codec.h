// The sightings in an entity's row, and what it knows objects to be for.
#pragma once

#include "store/codec/codec.h"
#include "store/world/world.h"

// When reading, the entity must have none yet.
void code_sightings(struct codec *codec, struct world *world, struct entity *entity);
