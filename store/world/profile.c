#include "store/world/profile.h"

#include "store/base/number.h"
#include "store/rules/named_rules.h"

struct attribute_set {
    struct attribute *items;
    size_t count;
};

static void remove_named(struct attribute_set *set, term_id name)
{
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++) {
        if (set->items[i].name != name)
            set->items[kept++] = set->items[i];
    }
    set->count = kept;
}

static void put(const struct terms *terms, struct attribute_set *set,
                const struct attribute *values, size_t count)
{
    remove_named(set, values->name);
    struct text name = terms_text(terms, values->name);
    size_t at = set->count;
    while (at > 0 && text_compare(terms_text(terms, set->items[at - 1].name), name) > 0)
        at--;
    memmove(set->items + at + count, set->items + at, (set->count - at) * sizeof *values);
    memcpy(set->items + at, values, count * sizeof *values);
    set->count += count;
}

static bool same_list(const struct attribute *a, const struct attribute *b)
{
    return a->name == b->name && a->in_list && b->in_list && a->value && b->value;
}

struct attribute_list attributes_take(struct attribute_list *list)
{
    if (list->count == 0)
        return *list;
    struct attribute_list first = {list->items, 1};
    while (first.count < list->count && same_list(list->items, list->items + first.count))
        first.count++;
    *list = (struct attribute_list){list->items + first.count, list->count - first.count};
    return first;
}

bool attributes_have_value(struct attribute_list list, term_id value)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.items[i].value == value)
            return true;
    }
    return false;
}

struct attribute_list profile_find(const struct terms *terms, const struct profile *profile,
                                   struct text name)
{
    struct attribute_list all = profile_attributes(profile);
    uint32_t place;
    BISECT(place, all.count, text_compare(terms_text(terms, all.items[place].name), name) < 0);
    if (place == all.count || !text_equal(terms_text(terms, all.items[place].name), name))
        return (struct attribute_list){0};
    return attributes_take(&(struct attribute_list){all.items + place, all.count - place});
}

// The result holds no references, and the caller frees its items.
static struct attribute_set merged_attributes(const struct terms *terms,
                                              const struct profile *profile,
                                              const struct profile_change *change)
{
    struct attribute_list given = profile_attributes(&change->profile);
    struct attribute_set set = {.count = profile ? profile->attribute_count : 0};
    set.items = heap_zeroed(NULL, (set.count + given.count) * sizeof *set.items);
    for (size_t i = 0; i < set.count; i++)
        set.items[i] = profile->attributes[i];
    for (size_t i = 0; i < change->unset_count; i++)
        remove_named(&set, change->unset[i]);
    while (given.count > 0) {
        struct attribute_list values = attributes_take(&given);
        put(terms, &set, values.items, values.count);
    }
    return set;
}

size_t profile_count_after(const struct terms *terms, const struct profile *profile,
                           const struct profile_change *change)
{
    struct attribute_set set = merged_attributes(terms, profile, change);
    heap_free(NULL, set.items);
    return set.count;
}

static void merge_attributes(struct terms *terms, struct profile *profile,
                             const struct profile_change *change)
{
    struct attribute_set set = merged_attributes(terms, profile, change);
    for (size_t i = 0; i < set.count; i++) {
        terms_retain(terms, set.items[i].name);
        terms_retain(terms, set.items[i].value);
    }
    for (size_t i = 0; i < profile->attribute_count; i++) {
        terms_release(terms, profile->attributes[i].name);
        terms_release(terms, profile->attributes[i].value);
    }
    profile->attributes =
        heap_resize(terms->heap, profile->attributes, set.count * sizeof *set.items);
    profile->attribute_count = (uint32_t)set.count;
    for (size_t i = 0; i < set.count; i++)
        profile->attributes[i] = set.items[i];
    heap_free(NULL, set.items);
}

static void replace_names(struct terms *terms, term_id **names, uint32_t *count,
                          struct term_list given)
{
    for (size_t i = 0; i < given.count; i++)
        terms_retain(terms, given.ids[i]);
    for (size_t i = 0; i < *count; i++)
        terms_release(terms, (*names)[i]);
    *names = heap_resize(terms->heap, *names, given.count * sizeof(term_id));
    for (*count = 0; *count < given.count; ++*count)
        (*names)[*count] = given.ids[*count];
}

struct profile *profile_merge(struct terms *terms, struct profile *profile,
                              const struct profile_change *change)
{
    const struct profile *given = &change->profile;
    if (!profile)
        profile = heap_zeroed(terms->heap, sizeof *profile);
    if (given->name)
        terms_replace(terms, &profile->name, given->name);
    if (given->kind)
        terms_replace(terms, &profile->kind, given->kind);
    if (given->archetype)
        terms_replace(terms, &profile->archetype,
                      text_equal(terms_text(terms, given->archetype), text_of(ARCHETYPE_NONE))
                          ? 0
                          : given->archetype);
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        if (given->has_trait[i]) {
            profile->has_trait[i] = true;
            profile->trait[i] = given->trait[i];
        }
    }
    profile->has_affords |= given->has_affords;
    if (given->has_affords)
        replace_names(terms, &profile->affords, &profile->afford_count, profile_affords(given));
    if (given->has_groups) {
        replace_names(terms, &profile->groups, &profile->group_count, profile_groups(given));
        profile->has_groups = profile->group_count > 0;
    }
    if (given->has_dead && given->dead != profile->dead) {
        profile->has_dead = profile->dead = given->dead;
        profile->died_at = given->dead ? given->died_at : 0;
    }
    if (given->attribute_count > 0 || change->unset_count > 0)
        merge_attributes(terms, profile, change);
    return profile;
}

void profile_free(struct heap *heap, struct profile *profile)
{
    if (!profile)
        return;
    heap_free(heap, profile->attributes);
    heap_free(heap, profile->former);
    heap_free(heap, profile->affords);
    heap_free(heap, profile->groups);
    heap_free(heap, profile);
}

size_t profile_bytes(const struct profile *profile)
{
    if (!profile)
        return 0;
    return heap_cost(profile) + heap_cost(profile->attributes) + heap_cost(profile->former) +
           heap_cost(profile->affords) + heap_cost(profile->groups);
}
