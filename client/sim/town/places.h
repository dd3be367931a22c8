// Homes, businesses and jobs.
#pragma once

#include "client/sim/town/town.h"

int town_provide_home(struct town *town, int owner);
void town_do_business(struct town *town); // a year's bequests, new businesses and hiring
struct group town_people_of(const struct town *town, int place); // who lives or works there
const char *town_job(const struct town *town, int person);       // or NULL
double town_prestige(const struct town *town, int person);
