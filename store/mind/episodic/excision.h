// A designer cuts an episode out of a mind, as if it had never been there.
#pragma once

#include "store/mind/mind.h"

// Takes the episodes below it too, pinned or not, and what its parents had from them. It leaves
// no residue of opinion. The entity must have been edited. Returns how many episodes went.
size_t excision_cut(struct world *world, struct entity *entity, uint64_t id);
