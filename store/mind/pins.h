// Pinned episodes and pinned facets share one cap.
#pragma once

#include "store/world/world.h"

// `npc` may be NULL.
uint32_t pins_count(const struct entity *npc);

bool pins_check_room(const struct world *world, term_id npc, uint32_t added, struct fault *fault);
