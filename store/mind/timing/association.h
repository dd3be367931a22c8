// Recall by spreading activation: one step along a bag's links, from some cues.
#pragma once

#include "store/base/shortlist.h"
#include "store/mind/timing/chronobag.h"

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

// A finished shortlist of `struct active_node`, the most active first. The cues are not in it, and
// learnt concepts are given as the parts of the day that they lie in.
struct shortlist association_spread(const struct graph *graph, struct bag bag,
                                    const struct cues *cues, size_t limit);
