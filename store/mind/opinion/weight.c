#include "store/mind/opinion/weight.h"

#include "store/mind/opinion/ties.h"

// Whatever the rules, a mind's weights add up without overflowing.
#define MOST_WEIGHT 1e3
// Even the worst enemy of the target minds a little.
#define MOST_INDIFFERENCE 0.9

// The closer the target, the more it is as if done to the NPC itself, and the less it matters
// whether the NPC saw it.
static double concern(const struct world *world, const struct entity *npc,
                      const struct rules *rules, const struct episode *episode)
{
    double hearsay = episode->via == VIA_HEARD ? rules->opinion.hearsay : 1;
    double tie = episode->target == npc->id ? 1 : tie_to(world, npc, rules, episode->target);
    if (tie <= 0)
        return hearsay * (1 + MOST_INDIFFERENCE * tie);
    return (hearsay + (1 - hearsay) * tie / 2) * (1 + (rules->opinion.target - 1) * tie);
}

static enum weight_kind kind_of(const struct episode *episode, const struct rules *rules)
{
    if (episode->valence < 0)
        return deed_is_grave(episode, rules) ? WEIGHT_GRAVE : WEIGHT_SMALL_BAD;
    return deed_is_great(episode, rules) && !(episode->flags & EPISODE_DOUBTED) ? WEIGHT_GREAT
                                                                                : WEIGHT_SMALL_GOOD;
}

struct weight_of_deed weigh_deed(const struct world *world, const struct entity *npc,
                                 const struct rules *rules, const struct episode *episode)
{
    double weight = episode->valence * millionths_value(episode->importance) *
                    fmin(concern(world, npc, rules, episode), MOST_WEIGHT) *
                    (episode->flags & EPISODE_AMENDED ? 1 - rules->opinion.amends : 1);
    return (struct weight_of_deed){llround(weight), llround(weight * rules->opinion.accomplice),
                                   kind_of(episode, rules)};
}

term_id deed_next_blamed(const struct terms *terms, const struct episode *episode, term_id self,
                         uint32_t *place)
{
    term_id actor = episode_actor(episode, self);
    if (*place == 0) {
        ++*place;
        return actor;
    }
    for (struct term_list with = group_members(terms, episode->companions); *place <= with.count;) {
        struct term_list earlier = {with.ids, *place - 1};
        term_id id = with.ids[(*place)++ - 1];
        if (id != actor && id != episode->target && id != self && !terms_is_someone(terms, id) &&
            !term_list_has(earlier, id))
            return id;
    }
    return 0;
}
