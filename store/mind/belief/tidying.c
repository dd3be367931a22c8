#include "store/mind/belief/tidying.h"

#include "store/base/shortlist.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/topics.h"
#include "store/mind/belief/whereabouts.h"
#include "store/mind/opinion/residues.h"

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
    models_close(world, beliefs);
}

void tidying_enforce_cap(struct world *world, struct entity *npc, const struct rules *rules,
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

static bool has_expired(const struct night_pass *night, const struct facet_head *head)
{
    struct half_day half;
    return (head->flags & (FACET_WHEREABOUTS | FACET_PINNED)) == FACET_WHEREABOUTS &&
           whereabouts_parse(terms_text(&night->world->terms, head->attr), &half) &&
           whereabouts_expired(half, night->rules, night->morning);
}

static void tidy_model(const struct night_pass *night, struct model *model)
{
    struct world *world = night->world;
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        if (has_expired(night, &at.head))
            model_remove(world, beliefs_edit(world, night->npc), &at);
        else if (at.head.piece_count > night->rules->limits.evidence)
            night->npc->changed |= model_trim(world, night->rules, &at);
    }
}

void tidying_pass(const struct night_pass *night)
{
    struct world *world = night->world;
    struct beliefs *beliefs = night->npc->mind->beliefs;
    for (uint32_t i = beliefs->models.count; i-- > 0;) {
        model_prefetch(i > 1 ? model_at(beliefs, i - 2) : NULL);
        tidy_model(night, model_at(beliefs, i));
    }
    models_close(world, beliefs);
    tidying_enforce_cap(world, night->npc, night->rules, night->morning);
    rumours_tidy(night);
    residues_tidy(night);
    topics_tidy(night);

    struct sorted_map *models = &beliefs->models;
    models->records = heap_trim(&world->heap, models->records, &models->capacity, models->count,
                                sizeof(struct model));
}
