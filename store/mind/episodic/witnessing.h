// What the witnesses of a deed remember, and what they and its actor know of one another.
#pragma once

#include "store/mind/belief/evidence.h"
#include "store/mind/episodic/deeds.h"

// The witnesses as a group, or 0 if there are none or too many. The caller gets one reference.
term_id witnessing_audience(struct world *world, struct term_list witnesses);

// The NPC need not keep that episode from those who saw it.
void witnessing_note(struct world *world, struct entity *npc, const struct deed *deed,
                     uint64_t episode);

struct evidence witnessing_sight(const struct world *world, const struct entity *npc,
                                 const struct episode *episode);

// `seen` is the actor's own record.
void witnessing_show(struct world *world, const struct deed *deed, struct episode seen);
