#include "store/mind/belief/crowding.h"

#include "store/base/shortlist.h"

// Its place is among all of the mind's facets.
static struct ranked rank_of(const struct facet_head *head, uint32_t place,
                             const struct rules *rules, int64_t today)
{
    return (struct ranked){head->believed.value ? facet_head_strength(head, rules, today) : -1,
                           place};
}

static void evict(struct world *world, struct beliefs *beliefs, struct ranked last_to_go,
                  const struct rules *rules, int64_t today)
{
    uint32_t place = 0;
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        for (struct facet_cursor at = facet_cursor_in(model_at(beliefs, i)); facet_next(&at);) {
            struct ranked rank = rank_of(&at.head, place++, rules, today);
            if (!(at.head.flags & FACET_PINNED) && ranked_weakest_first(&rank, &last_to_go) <= 0)
                model_remove(world, beliefs, &at);
        }
    }
    for (uint32_t i = beliefs->models.count; i-- > 0;)
        model_close(world, beliefs, model_at(beliefs, i));
}

void crowding_enforce_cap(struct world *world, struct entity *npc, const struct rules *rules,
                          int64_t today)
{
    const struct beliefs *beliefs = beliefs_of(npc);
    if (beliefs->facet_count <= rules->limits.facets)
        return;
    size_t excess = shortlist_excess(beliefs->facet_count, rules->limits.facets);
    struct shortlist weakest = SHORTLIST(struct ranked, excess, ranked_weakest_first);
    uint32_t place = 0;
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        for (struct facet_cursor at = facet_cursor_in(model_at(beliefs, i)); facet_next(&at);) {
            struct ranked rank = rank_of(&at.head, place++, rules, today);
            if (!(at.head.flags & FACET_PINNED))
                shortlist_offer(&weakest, &rank);
        }
    }
    const struct ranked *ranks = shortlist_finish(&weakest);
    if (weakest.count > 0)
        evict(world, beliefs_edit(world, npc), ranks[weakest.count - 1], rules, today);
    shortlist_close(&weakest);
}
