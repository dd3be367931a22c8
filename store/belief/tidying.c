#include "store/belief/tidying.h"

#include "store/belief/crowding.h"
#include "store/belief/opinion.h"
#include "store/belief/topics.h"
#include "store/belief/whereabouts.h"

#define CULPRITS_AHEAD 8

static bool has_expired(const struct sleep *sleep, const struct facet_head *head)
{
    struct half_day half;
    return (head->flags & (FACET_WHEREABOUTS | FACET_PINNED)) == FACET_WHEREABOUTS &&
           whereabouts_parse(terms_text(&sleep->world->terms, head->attr), &half) &&
           whereabouts_expired(half, sleep->rules, sleep->morning);
}

static void tidy_model(const struct sleep *sleep, struct model *model)
{
    struct world *world = sleep->world;
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        if (has_expired(sleep, &at.head))
            model_remove(world, beliefs_edit(world, sleep->npc), &at);
    }
    sleep->npc->changed |= model_trim(world, model, sleep->rules);
    model_close(world, sleep->npc->beliefs, model);
}

static void tidy_culprit(const struct sleep *sleep, struct rumour *rumour)
{
    size_t before = packed_facet_head(rumour->culprit).size;
    size_t size = packed_facet_trim(&sleep->world->terms, rumour->culprit, sleep->rules);
    if (size == before)
        return;
    rumour->culprit = heap_resize(&sleep->world->heap, rumour->culprit, size);
    sleep->npc->changed = true;
}

void tidying_pass(const struct sleep *sleep)
{
    struct world *world = sleep->world;
    struct beliefs *beliefs = sleep->npc->beliefs;
    for (uint32_t i = beliefs->models.count; i-- > 0;) {
        model_prefetch(i > 1 ? model_at(beliefs, i - 2) : NULL);
        tidy_model(sleep, model_at(beliefs, i));
    }
    crowding_enforce_cap(world, sleep->npc, sleep->rules, sleep->morning);
    for (uint32_t i = 0; i < beliefs->rumour_count; i++) {
        if (i + CULPRITS_AHEAD < beliefs->rumour_count)
            prefetch_line(beliefs->rumours[i + CULPRITS_AHEAD].culprit);
        if (beliefs->rumours[i].culprit)
            tidy_culprit(sleep, &beliefs->rumours[i]);
    }
    opinion_tidy(sleep);
    topics_tidy(sleep);

    struct directory *models = &beliefs->models;
    models->records = heap_trim(&world->heap, models->records, &models->capacity, models->count,
                                sizeof(struct model));
    beliefs->rumours = heap_trim(&world->heap, beliefs->rumours, &beliefs->rumour_capacity,
                                 beliefs->rumour_count, sizeof *beliefs->rumours);
}
