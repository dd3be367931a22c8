// Takes out of a mind all that its NPC would keep from one listener, and puts in the lies that it
// has told them. This is only ever done to a copy.
#pragma once

#include "store/world/world.h"

// `listener` is 0 for a stranger. From itself, the NPC keeps only what it does not know: who truly
// did a deed.
void withhold_from(struct world *world, struct entity *npc, term_id listener);
