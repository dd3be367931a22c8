// A world's tables keep the size that they had at its busiest, so many worlds that had each filled
// the cache once would fill it with empty tables.
#pragma once

#include "store/world/world.h"

bool world_should_shrink(const struct world *world);

// Makes them afresh. That changes every term's id, so it does nothing while a call holds one. Not
// for a replay.
void world_shrink(struct world *world);
