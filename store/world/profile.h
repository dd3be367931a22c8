// The truth about an entity, as the game has stated it.
#pragma once

#include "store/names/terms.h"

// One value of an attribute. A list has one for each member, or one with no value if it is empty.
struct attribute {
    term_id name, value;
    bool in_list;
};

enum trait {
    TRAIT_SALIENCE,
    TRAIT_PRESTIGE,
    TRAIT_MEMORY,
    TRAIT_EXTROVERSION,
    TRAIT_COUNT,
};

// Also the shape of a change to one, in which whatever is left out stays as it was.
struct profile {
    term_id name, kind, archetype;
    bool has_trait[TRAIT_COUNT];
    double trait[TRAIT_COUNT];
    struct attribute *attributes; // once stored, by the text of their names
    struct attribute *former;     // oldest first; a display name has no `name`. See former.h
    term_id *affords, *groups;
    uint32_t attribute_count, former_count, afford_count, group_count;
    bool has_affords, has_groups;
    bool has_dead, dead;
    int64_t died_at;
};

// The values of one attribute, or of several.
struct attribute_list {
    const struct attribute *items;
    uint32_t count;
};

// `profile` may be NULL in these.
static inline double profile_trait(const struct profile *profile, enum trait trait,
                                   double otherwise)
{
    return profile && profile->has_trait[trait] ? profile->trait[trait] : otherwise;
}

static inline struct attribute_list profile_attributes(const struct profile *profile)
{
    return profile ? (struct attribute_list){profile->attributes, profile->attribute_count}
                   : (struct attribute_list){0};
}

static inline struct attribute_list profile_former_values(const struct profile *profile)
{
    return profile ? (struct attribute_list){profile->former, profile->former_count}
                   : (struct attribute_list){0};
}

static inline struct term_list profile_affords(const struct profile *profile)
{
    return profile ? (struct term_list){profile->affords, profile->afford_count}
                   : (struct term_list){0};
}

static inline struct term_list profile_groups(const struct profile *profile)
{
    return profile ? (struct term_list){profile->groups, profile->group_count}
                   : (struct term_list){0};
}

// An event that arrives late may be from when it was alive.
static inline bool profile_is_dead_at(const struct profile *profile, int64_t t)
{
    return profile && profile->dead && t >= profile->died_at;
}

struct attribute_list profile_find(const struct terms *terms, const struct profile *profile,
                                   struct text name);

// Takes the first attribute's values off the list. Gives none at its end.
struct attribute_list attributes_take(struct attribute_list *list);
bool attributes_have_value(struct attribute_list list, term_id value);

struct profile_change {
    term_id id;
    struct profile profile; // borrows its terms and arrays
    term_id *unset;
    uint32_t unset_count;
};

// How many attribute values there would be after the change. `profile` may be NULL.
size_t profile_count_after(const struct terms *terms, const struct profile *profile,
                           const struct profile_change *change);

// Makes the profile if it is NULL, and returns it.
struct profile *profile_merge(struct terms *terms, struct profile *profile,
                              const struct profile_change *change);

// For when the whole world goes: it does not release the terms.
void profile_free(struct heap *heap, struct profile *profile);

size_t profile_bytes(const struct profile *profile);
