// A mind as its NPC would show it to one listener, alone in a world of its own. Answers in words
// are made from that world, so they cannot hold what the NPC keeps back or does not know.
#pragma once

#include "store/world/world.h"

// Besides the mind, the new world has the rules, the clock, and the display name and kind of all
// that the mind mentions. The NPC must be visited. `listener` has no data for a stranger. The
// caller frees the world.
struct world *disclosure_of(struct world *world, const struct entity *npc, struct text listener);
