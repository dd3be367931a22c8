// What the daemon counts about itself. A streamed write costs two increments, and no clock.
#pragma once

#include "proto/methods.h"

#define METRICS_STALL_NS 50000000
// In the debug log, before the milliseconds of each turn that reaches the least.
#define METRICS_TURN_LINE "CPU time of one turn of the loop: "
#define METRICS_TURN_LEAST_MS 1.0
#define HISTOGRAM_BOUNDS 16

extern const int64_t histogram_bounds_ns[HISTOGRAM_BOUNDS];

struct histogram {
    uint64_t buckets[HISTOGRAM_BOUNDS + 1]; // each up to its bound; the last has none
    uint64_t count;
    int64_t sum_ns, max_ns;
};

// Times are those of metrics_now.
struct metrics {
    uint64_t events;
    uint64_t calls[METHOD_COUNT + 1]; // the last is for unknown methods
    uint64_t errors[RPC_CODE_COUNT];
    struct histogram queries[METHOD_COUNT];
    int64_t started_ns;

    // The service's host keeps these.
    struct histogram turns, commits, fetches;
    uint64_t stalls;
    size_t connections;
    int64_t checkpointed_ns;
    // The oldest write in the commit under way, and the oldest in none yet. 0 if there is none.
    int64_t sealed_since_ns, unsealed_since_ns;
};

int64_t metrics_now(void);

void histogram_add(struct histogram *histogram, int64_t nanoseconds);

// A time that at least `share` of them stayed within.
int64_t histogram_quantile(const struct histogram *histogram, double share);

static inline void metrics_time_query(struct metrics *metrics, const struct method *method,
                                      int64_t began_ns)
{
    if (!(method->flags & METHOD_WRITE))
        histogram_add(&metrics->queries[method->id], metrics_now() - began_ns);
}
