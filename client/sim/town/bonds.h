// Who knows whom, and what they feel.
#pragma once

#include "client/sim/town/town.h"

bool town_are_kin(const struct town *town, int a, int b);
void town_meet(struct town *town, int person, int other, double days_together);
void town_mingle(struct town *town);                                       // a year's meetings
const char *town_relation(const struct town *town, int person, int other); // NULL for a stranger
