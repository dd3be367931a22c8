#include "store/world/former.h"

static void drop(struct terms *terms, struct profile *profile, uint32_t place)
{
    terms_release(terms, profile->former[place].name);
    terms_release(terms, profile->former[place].value);
    array_close_gap(profile->former, &profile->former_count, place, sizeof *profile->former);
}

static uint32_t oldest_of_commonest(const struct profile *profile)
{
    uint32_t oldest = 0;
    for (uint32_t i = 0, most = 0; i + most < profile->former_count; i++) {
        uint32_t count = 0;
        for (uint32_t j = i; j < profile->former_count; j++)
            count += profile->former[j].name == profile->former[i].name;
        if (count > most) {
            most = count;
            oldest = i;
        }
    }
    return oldest;
}

void former_add(struct terms *terms, struct profile *profile, struct attribute value)
{
    for (uint32_t i = 0; i < profile->former_count; i++) {
        if (profile->former[i].name == value.name && profile->former[i].value == value.value)
            return;
    }
    if (profile->former_count == FORMER_MAX_VALUES)
        drop(terms, profile, oldest_of_commonest(profile));
    profile->former = heap_resize(terms->heap, profile->former,
                                  (profile->former_count + 1) * sizeof *profile->former);
    profile->former[profile->former_count++] =
        (struct attribute){terms_retain(terms, value.name), terms_retain(terms, value.value)};
}

static void note_attribute(struct terms *terms, struct profile *profile, term_id name,
                           struct attribute_list kept)
{
    struct attribute_list old = profile_find(terms, profile, terms_text(terms, name));
    for (uint32_t i = 0; i < old.count; i++) {
        if (old.items[i].value && !attributes_have_value(kept, old.items[i].value))
            former_add(terms, profile, old.items[i]);
    }
}

void former_note_change(struct terms *terms, struct profile *profile,
                        const struct profile_change *change)
{
    if (!profile)
        return;
    if (profile->name && change->profile.name && change->profile.name != profile->name)
        former_add(terms, profile, (struct attribute){0, profile->name});
    for (uint32_t i = 0; i < change->unset_count; i++)
        note_attribute(terms, profile, change->unset[i], (struct attribute_list){0});
    for (struct attribute_list given = profile_attributes(&change->profile); given.count > 0;) {
        struct attribute_list values = attributes_take(&given);
        note_attribute(terms, profile, values.items->name, values);
    }
}
