// Erasures that share their passes over a world.
#pragma once

#include "store/mind/erasure/erasure_index.h"

struct erasures {
    struct identifiers *all[ERASURES_MAX]; // in the order in which they came
    uint32_t count;
    struct erasure_index index;
    uint64_t spared_count; // of entities
};

struct erasures *erasures_new(void);
void erasures_free(struct erasures *erasures); // it may be NULL

// It takes them over, and must have room.
void erasures_add(struct erasures *erasures, struct identifiers *erased);

static inline struct text erasures_id(const struct erasures *erasures, uint32_t number)
{
    return buffer_text(&erasures->all[number]->id);
}

// Of the first erasure of that id, or else `count`.
uint32_t erasures_number_of(const struct erasures *erasures, struct text id);

// Show every entity to the first, and then every entity to the second, in any order. The first
// finds what is theirs, and the second what others have too. The third must follow.
void erasures_gather(struct erasures *erasures, const struct world *world,
                     const struct entity *entity);
void erasures_spare(struct erasures *erasures, const struct world *world,
                    const struct entity *entity);
void erasures_end_survey(struct erasures *erasures);

// Takes what would give them away out of the census.
void erasures_scrub_census(struct erasures *erasures, struct world *world);
