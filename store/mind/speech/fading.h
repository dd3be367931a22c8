// How long a line lasts. Small talk fades as a deed of its importance does, and each word that was
// new to the NPC makes it last longer.
#pragma once

#include "store/mind/speech/speech.h"

// Against the lines that the NPC has heard most lately. `stems` are packed.
unsigned fading_novelty(const struct speech *speech, struct text stems);

// From 0 to 1, as of an episode.
double fading_retention(const struct speech *speech, const struct kept_line *line,
                        const struct rules *rules, int64_t today);

// Both return whether any went.
bool fading_pass(struct world *world, struct entity *npc, const struct rules *rules, int64_t today);
bool fading_enforce_cap(struct world *world, struct entity *npc, const struct rules *rules,
                        int64_t today);
