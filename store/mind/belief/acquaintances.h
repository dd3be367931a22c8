// Whom an NPC knows of, as against the things and places that it knows.
#pragma once

#include "store/base/keymap.h"
#include "store/mind/mind.h"

// The ids of all who have had a part in a deed that it remembers, or whom it has heard from, has a
// belief or an opinion about, or is related to. The caller closes the set.
struct keymap acquaintances_of(const struct world *world, const struct entity *npc);
