// Tells the daemon what the seventy years have left: the truth, and what everybody knows of it.
#pragma once

#include "client/sim/town/town.h"

void backstory_send(struct sim *sim, const struct town *town);
void backstory_send_bond(struct sim *sim, const struct town *town, int person, int other);

// `attrs` that only show on the spot, which the caller owns: somebody's job, and a place's people.
json_t *backstory_job(const struct town *town, int person);
json_t *backstory_occupants(const struct town *town, int place);
