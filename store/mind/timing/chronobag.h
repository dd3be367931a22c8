// A chronobag's links, worked out by living through its days and nights again: equation 1 of
// "Timing in Episodic Memory for Virtual Characters", and its nightly competition.
#pragma once

#include "store/mind/timing/bags.h"
#include "store/mind/timing/graph.h"

// Of any kind of bag. One that is no longer kept has none.
struct links chronobag_links(const struct graph *graph, struct bag bag);

static inline bool chronobag_takes(struct bag bag, const struct storing *storing)
{
    return storing->day >= bag.first_day && storing->day <= bag.last_day &&
           !(bag.kind == BAG_DAY && storing->commonplace);
}
