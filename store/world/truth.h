// Changes the ground truth, while the night that is being swept goes on seeing it as it was.
#pragma once

#include "store/world/world.h"

// The entity must have been edited.
void truth_change(struct world *world, struct entity *entity, const struct profile_change *change);

// Of any id, as it is now or as it was at the latest midnight.
struct standing truth_standing(const struct world *world, term_id id, enum census_view view);

// Every conversation and night asks this of every subject, and few have any. So the world keeps a
// bit for each id, which is set if it has ever had prestige, and saves fetching the others.
static inline double truth_prestige(const struct world *world, term_id id, enum census_view view)
{
    bool may_have =
        id / 8 < world->has_prestige.size && (world->has_prestige.data[id / 8] >> id % 8 & 1);
    return may_have ? truth_standing(world, id, view).prestige : 0;
}

// NULL if the game has not described it.
static inline const struct profile *truth_profile(const struct world *world, term_id id)
{
    const struct entity *entity = world_entity(world, id);
    return entity ? entity->profile : NULL;
}

// Which terms are to go from a profile.
struct truth_filter {
    bool (*drops_name)(term_id name, void *context); // of the entity, a kind, attribute or task
    bool (*drops_value)(term_id value, void *context);
    void *context;
};

// A list that loses a value stays, and any other attribute goes with it.
void truth_drop(struct world *world, struct entity *entity, const struct truth_filter *filter);

// Leaves it undescribed. The world must be swept.
void truth_forget(struct world *world, struct entity *entity);
