// Daily life, in the paper's timesteps: a day and a night, each spent in one place.
#pragma once

#include "client/sim/town/town.h"

static inline int64_t routine_time(int day, enum shift shift)
{
    return day * SIM_DAY + (shift == SHIFT_DAY ? 10 : 20) * SIM_HOUR;
}

// Everybody goes somewhere, looks about, and perhaps talks.
void routine_step(struct sim *sim, struct town *town, int day, enum shift shift);

// Who else is where `person` is, of those old enough to talk.
struct group routine_company(const struct town *town, int person);

void routine_converse(struct sim *sim, const struct town *town, int person, int other);
