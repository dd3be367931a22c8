// Takes those who are erased out of another entity's mind and truth, a step at a time. The mind is
// first read once for all of them, and is then rewritten only for those of whom it may hold
// something. A living mind and a saved one end alike.
#pragma once

#include "store/mind/erasure/erasures.h"

// True while there is more to do. Until then nothing else may read or change the entity, which
// keeps its place in `scrubbing`.
bool scrubbing_step(struct world *world, struct entity *entity, struct erasures *erasures);

// For when the entity goes.
void scrubbing_abandon(struct entity *entity);
