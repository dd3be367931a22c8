#include "store/mind/belief/beliefs.h"

const struct beliefs *beliefs_of(const struct entity *entity)
{
    static const struct beliefs none = {0};
    return entity && entity->beliefs ? entity->beliefs : &none;
}

struct beliefs *beliefs_edit(struct world *world, struct entity *entity)
{
    if (!entity->beliefs)
        entity->beliefs = heap_zeroed(&world->heap, sizeof *entity->beliefs);
    entity->changed = true;
    return entity->beliefs;
}

dice_key beliefs_dice(struct world *world, struct entity *entity, enum dice_purpose purpose)
{
    return dice_with(
        dice_for(world->rules->seed, purpose, terms_fingerprint(&world->terms, entity->id)),
        beliefs_edit(world, entity)->dice_count++);
}

static void for_each_block(const struct beliefs *beliefs, void (*visit)(void *, const void *),
                           void *context)
{
    if (!beliefs)
        return;
    const struct model *models = beliefs->models.records;
    for (uint32_t i = 0; i < beliefs->models.count; i++)
        visit(context, models[i].facets);
    for (uint32_t i = 0; i < beliefs->rumour_count; i++) {
        visit(context, beliefs->rumours[i].culprit);
        visit(context, beliefs->rumours[i].told);
    }
    const void *arrays[] = {beliefs->relations.records,
                            models,
                            beliefs->residues.records,
                            beliefs->rumours,
                            beliefs->lies,
                            beliefs->covered,
                            beliefs->shared};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        visit(context, arrays[i]);
    visit(context, beliefs);
}

static void free_block(void *heap, const void *block)
{
    heap_free(heap, (void *)block);
}

void beliefs_free(struct beliefs *beliefs, struct heap *heap)
{
    for_each_block(beliefs, free_block, heap);
}

static void add_cost(void *total, const void *block)
{
    *(size_t *)total += heap_cost(block);
}

size_t beliefs_bytes(const struct beliefs *beliefs)
{
    size_t total = 0;
    for_each_block(beliefs, add_cost, &total);
    return total;
}
