// Measures what the town believes. Each function returns figures that the caller owns.
#pragma once

#include "client/sim/town/hunt.h"

// How many beliefs are held, and how many are true. `hunt` is NULL before the founder's death.
json_t *survey_accuracy(struct sim *sim, const struct town *town, const struct hunt *hunt, int day);

// The pieces of evidence behind beliefs, counted by type.
json_t *survey_evidence(struct sim *sim, const struct town *town, const struct hunt *hunt);

// The longest path that can still be followed of a belief about the figure, a false one if there
// is any. Null if nobody believes anything.
json_t *survey_rumour(struct sim *sim, const struct town *town, const struct hunt *hunt);

// The `holders` that `trace` gives for one feature.
json_t *survey_holders(struct sim *sim, const char *subject, int feature);
