// Repeated measurements of one thing. Zero it to start.
#pragma once

#include "store/base/buffer.h"

struct samples {
    struct buffer values;
};

void samples_add(struct samples *samples, double value);
size_t samples_count(const struct samples *samples);

// The least value that `share` of them do not exceed. There must be one.
double samples_quantile(struct samples *samples, double share);

// Gives the median, and leaves the samples empty.
double samples_take_median(struct samples *samples);
