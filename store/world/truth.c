#include "store/world/truth.h"

void truth_change(struct world *world, struct entity *entity, const struct profile_change *change)
{
    struct terms *terms = &world->terms;
    bool sweeping = !world_is_swept(world);
    struct standing at_midnight = truth_standing(world, entity->id, CENSUS_AT_MIDNIGHT);
    terms_retain(terms, at_midnight.kind);

    census_count(&world->census, terms, entity->profile, change, -1, sweeping);
    struct profile *profile = entity->profile = profile_merge(terms, entity->profile, change);
    census_count(&world->census, terms, profile, change, 1, sweeping);

    terms_release(terms, profile->at_midnight.kind);
    profile->at_midnight = at_midnight;
    profile->night_of_change = world->night.number;
}

struct standing truth_standing(const struct world *world, term_id id, enum census_view view)
{
    const struct profile *profile = truth_profile(world, id);
    if (!profile)
        return (struct standing){0};
    if (view == CENSUS_AT_MIDNIGHT && profile->night_of_change == world->night.number)
        return profile->at_midnight;
    return (struct standing){profile->kind, profile_trait(profile, TRAIT_PRESTIGE, 0)};
}
