// Links a misdeed to the amends for it, in a mind that knows of both.
#pragma once

#include "store/base/keymap.h"
#include "store/mind/mind.h"

// The episode has just been added, and may be either.
void amends_link(struct world *world, struct entity *npc, const struct episode *added);

// After many have been added.
void amends_link_all(struct world *world, struct entity *npc);

// The keys of all the deeds for which the NPC remembers amends. For each it adds one such episode
// to the buffer, which borrows from the history. The caller closes both.
struct keymap amends_list(const struct entity *npc, struct buffer *amends);

// The amends that the NPC remembers for the deed with that key.
bool amends_find(const struct entity *npc, term_id key, struct episode *found);

// Amends with that key have been cut out of the mind, so the deed may count in full again.
void amends_unlink(struct world *world, struct entity *npc, term_id key);
