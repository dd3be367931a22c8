#include "tests/bench/samples.h"

#include "tests/support/system.h"

#include <math.h>
#include <stdlib.h>

void samples_add(struct samples *samples, double value)
{
    BUFFER_PUSH(&samples->values, value);
}

size_t samples_count(const struct samples *samples)
{
    return BUFFER_COUNT(&samples->values, double);
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double samples_quantile(struct samples *samples, double share)
{
    size_t count = samples_count(samples);
    REQUIRE(count > 0 && share > 0);
    double *values = BUFFER_ITEMS(&samples->values, double);
    qsort(values, count, sizeof *values, ascending);
    return values[(size_t)ceil(share * (double)count) - 1];
}

double samples_take_median(struct samples *samples)
{
    double lower = samples_quantile(samples, 0.5);
    double upper = BUFFER_ITEMS(&samples->values, double)[samples_count(samples) / 2];
    buffer_close(&samples->values);
    return (lower + upper) / 2;
}
