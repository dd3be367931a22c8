// An NPC's time concepts as people speak of them: their hours, their names, and how far a part of
// the day reaches each.
#pragma once

#include "store/mind/timing/graph.h"

// How strongly a cue reaches each concept, from 0 to 1. `cue` is one of the calendar's own parts,
// or any other stretch of the day.
void concepts_reach(const struct graph *graph, const struct day_part *cue,
                    double shares[CONCEPT_COUNT]);

// The sum of a node's links to the concepts of one of the calendar's parts.
double concepts_activation(const struct graph *graph, const struct links *links, uint32_t node,
                           unsigned part);

// A stretch of the day in which one learnt concept has mostly won, over the latest week.
struct learnt_concept {
    unsigned number;
    uint32_t contexts; // a bit for each context node that was on half the time or more
    double from_hour, to_hour;
};

// From midnight on. Returns how many.
size_t concepts_learnt(const struct network *network,
                       struct learnt_concept found[NETWORK_STEPS_A_DAY]);
