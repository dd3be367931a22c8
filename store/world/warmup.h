// Fetches what a run of deeds will touch into the cache. In a large world each deed follows half
// a dozen pointers to cold memory, one after another; taken a step at a time for many deeds
// together, those waits overlap. Nothing here changes the world, or any result.
#pragma once

#include "store/world/world.h"

#define WARMUP_MAX_TERMS 128

// The world must not change while one is in use.
struct warmup {
    const struct world *world;
    size_t count;
    struct warming {
        struct term *const *bucket;
        const struct term *term;
        uint32_t hash;
    } terms[WARMUP_MAX_TERMS];
};

void warmup_add(struct warmup *warmup, enum term_kind kind, struct text text);
void warmup_run(struct warmup *warmup);
