// Lines in conversation: which of them an NPC repeats, and what repeating one does.
#pragma once

#include "store/base/dice.h"
#include "store/mind/belief/scene.h"
#include "store/mind/speech/speech.h"

// The lines that the speaker volunteers to the hearer, the most important first. Telling them
// leaves them in place. Returns how many.
size_t retelling_choose(const struct scene *scene, dice_key dice,
                        const struct kept_line *chosen[CONVERSATION_MAX_REMARKS]);

void retelling_tell(const struct scene *scene, const struct kept_line *line);

// How the line first reached the NPC.
struct evidence retelling_grounds(const struct entity *npc, const struct kept_line *line);
