// A chronobag's links, worked out by living through its days and nights again: equation 1 of
// "Timing in Episodic Memory for Virtual Characters", and its nightly competition.
#pragma once

#include "store/base/shortlist.h"
#include "store/mind/timing/bags.h"
#include "store/mind/timing/graph.h"

// Of any kind of bag. One that is no longer kept has none.
struct links chronobag_links(const struct graph *graph, struct bag bag);

static inline bool chronobag_takes(struct bag bag, const struct storing *storing)
{
    return storing->day >= bag.first_day && storing->day <= bag.last_day &&
           !(bag.kind == BAG_DAY && storing->commonplace);
}

struct cues {
    const struct day_part *part; // or NULL
    struct term_list tasks;      // labels
    struct term_list ids;        // of objects, people or places
};

struct active_node {
    struct text name;
    double activation;
    uint8_t kind, depth;
};

// Recall by spreading activation: one step along a bag's links, from the cues. Gives a finished
// shortlist of `struct active_node`, the most active first. The cues are not in it, and
// learnt concepts are given as the parts of the day that they lie in.
struct shortlist chronobag_spread(const struct graph *graph, struct bag bag,
                                  const struct cues *cues, size_t limit);
