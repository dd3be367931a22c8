#include "store/world/truth.h"

#include "store/world/former.h"

static bool has_pair(struct attribute_list list, struct attribute pair)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.items[i].name == pair.name && list.items[i].value == pair.value)
            return true;
    }
    return false;
}

struct description {
    struct attribute_list attributes;
    uint32_t kind;
};

// Counts what one has and the other lacks, so that a restatement makes no new edition.
static void count_difference(struct world *world, struct description one, struct description other,
                             int step)
{
    for (uint32_t i = 0; i < one.attributes.count; i++) {
        struct attribute each = one.attributes.items[i];
        if (!each.value)
            continue;
        bool is_common = has_pair(other.attributes, each);
        struct census_change change = {each.name, each.value, 0, step, world->today};
        if (!is_common)
            census_count(&world->census, &world->terms, change);
        change.kind = one.kind;
        if (one.kind && (!is_common || one.kind != other.kind))
            census_count(&world->census, &world->terms, change);
    }
}

static void note_prestige(struct world *world, term_id id)
{
    if (!world->has_prestige)
        world->has_prestige = heap_zeroed(&world->heap, PRESTIGE_FILTER_BYTES);
    uint32_t bit = terms_fingerprint(&world->terms, id) % (8 * PRESTIGE_FILTER_BYTES);
    world->has_prestige[bit / 8] |= (uint8_t)(1U << bit % 8);
}

static struct description description_of(const struct entity *entity)
{
    return (struct description){profile_attributes(entity->profile),
                                standings_on(entity->standings, EDITION_LATEST).kind};
}

static void release_attributes(struct terms *terms, struct attribute_list list)
{
    for (uint32_t i = 0; i < list.count; i++) {
        terms_release(terms, list.items[i].name);
        terms_release(terms, list.items[i].value);
    }
}

void truth_change(struct world *world, struct entity *entity, const struct profile_change *change)
{
    struct terms *terms = &world->terms;
    struct description old = description_of(entity);
    struct buffer kept = {0};
    for (uint32_t i = 0; i < old.attributes.count; i++) {
        terms_retain(terms, old.attributes.items[i].name);
        terms_retain(terms, old.attributes.items[i].value);
        BUFFER_PUSH(&kept, old.attributes.items[i]);
    }
    old.attributes.items = BUFFER_ITEMS(&kept, struct attribute);

    former_note_change(terms, entity->profile, change);
    entity->profile = profile_merge(terms, entity->profile, change);
    term_id kind = change->profile.kind;
    struct standing standing = {.prestige = profile_trait(entity->profile, TRAIT_PRESTIGE, 0),
                                .kind = kind ? terms_fingerprint(terms, kind) | 1 : old.kind};
    entity->standings = standings_change(entity->standings, &world->heap, standing, world->today);
    if (standing.prestige > 0)
        note_prestige(world, entity->id);

    count_difference(world, old, description_of(entity), -1);
    count_difference(world, description_of(entity), old, 1);
    release_attributes(terms, old.attributes);
    buffer_close(&kept);
}

void truth_count(struct world *world, const struct entity *entity)
{
    count_difference(world, description_of(entity), (struct description){0}, 1);
    if (profile_trait(entity->profile, TRAIT_PRESTIGE, 0) > 0)
        note_prestige(world, entity->id);
}

static bool precedes_erasure(const struct world *world, int64_t day)
{
    return world->renewal.erasures && day <= world->renewal.day;
}

struct standing truth_standing(const struct world *world, term_id id, int64_t day)
{
    const struct departed *departed =
        precedes_erasure(world, day)
            ? sorted_map_find(&world->renewal.departed, sizeof *departed, &world->terms, id)
            : NULL;
    if (departed)
        return standings_on(departed->standings, day);
    const struct entity *entity = world_entity(world, id);
    return standings_on(entity ? entity->standings : NULL, day);
}

term_id truth_draw(const struct world *world, const struct census_draw *draw, double roll)
{
    return census_draw(precedes_erasure(world, draw->day) ? &world->renewal.census : &world->census,
                       &world->terms, draw, roll);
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

static void drop_names(struct terms *terms, term_id *names, uint32_t *count,
                       const struct truth_filter *filter)
{
    for (uint32_t i = *count; i-- > 0;) {
        if (filter->drops_name(names[i], filter->context)) {
            terms_release(terms, names[i]);
            array_close_gap(names, count, i, sizeof *names);
        }
    }
}

void truth_drop(struct world *world, struct entity *entity, const struct truth_filter *filter)
{
    struct terms *terms = &world->terms;
    struct profile *profile = entity->profile;
    if (!profile)
        return;
    term_id *names[] = {&profile->name, &profile->kind};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (filter->drops_name(*names[i], filter->context))
            terms_replace(terms, names[i], 0);
    }
    drop_names(terms, profile->affords, &profile->afford_count, filter);
    drop_names(terms, profile->groups, &profile->group_count, filter);
    profile->has_groups = profile->group_count > 0;
    drop_attributes(terms, profile->attributes, &profile->attribute_count, filter);
    drop_attributes(terms, profile->former, &profile->former_count, filter);
}

static void release_profile(struct world *world, struct entity *entity)
{
    struct profile *profile = entity->profile;
    entity->stamps = heap_resize(&world->heap, entity->stamps, 0);
    if (!profile)
        return;
    struct terms *terms = &world->terms;
    release_attributes(terms, profile_attributes(profile));
    release_attributes(terms, profile_former_values(profile));
    for (uint32_t i = 0; i < profile->afford_count; i++)
        terms_release(terms, profile->affords[i]);
    for (uint32_t i = 0; i < profile->group_count; i++)
        terms_release(terms, profile->groups[i]);
    terms_release(terms, profile->name);
    terms_release(terms, profile->kind);
    terms_release(terms, profile->archetype);
    profile_free(&world->heap, profile);
    entity->profile = NULL;
}

void truth_forget(struct world *world, struct entity *entity)
{
    count_difference(world, description_of(entity), (struct description){0}, -1);
    entity->standings =
        standings_change(entity->standings, &world->heap, (struct standing){0}, world->today);
    release_profile(world, entity);
}

void truth_unload(struct world *world, struct entity *entity)
{
    release_profile(world, entity);
    entity->standings = heap_resize(&world->heap, entity->standings, 0);
}
