// The game states the truth about an entity, by `entity` or by a deed that kills it.
#pragma once

#include "store/mind/mind.h"

bool stating_check(struct world *world, const struct profile_change *change, struct fault *fault);

// It takes out of the change whatever has been stated at a later time.
void stating_apply(struct world *world, struct profile_change *change, int64_t t);
