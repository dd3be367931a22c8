// Seventy years in yearly steps: arrivals, marriages, births and deaths.
#pragma once

#include "client/sim/town/town.h"

// Lives through them, up to the weeks before the founder's death.
void town_grow(struct town *town, int64_t seed, int residents);
