#include "store/mind/belief/likeness.h"

#include "store/base/keymap.h"
#include "store/world/truth.h"

// 0 for a facet that says nothing of what its subject is like.
static uint64_t feature_of(const struct facet_head *head)
{
    bool counts = head->believed.value && !(head->flags & FACET_WHEREABOUTS);
    return counts ? (uint64_t)head->attr << 32 | head->believed.value : 0;
}

static uint32_t overlap_with(const struct keymap *features, const struct model *model)
{
    uint32_t overlap = 0;
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);)
        overlap += keymap_find(features, feature_of(&at.head)) != KEYMAP_ABSENT;
    return overlap;
}

static bool could_have_done(const struct world *world, term_id suspect, const struct episode *deed)
{
    return suspect != deed->target &&
           truth_standing(world, suspect, CENSUS_AT_MIDNIGHT).kind ==
               truth_standing(world, deed->actor, CENSUS_AT_MIDNIGHT).kind;
}

const struct model *likeness_closest(const struct night_pass *night, const struct model *model,
                                     const struct episode *deed, dice_key dice)
{
    const struct beliefs *beliefs = night->npc->mind->beliefs;
    struct keymap features = keymap_of(2 * (size_t)model->held_count);
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        if (feature_of(&at.head))
            keymap_add(&features, feature_of(&at.head));
    }

    const struct model *closest = NULL;
    double best = 1;
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        const struct model *other = model_at(beliefs, i);
        if (other == model || other->held_count + 1 <= best ||
            (deed && !could_have_done(night->world, other->subject.id, deed)))
            continue;
        double score = overlap_with(&features, other) +
                       dice_roll(dice_with(dice, other->subject.fingerprint)) / 2;
        if (score >= best) {
            best = score;
            closest = other;
        }
    }
    keymap_close(&features);
    return closest;
}
