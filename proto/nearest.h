// "Did you mean ...?": picks the known name that is closest to a mistyped one.
#pragma once

#include "common/text.h"

struct nearest {
    struct text wanted;
    const char *best; // NULL while nothing offered is close
    size_t best_distance;
};

static inline struct nearest nearest_to(struct text wanted)
{
    return (struct nearest){.wanted = wanted};
}

// `name` must outlive the search.
void nearest_offer(struct nearest *search, const char *name);
