// An NPC's own episodes as a timeline for people to read: a block for each day, children indented.
#pragma once

#include "store/mind/episodic/recall.h"

// `when` is the period as it was asked for, or empty.
void timeline_put(const struct world *world, const struct entity *entity, struct text when,
                  const struct recollection *recollection, struct buffer *out);
