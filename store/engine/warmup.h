// Fetches what a run of deeds will touch into the cache. In a large world each deed follows half
// a dozen pointers to cold memory, one after another; taken a step at a time for many deeds
// together, those waits overlap. Nothing here changes the world, or any result.
#pragma once

#include "store/world/world.h"

#define WARMUP_MAX_TERMS 128

// How much of what an id stands for will be wanted.
enum warming_role {
    WARM_NAME = 1,
    WARM_ENTITY,
    WARM_WITNESS,
    WARM_BELIEVER,
    WARM_DOER,
};

// The world must not change while one is in use.
struct warmup {
    const struct world *world;
    size_t count;
    struct warming {
        struct term *const *bucket;
        const struct term *term;
        term_id *guess;
        uint32_t hash;
        enum warming_role role;
    } terms[WARMUP_MAX_TERMS];
};

static inline void warmup_begin(struct warmup *warmup, const struct world *world)
{
    warmup->world = world;
    warmup->count = 0;
}

// warmup_run sets `*guess` to the term that most likely has this id, for terms_borrow_guessed.
void warmup_add(struct warmup *warmup, struct text id, enum warming_role role, term_id *guess);
void warmup_run(struct warmup *warmup);

// The same for terms that are already at hand. One warmup takes either kind, but not both.
void warmup_add_known(struct warmup *warmup, term_id id, enum warming_role role);
void warmup_run_known(struct warmup *warmup);
