// What follows from the trees and the things together.
#pragma once

#include "client/sim/sim.h"

// Names the rooms, and says which needs and top-level goals each thing affords.
void scenario_describe(struct sim *sim);

// The counts behind the paper's Table 2.
json_t *scenario_count(void);
