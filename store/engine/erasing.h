// A player's right to be forgotten. Their own entity goes at once. Every other is scrubbed when it
// is next visited, as if by a night.
#pragma once

#include "store/engine/write.h"

void erasing_begin(struct world *world, struct text id);

// Whether the write could meet or spread an identifier before the sweep has reached every entity.
bool erasing_holds_up(const struct world *world, const struct write *write);
