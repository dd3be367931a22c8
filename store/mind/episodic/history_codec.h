// The episodes in an entity's row.
#pragma once

#include "store/codec/codec.h"
#include "store/world/world.h"

// When reading, the history must be empty.
void code_history(struct codec *codec, struct world *world, struct history *history);
