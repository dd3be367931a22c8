// Holds what characters remember against what they did.
#pragma once

#include "client/sim/student/life.h"

// Sums over the lives: `days`, with a tally for each day bag from yesterday's back, and `week`,
// with the size of last week's bag.
json_t *accuracy_measure(struct sim *sim, const struct life *lives, int count);
