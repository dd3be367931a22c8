// What one deed adds to an NPC's opinion of those whom it blames for it.
#pragma once

#include "store/mind/mind.h"

// Small deeds of one sign are pooled, so that no number of them adds up to a great one.
enum weight_kind {
    WEIGHT_GREAT,
    WEIGHT_GRAVE,
    WEIGHT_SMALL_GOOD,
    WEIGHT_SMALL_BAD,
    WEIGHT_KIND_COUNT,
};

static inline bool weight_kind_is_bad(enum weight_kind kind)
{
    return kind == WEIGHT_GRAVE || kind == WEIGHT_SMALL_BAD;
}

// In millionths, so that a sum does not depend on its order.
struct weight_of_deed {
    int64_t actor, accomplice;
    enum weight_kind kind;
};

// Amends earn nothing in themselves.
static inline bool weight_counts(const struct episode *episode)
{
    return episode->via != VIA_SELF && episode->valence != 0 && !episode->amends &&
           !(episode->flags & EPISODE_COMPLICIT);
}

static inline bool deed_is_grave(const struct episode *episode, const struct rules *rules)
{
    return episode->valence < 0 && -episode_gravity(episode) >= rules->opinion.grave;
}

static inline bool deed_is_great(const struct episode *episode, const struct rules *rules)
{
    return episode->valence > 0 && episode_gravity(episode) >= rules->opinion.great;
}

struct weight_of_deed weigh_deed(const struct world *world, const struct entity *npc,
                                 const struct rules *rules, const struct episode *episode);

// Steps through the actor and the accomplices, each once. Start `*place` from 0. Gives 0 at the
// end.
term_id deed_next_blamed(const struct terms *terms, const struct episode *episode, term_id self,
                         uint32_t *place);
