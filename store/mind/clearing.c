#include "store/mind/clearing.h"

#include "store/mind/belief/rumours.h"
#include "store/mind/context/context.h"
#include "store/mind/rewriting.h"
#include "store/mind/sightings/sighting_loss.h"

bool mind_exists(const struct entity *entity)
{
    return entity->history.count > 0 || entity->beliefs || entity->timing || entity->sightings ||
           entity->context;
}

static bool keeps_no_facet(struct facet *facet, void *context)
{
    (void)facet, (void)context;
    return false;
}

static void clear_beliefs(struct world *world, struct entity *entity)
{
    struct terms *terms = &world->terms;
    struct beliefs *beliefs = entity->beliefs;
    rewrite_facets(world, beliefs, keeps_no_facet, NULL);
    while (beliefs->rumour_count > 0)
        rumour_drop(world, entity, beliefs->rumours[beliefs->rumour_count - 1].episode);
    while (beliefs->shared_count > 0)
        rumour_drop(world, entity, beliefs->shared[beliefs->shared_count - 1].episode);
    const struct relation *relations = beliefs->relations.records;
    for (uint32_t i = 0; i < beliefs->relations.count; i++) {
        terms_release(terms, relations[i].other.id);
        terms_release(terms, relations[i].kind);
    }
    const struct residue *residues = beliefs->residues.records;
    for (uint32_t i = 0; i < beliefs->residues.count; i++)
        terms_release(terms, residues[i].subject.id);
    for (uint32_t i = 0; i < beliefs->lie_count; i++)
        lie_release(terms, &beliefs->lies[i]);
    for (uint32_t i = 0; i < beliefs->covered_count; i++)
        covered_topic_release(terms, &beliefs->covered[i]);
    beliefs_free(beliefs, &world->heap);
    entity->beliefs = NULL;
}

static void clear_timing(struct world *world, struct entity *entity)
{
    struct terms *terms = &world->terms;
    struct timing *timing = entity->timing;
    empty_diary(terms, &timing->diary);
    if (timing->open.task)
        activity_release(terms, &timing->open);
    for (uint32_t i = 0; i < timing->habits.count; i++)
        terms_release(terms, timing->habits.items[i].name);
    for (size_t i = 0; timing->network && i < NETWORK_CONTEXT_NODES; i++)
        terms_release(terms, timing->network->contexts[i].name);
    timing_free(timing, &world->heap);
    entity->timing = NULL;
}

static bool is_any_sighting(const struct sighting *sighting, const void *context)
{
    (void)sighting, (void)context;
    return true;
}

static void clear_sightings(struct world *world, struct entity *entity)
{
    sightings_remove_if(world, entity, is_any_sighting, NULL);
    sightings_forget_uses(world, entity);
    sightings_free(entity->sightings, &world->heap);
    entity->sightings = NULL;
}

void mind_clear(struct world *world, struct entity *entity)
{
    empty_history(world, &entity->history);
    if (entity->beliefs)
        clear_beliefs(world, entity);
    if (entity->timing)
        clear_timing(world, entity);
    if (entity->sightings)
        clear_sightings(world, entity);
    context_change(world, entity, &(struct context_change){.given = {true, true}});
    context_free(entity->context, &world->heap);
    entity->context = NULL;
    world->listed_count -= entity->listed;
    entity->listed = false;
    entity->changed = true;
}
