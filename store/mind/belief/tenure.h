// When a facet's values were believed, worked out from the evidence that it still lists.
#pragma once

#include "store/mind/belief/facet.h"

// Empty if `from` is not before `until`.
struct tenure {
    int64_t from, until;
};

// The latest time for which that candidate was surely the believed one. Evidence that is no longer
// listed is taken to have come when it would shorten that most. The facet must be aged.
struct tenure tenure_of(const struct facet *facet, unsigned candidate, const struct rules *rules,
                        int64_t now);
