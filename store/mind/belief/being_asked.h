// An NPC remembers a question as a deed of the asker's, which is neither good nor bad. Asking costs
// a player nothing, so these have a small cap of their own, and push out no other memory.
#pragma once

#include "store/mind/belief/scene.h"

// The scene's speaker is the one who was asked. `about` may be 0.
void being_asked_remember(const struct scene *scene, term_id about);

// All of that asker's.
void being_asked_forget(struct world *world, struct entity *npc, term_id asker);
