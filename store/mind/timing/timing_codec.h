// The chronobags and learnt concepts in an entity's row.
#pragma once

#include "store/codec/codec.h"
#include "store/world/world.h"

// When reading, the entity must have none yet.
void code_timing(struct codec *codec, struct world *world, struct entity *entity);
