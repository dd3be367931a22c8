// Periods that are counted from a deed: "before the wedding", "the night of the murder".
#pragma once

#include "store/mind/mind.h"

// Whether the words have that shape, and are no period that when_parse reads.
bool landmark_is_period(const struct calendar *calendar, struct text words);

// False if the NPC remembers no such deed. It reads all of the mind, so for a listener give it the
// disclosed copy.
bool landmark_period(const struct world *world, const struct entity *npc, struct text words,
                     struct period *period);
