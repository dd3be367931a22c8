#include "server/service/metrics.h"

#include <time.h>

const int64_t histogram_bounds_ns[HISTOGRAM_BOUNDS] = {
    25000,    50000,    100000,   250000,    500000,    1000000,   2500000,    5000000,
    10000000, 25000000, 50000000, 100000000, 250000000, 500000000, 1000000000, 5000000000,
};

int64_t metrics_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void histogram_add(struct histogram *histogram, int64_t nanoseconds)
{
    size_t bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && nanoseconds > histogram_bounds_ns[bucket])
        bucket++;
    histogram->buckets[bucket]++;
    histogram->count++;
    histogram->sum_ns += nanoseconds;
    if (nanoseconds > histogram->max_ns)
        histogram->max_ns = nanoseconds;
}

int64_t histogram_quantile(const struct histogram *histogram, double share)
{
    uint64_t within = 0;
    for (size_t i = 0; i < HISTOGRAM_BOUNDS && histogram_bounds_ns[i] < histogram->max_ns; i++) {
        within += histogram->buckets[i];
        if ((double)within >= share * (double)histogram->count)
            return histogram_bounds_ns[i];
    }
    return histogram->max_ns;
}
