#include "store/belief/tidying.h"

#include "store/belief/opinion.h"
#include "store/belief/rumours.h"
#include "store/belief/topics.h"
#include "store/belief/whereabouts.h"

static bool has_expired(const struct sleep *sleep, const struct facet_head *head)
{
    struct half_day half;
    return (head->flags & (FACET_WHEREABOUTS | FACET_PINNED)) == FACET_WHEREABOUTS &&
           whereabouts_parse(terms_text(&sleep->world->terms, head->attr), &half) &&
           whereabouts_expired(half, sleep->rules, sleep->morning);
}

// True, with the facet, if it had pieces to lose.
static bool read_trimmed(const struct sleep *sleep, const uint8_t *packed, struct facet *facet)
{
    if (!packed || packed_facet_head(packed).piece_count <= sleep->rules->limits.evidence)
        return false;
    packed_facet_read(packed, facet);
    return facet_trim(facet, sleep->rules);
}

static void tidy_model(const struct sleep *sleep, struct model *model)
{
    struct world *world = sleep->world;
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        struct facet facet;
        if (has_expired(sleep, &at.head))
            model_remove(world, beliefs_edit(world, sleep->npc), &at);
        else if (read_trimmed(sleep, model->facets + at.offset, &facet))
            model_store(world, beliefs_edit(world, sleep->npc), &at, &facet);
    }
    model->facets = heap_trim(&world->heap, model->facets, &model->capacity, model->size, 1);
    model_close(world, sleep->npc->beliefs, model);
}

void tidying_pass(const struct sleep *sleep)
{
    struct world *world = sleep->world;
    struct beliefs *beliefs = sleep->npc->beliefs;
    for (uint32_t i = beliefs->models.count; i-- > 0;)
        tidy_model(sleep, model_at(beliefs, i));
    models_enforce_cap(world, sleep->npc, sleep->rules, sleep->morning);
    for (uint32_t i = 0; i < beliefs->rumour_count; i++) {
        struct facet culprit;
        if (read_trimmed(sleep, beliefs->rumours[i].culprit, &culprit))
            rumour_store_culprit(world, &beliefs_edit(world, sleep->npc)->rumours[i], &culprit);
    }
    opinion_tidy(sleep);
    topics_tidy(sleep);

    struct directory *models = &beliefs->models;
    models->records = heap_trim(&world->heap, models->records, &models->capacity, models->count,
                                sizeof(struct model));
    beliefs->rumours = heap_trim(&world->heap, beliefs->rumours, &beliefs->rumour_capacity,
                                 beliefs->rumour_count, sizeof *beliefs->rumours);
}
