#include "store/mind/erasure/erasures.h"

#include "store/mind/erasure/scrub.h"

struct erasures *erasures_new(void)
{
    return heap_zeroed(NULL, sizeof(struct erasures));
}

void erasures_free(struct erasures *erasures)
{
    if (!erasures)
        return;
    for (uint32_t i = 0; i < erasures->count; i++)
        identifiers_free(erasures->all[i]);
    erasure_index_close(&erasures->index);
    heap_free(NULL, erasures);
}

void erasures_add(struct erasures *erasures, struct identifiers *erased)
{
    assert(erasures->count < ERASURES_MAX);
    erasures->all[erasures->count++] = erased;
}

uint32_t erasures_number_of(const struct erasures *erasures, struct text id)
{
    uint32_t number = 0;
    while (number < erasures->count && !text_equal(erasures_id(erasures, number), id))
        number++;
    return number;
}

// To a later erasure, somebody who is erased before it has already gone.
void erasures_gather(struct erasures *erasures, const struct world *world,
                     const struct entity *entity)
{
    uint32_t own = erasures_number_of(erasures, terms_text(&world->terms, entity->id));
    for (uint32_t i = 0; i <= own && i < erasures->count; i++)
        identifiers_gather(erasures->all[i], world, entity);
}

static void make_index(struct erasures *erasures, bool with_shared_names)
{
    erasure_index_close(&erasures->index);
    erasures->index = erasure_index_of(erasures->all, erasures->count, with_shared_names);
}

struct sparing {
    struct erasures *erasures;
    const struct terms *terms;
    uint32_t own; // the entity's erasure, from which on it counts for none
};

static void spare(const struct sparing *sparing, sparer *take, struct text attr, term_id value)
{
    if (!value)
        return;
    struct text text = terms_text(sparing->terms, value);
    struct erasure_set found = {0};
    erasure_index_find(&sparing->erasures->index, text, &found);
    FOR_EACH_ERASURE (number, &found) {
        if (number < sparing->own)
            take(sparing->erasures->all[number], attr, text);
    }
}

static void spare_each(const struct sparing *sparing, sparer *take, struct attribute_list list)
{
    for (uint32_t i = 0; i < list.count; i++)
        spare(sparing, take, terms_text(sparing->terms, list.items[i].name), list.items[i].value);
}

void erasures_spare(struct erasures *erasures, const struct world *world,
                    const struct entity *entity)
{
    // Common values soon turn out to be shared, and a new index leaves them out.
    if (__builtin_popcountll(++erasures->spared_count) == 1)
        make_index(erasures, true);
    const struct terms *terms = &world->terms;
    struct sparing sparing = {erasures, terms,
                              erasures_number_of(erasures, terms_text(terms, entity->id))};
    spare(&sparing, identifiers_spare_value, ANY_ATTRIBUTE, entity->id);
    const struct profile *profile = entity->profile;
    if (!profile)
        return;
    spare(&sparing, identifiers_spare_value, ANY_ATTRIBUTE, profile->name);
    spare(&sparing, identifiers_spare_value, text_of("kind"), profile->kind);
    for (uint32_t i = 0; i < profile->group_count; i++)
        spare(&sparing, identifiers_spare_word, ANY_ATTRIBUTE, profile->groups[i]);
    spare_each(&sparing, identifiers_spare_value, profile_attributes(profile));
    spare_each(&sparing, identifiers_spare_former, profile_former_values(profile));
}

void erasures_end_survey(struct erasures *erasures)
{
    make_index(erasures, false);
}

struct census_scrub {
    struct erasures *erasures;
    const struct terms *terms;
};

static bool census_loses(term_id attr, term_id value, void *context)
{
    const struct census_scrub *scrub = context;
    struct erasure_set found = {0};
    erasure_index_find(&scrub->erasures->index, terms_text(scrub->terms, attr), &found);
    erasure_index_find(&scrub->erasures->index, terms_text(scrub->terms, value), &found);
    FOR_EACH_ERASURE (number, &found) {
        struct screen screen = {scrub->erasures->all[number], scrub->terms};
        if (screen_finds(&screen, attr, USED_AS_NAME) ||
            screen_finds(&screen, value, USED_AS_VALUE) || screen_finds_copy(&screen, attr, value))
            return true;
    }
    return false;
}

void erasures_scrub_census(struct erasures *erasures, struct world *world)
{
    // Or whether a tally is left would depend on how far the cold minds had come.
    census_forget_superseded(&world->census, &world->terms, world->today);
    census_drop(&world->census, &world->terms, census_loses,
                &(struct census_scrub){erasures, &world->terms});
}
