// What the town makes of its habitual liars, and of a thief.
#pragma once

#include "client/sim/town/town.h"

struct repute_plan {
    int residents, days; // the days before the theft
    int liars_percent, witnesses;
};

// Grows the town afresh in the world that `sim` is in, and gives figures that the caller owns.
json_t *repute_run(struct sim *sim, struct town *town, struct repute_plan plan);

void repute_print(const json_t *figures);
