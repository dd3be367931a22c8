// Keeps a mind's facets within their cap.
#pragma once

#include "store/mind/belief/model.h"

// Forgotten facets go first, then the weakest, and never a pinned one.
void crowding_enforce_cap(struct world *world, struct entity *npc, const struct rules *rules,
                          int64_t today);
