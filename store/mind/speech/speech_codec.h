// Lines in a row, and apart from one.
#pragma once

#include "store/mind/speech/speech.h"

// Adds some of the NPC's lines to `out`, with their sources and without their vectors. It sorts
// them.
void speech_put_some(struct world *world, const struct entity *npc, const struct kept_line **lines,
                     size_t count, struct buffer *out);

// Gives them to a copy of that NPC, which has none.
void speech_load_some(struct world *world, struct entity *npc, struct text bytes);
