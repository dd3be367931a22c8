// Links a misdeed to the amends for it, in a mind that knows of both.
#pragma once

#include "store/mind/mind.h"

// The episode has just been added, and may be either.
void amends_link(struct world *world, struct entity *npc, const struct episode *added);

// The amends that the NPC remembers for the deed with that key.
bool amends_find(const struct entity *npc, term_id key, struct episode *found);

// Amends with that key have been cut out of the mind, so the deed may count in full again.
void amends_unlink(struct world *world, struct entity *npc, term_id key);
