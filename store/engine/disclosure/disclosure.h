// A mind as its NPC would show it to one listener, alone in a world of its own. Answers in words
// are made from that world, so they cannot hold what the NPC keeps back or does not know.
#pragma once

#include "store/engine/mind_copy.h"

// Puts that mind into the copy's world, with the display name and kind of all that it mentions.
// `listener` has no data for a stranger.
struct entity *disclose(struct mind_copy *copy, struct text listener);
