// The relations, mental models, rumours and lies in an entity's row.
#pragma once

#include "store/codec/codec.h"
#include "store/world/world.h"

// When reading, the entity must have no beliefs yet.
void code_beliefs(struct codec *codec, struct world *world, struct entity *entity);
