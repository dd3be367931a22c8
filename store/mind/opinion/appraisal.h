// How somebody else's deed enters a mind, whether it is seen or heard of.
#pragma once

#include "store/mind/belief/evidence.h"
#include "store/mind/mind.h"

// Makes the record this NPC's own: it matters more if the target is close, and the NPC may have
// taken part.
void appraisal_make(const struct world *world, const struct entity *npc, struct episode *record);

// Adds an appraised record, and all that follows from it. `grounds` is how the NPC knows.
void appraisal_add(struct world *world, struct entity *npc, const struct episode *record,
                   const struct evidence *grounds);

// Puts it in place of the one with its id, as history_replace does.
void appraisal_revise(struct world *world, struct entity *npc, const struct rules *rules,
                      const struct episode *record);
