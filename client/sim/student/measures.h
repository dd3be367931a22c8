// What the characters say of their days, held against what they did and against the paper.
#pragma once

#include "client/sim/student/life.h"

// Sums over the lives: `days`, with a tally for each day bag from yesterday's back, and `week`,
// with the size of last week's bag.
json_t *accuracy_measure(struct sim *sim, const struct life *lives, int count);

// The paper's Table III: the five most active tasks for each evening, and then for the week's.
json_t *findings_table(struct sim *sim, const struct life *student);

// Counts the students of whom each finding holds.
json_t *findings_count(struct sim *sim, const struct life *students, int count);
