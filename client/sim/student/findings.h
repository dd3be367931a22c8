// The paper's experiment: what a student says of the evenings of the third week, once it is over.
#pragma once

#include "client/sim/student/life.h"

// The paper's Table III: the five most active tasks for each evening, and then for the week's.
json_t *findings_table(struct sim *sim, const struct life *student);

// Counts the students of whom each finding holds.
json_t *findings_count(struct sim *sim, const struct life *students, int count);
