// The ground truth, and the editions of it that nights read.
#pragma once

#include "store/world/world.h"

// The entity must have been edited.
void truth_change(struct world *world, struct entity *entity, const struct profile_change *change);

// Adds to the census an entity whose truth was read from a row, and is in no census yet.
void truth_count(struct world *world, const struct entity *entity);

// Of any id, on that morning or EDITION_LATEST.
struct standing truth_standing(const struct world *world, term_id id, int64_t day);

#define PRESTIGE_FILTER_BYTES 4096

// Every conversation and night asks this of every subject, and few have any. So the world keeps a
// bit for each hash of an id, which is set if it has ever had prestige, and looks up only those.
static inline double truth_prestige(const struct world *world, term_id id, int64_t day)
{
    if (!world->has_prestige)
        return 0;
    uint32_t bit = terms_fingerprint(&world->terms, id) % (8 * PRESTIGE_FILTER_BYTES);
    return world->has_prestige[bit / 8] >> bit % 8 & 1 ? truth_standing(world, id, day).prestige
                                                       : 0;
}

term_id truth_draw(const struct world *world, const struct census_draw *draw, double roll);

// NULL if the game has not described it.
static inline const struct profile *truth_profile(const struct world *world, term_id id)
{
    const struct entity *entity = world_entity(world, id);
    return entity ? entity->profile : NULL;
}

static inline bool truth_is_dead_at(const struct world *world, term_id id, int64_t t)
{
    return profile_is_dead_at(truth_profile(world, id), t);
}

// Which terms are to go from a profile.
struct truth_filter {
    bool (*drops_name)(term_id name, void *context); // of the entity, a kind, attribute or task
    bool (*drops_value)(term_id value, void *context);
    void *context;
};

// A list that loses a value stays, and any other attribute goes with it. The census is not told.
void truth_drop(struct world *world, struct entity *entity, const struct truth_filter *filter);

// Leaves it undescribed.
void truth_forget(struct world *world, struct entity *entity);

// Takes its truth out of memory, and out of nothing else.
void truth_unload(struct world *world, struct entity *entity);
