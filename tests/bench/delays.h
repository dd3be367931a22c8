// How long a write takes to reach the disk by itself, and how long a flood holds up a query.
#pragma once

#include "tests/bench/encode.h"

void measure_delays(const struct streams *streams);

// Sorts the values.
double median_of(double *values, size_t count);
