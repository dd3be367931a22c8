#include "store/world/truth.h"

static void note_renown(struct buffer *renowned, term_id id)
{
    size_t size = id / 8 + 1;
    if (size > renowned->size) {
        memset(buffer_reserve(renowned, size - renowned->size), 0, size - renowned->size);
        renowned->size = size;
    }
    renowned->data[id / 8] |= (uint8_t)(1U << id % 8);
}

void truth_change(struct world *world, struct entity *entity, const struct profile_change *change)
{
    struct terms *terms = &world->terms;
    bool sweeping = !world_is_swept(world);
    struct standing at_midnight = truth_standing(world, entity->id, CENSUS_AT_MIDNIGHT);
    terms_retain(terms, at_midnight.kind);

    census_count(&world->census, terms, entity->profile, change, -1, sweeping);
    struct profile *profile = entity->profile = profile_merge(terms, entity->profile, change);
    census_count(&world->census, terms, profile, change, 1, sweeping);

    terms_release(terms, profile->kind_at_midnight);
    profile->kind_at_midnight = at_midnight.kind;
    profile->prestige_at_midnight = at_midnight.prestige;
    profile->night_of_change = world->night.number & INT32_MAX;
    if (profile_trait(profile, TRAIT_PRESTIGE, 0) > 0)
        note_renown(&world->renowned, entity->id);
}

struct standing truth_standing(const struct world *world, term_id id, enum census_view view)
{
    const struct profile *profile = truth_profile(world, id);
    if (!profile)
        return (struct standing){0};
    if (view == CENSUS_AT_MIDNIGHT && profile->night_of_change == (world->night.number & INT32_MAX))
        return (struct standing){profile->kind_at_midnight, profile->prestige_at_midnight};
    return (struct standing){profile->kind, profile_trait(profile, TRAIT_PRESTIGE, 0)};
}

void truth_drop_value(struct world *world, struct entity *entity, term_id value)
{
    struct attribute_list all = profile_attributes(entity->profile);
    if (!attributes_have_value(all, value))
        return;
    struct profile_change change = {.unset = heap_zeroed(NULL, all.count * sizeof(term_id))};
    struct attribute *kept = change.profile.attributes =
        heap_zeroed(NULL, all.count * sizeof *kept);
    while (all.count > 0) {
        struct attribute_list values = attributes_take(&all);
        if (!attributes_have_value(values, value))
            continue;
        term_id name = values.items->name;
        change.unset[change.unset_count++] = name;
        const struct attribute *first = kept;
        for (uint32_t i = 0; i < values.count; i++) {
            if (values.items[i].value != value)
                *kept++ = values.items[i];
        }
        if (kept == first && values.items->in_list)
            *kept++ = (struct attribute){name, 0, true};
    }
    change.profile.attribute_count = (uint32_t)(kept - change.profile.attributes);
    truth_change(world, entity, &change);
    heap_free(NULL, change.profile.attributes);
    heap_free(NULL, change.unset);
}

void truth_forget(struct world *world, struct entity *entity)
{
    struct profile *profile = entity->profile;
    if (!profile)
        return;
    struct terms *terms = &world->terms;
    census_count(&world->census, terms, profile, &(struct profile_change){.profile = *profile}, -1,
                 false);
    for (uint32_t i = 0; i < profile->attribute_count; i++) {
        terms_release(terms, profile->attributes[i].name);
        terms_release(terms, profile->attributes[i].value);
    }
    for (uint32_t i = 0; i < profile->afford_count; i++)
        terms_release(terms, profile->affords[i]);
    terms_release(terms, profile->name);
    terms_release(terms, profile->kind);
    terms_release(terms, profile->archetype);
    terms_release(terms, profile->kind_at_midnight);
    profile_free(&world->heap, profile);
    entity->profile = NULL;
}
