// Deeds in conversation: which of them an NPC brings up, and what telling one does.
#pragma once

#include "store/base/dice.h"
#include "store/mind/belief/scene.h"

// The deeds that the speaker volunteers to the hearer, the most important first. They borrow from
// the speaker's mind, which telling them leaves in place. Returns how many.
size_t gossip_choose(const struct scene *scene, dice_key dice,
                     struct episode chosen[CONVERSATION_MAX_REMARKS]);

// Tells one of the speaker's episodes. `blame` is 0 to name the actor that it remembers.
void gossip_tell(const struct scene *scene, const struct episode *episode, term_id blame);
