// The paper's action selection, one atomic action a step.
#pragma once

#include "client/sim/shaman/shaman.h"

// Shamans of one `run` have the same days ahead of them, and find their things in the same places.
void shaman_init(struct shaman *shaman, int64_t seed, int run, double dynamic);

// Lives through the next step. After a day's last, she has stopped all that she was doing.
void shaman_step(struct sim *sim, struct shaman *shaman);
