#include "store/world/truth.h"

#include "store/world/former.h"

static void note_prestige(struct buffer *has_prestige, term_id id)
{
    size_t size = id / 8 + 1;
    if (size > has_prestige->size) {
        memset(buffer_reserve(has_prestige, size - has_prestige->size), 0,
               size - has_prestige->size);
        has_prestige->size = size;
    }
    has_prestige->data[id / 8] |= (uint8_t)(1U << id % 8);
}

void truth_change(struct world *world, struct entity *entity, const struct profile_change *change)
{
    struct terms *terms = &world->terms;
    bool sweeping = !world_is_swept(world);
    struct standing at_midnight = truth_standing(world, entity->id, CENSUS_AT_MIDNIGHT);
    terms_retain(terms, at_midnight.kind);

    former_note_change(terms, entity->profile, change);
    census_count(&world->census, terms, entity->profile, change, -1, sweeping);
    struct profile *profile = entity->profile = profile_merge(terms, entity->profile, change);
    census_count(&world->census, terms, profile, change, 1, sweeping);

    terms_release(terms, profile->kind_at_midnight);
    profile->kind_at_midnight = at_midnight.kind;
    profile->prestige_at_midnight = at_midnight.prestige;
    profile->night_of_change = world->night.number & INT32_MAX;
    if (profile_trait(profile, TRAIT_PRESTIGE, 0) > 0)
        note_prestige(&world->has_prestige, entity->id);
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

static void drop_attributes(struct terms *terms, struct attribute *items, uint32_t *count,
                            const struct truth_filter *filter)
{
    struct attribute *kept = items;
    for (struct attribute_list all = {items, *count}; all.count > 0;) {
        struct attribute_list values = attributes_take(&all);
        bool drops_all = filter->drops_name(values.items->name, filter->context);
        const struct attribute *first = kept;
        for (uint32_t i = 0; i < values.count; i++) {
            struct attribute each = values.items[i];
            if (!drops_all && !filter->drops_value(each.value, filter->context)) {
                *kept++ = each;
                continue;
            }
            terms_release(terms, each.value);
            if (!drops_all && each.in_list && kept == first && i + 1 == values.count)
                *kept++ = (struct attribute){each.name, 0, true};
            else
                terms_release(terms, each.name);
        }
    }
    *count = (uint32_t)(kept - items);
}

static bool changes_census(const struct profile *profile, const struct truth_filter *filter)
{
    bool changes = filter->drops_name(profile->kind, filter->context);
    for (uint32_t i = 0; i < profile->attribute_count && !changes; i++)
        changes = filter->drops_name(profile->attributes[i].name, filter->context) ||
                  filter->drops_value(profile->attributes[i].value, filter->context);
    return changes;
}

static void count_whole(struct world *world, const struct profile *profile, int step)
{
    census_count(&world->census, &world->terms, profile,
                 &(struct profile_change){.profile = *profile}, step, !world_is_swept(world));
}

void truth_drop(struct world *world, struct entity *entity, const struct truth_filter *filter)
{
    struct terms *terms = &world->terms;
    struct profile *profile = entity->profile;
    if (!profile)
        return;
    bool recount = changes_census(profile, filter);
    if (recount)
        count_whole(world, profile, -1);
    term_id *names[] = {&profile->name, &profile->kind, &profile->kind_at_midnight};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (filter->drops_name(*names[i], filter->context))
            terms_replace(terms, names[i], 0);
    }
    for (uint32_t i = profile->afford_count; i-- > 0;) {
        if (filter->drops_name(profile->affords[i], filter->context)) {
            terms_release(terms, profile->affords[i]);
            array_close_gap(profile->affords, &profile->afford_count, i, sizeof(term_id));
        }
    }
    drop_attributes(terms, profile->attributes, &profile->attribute_count, filter);
    drop_attributes(terms, profile->former, &profile->former_count, filter);
    if (recount)
        count_whole(world, profile, 1);
}

static void release_attributes(struct terms *terms, struct attribute_list list)
{
    for (uint32_t i = 0; i < list.count; i++) {
        terms_release(terms, list.items[i].name);
        terms_release(terms, list.items[i].value);
    }
}

void truth_forget(struct world *world, struct entity *entity)
{
    struct profile *profile = entity->profile;
    if (!profile)
        return;
    struct terms *terms = &world->terms;
    count_whole(world, profile, -1);
    release_attributes(terms, profile_attributes(profile));
    release_attributes(terms, profile_former_values(profile));
    for (uint32_t i = 0; i < profile->afford_count; i++)
        terms_release(terms, profile->affords[i]);
    terms_release(terms, profile->name);
    terms_release(terms, profile->kind);
    terms_release(terms, profile->archetype);
    terms_release(terms, profile->kind_at_midnight);
    profile_free(&world->heap, profile);
    entity->profile = NULL;
}
