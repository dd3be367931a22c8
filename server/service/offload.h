// Long work on private data, which another thread does while the loop goes on.
#pragma once

#include <stdbool.h>

// So that commits always find a thread, and few large copies exist at once.
#define OFFLOADS_AT_ONCE 2

struct offload;

struct offloads {
    // Has another thread call `run`, and then this one offload_finish. While it is NULL, work is
    // done on the spot.
    void (*launch)(void *host, struct offload *offload);
    void *host;
    unsigned running;
};

// It stands first in its owner's struct, all of which is the other thread's while it is running.
struct offload {
    void (*run)(struct offload *offload);
    void (*free)(struct offload *offload); // on the loop
    struct offloads *running_in;
    bool is_unwanted;
};

static inline bool offloads_are_full(const struct offloads *offloads)
{
    return offloads->running >= OFFLOADS_AT_ONCE;
}

static inline bool offload_is_running(const struct offload *offload)
{
    return offload->running_in;
}

// There must be room. It may be started again once it has finished.
void offload_start(struct offloads *offloads, struct offload *offload);
void offload_finish(struct offload *offload);

// Frees it, now or when it has finished. It may be NULL.
void offload_release(struct offload *offload);
