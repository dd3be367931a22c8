// Two ids turn out to be one character. `into` takes in the other's mind and truth at once, and a
// broadcast tells every other mind.
#pragma once

#include "store/mind/mind.h"

struct merging {
    term_id id, into;
};

bool merging_check(struct world *world, const struct merging *merging, struct fault *fault);
void merging_apply(struct world *world, const struct merging *merging, int64_t t);
