// An NPC's routine: how often it has lately been at each thing at each time of day.
#pragma once

#include "store/mind/timing/graph.h"

// The links between nodes and concepts, whose weights are plain counts. `is_wanted` has an item for
// each node, or is NULL for all.
struct links usual_links(const struct graph *graph, const bool *is_wanted);

// From 0 to 1, by the counts of the path's top-level task.
double usual_commonplace(struct graph *graph, term_id task);

// Whether a storing of the task would now be left out of a day's bag.
bool usual_is_commonplace(const struct world *world, const struct entity *npc,
                          const struct rules *rules, int64_t today, term_id task);
