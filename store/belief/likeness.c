#include "store/belief/likeness.h"

#include "store/world/truth.h"

// An open-addressed set of attribute and value pairs, in which 0 is a free place.
struct features {
    uint64_t *places;
    size_t mask;
};

static uint64_t feature_of(const struct facet_head *head)
{
    bool counts = head->believed.value && !(head->flags & FACET_WHEREABOUTS);
    return counts ? (uint64_t)head->attr << 32 | head->believed.value : 0;
}

static uint64_t *place_of(const struct features *set, uint64_t feature)
{
    size_t place = dice_with(0, feature) & set->mask;
    while (set->places[place] && set->places[place] != feature)
        place = (place + 1) & set->mask;
    return &set->places[place];
}

static uint32_t overlap_with(const struct features *set, const struct model *model)
{
    uint32_t overlap = 0;
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);)
        overlap += *place_of(set, feature_of(&at.head)) != 0;
    return overlap;
}

static bool could_have_done(const struct world *world, term_id suspect, const struct episode *deed)
{
    return suspect != deed->target &&
           truth_standing(world, suspect, CENSUS_AT_MIDNIGHT).kind ==
               truth_standing(world, deed->actor, CENSUS_AT_MIDNIGHT).kind;
}

const struct model *likeness_closest(const struct sleep *sleep, const struct model *model,
                                     const struct episode *deed, dice_key dice)
{
    const struct beliefs *beliefs = sleep->npc->beliefs;
    struct features set = {.mask = 15};
    while (set.mask < 4 * (size_t)model->held_count)
        set.mask = set.mask << 1 | 1;
    set.places = heap_zeroed(NULL, (set.mask + 1) * sizeof *set.places);
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);)
        *place_of(&set, feature_of(&at.head)) = feature_of(&at.head);

    const struct model *closest = NULL;
    double best = 1;
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        const struct model *other = model_at(beliefs, i);
        if (other == model || other->held_count + 1 <= best ||
            (deed && !could_have_done(sleep->world, other->subject.id, deed)))
            continue;
        double score =
            overlap_with(&set, other) + dice_roll(dice_with(dice, other->subject.fingerprint)) / 2;
        if (score >= best) {
            best = score;
            closest = other;
        }
    }
    heap_free(NULL, set.places);
    return closest;
}
