#include "store/mind/context/context.h"

#include "store/world/world.h"

struct levels context_levels(const struct entity *entity, enum context_part part)
{
    return entity->context ? entity->context->parts[part] : (struct levels){0};
}

// Of two with one name, the later stands.
static struct levels sorted_copy(struct terms *terms, struct levels given)
{
    struct levels copy = {heap_resize(terms->heap, NULL, given.count * sizeof *given.items)};
    for (uint32_t i = 0; i < given.count; i++) {
        struct level level = given.items[i];
        uint32_t place = copy.count;
        while (place > 0 && terms_compare(terms, copy.items[place - 1].name, level.name) >= 0)
            place--;
        if (place == copy.count || copy.items[place].name != level.name) {
            array_open_gap(copy.items, &copy.count, place, sizeof level);
            terms_retain(terms, level.name);
        }
        copy.items[place] = level;
    }
    return copy;
}

void context_change(struct world *world, struct entity *entity, const struct context_change *change)
{
    if (!entity->context)
        entity->context = heap_zeroed(&world->heap, sizeof *entity->context);
    for (enum context_part part = 0; part < CONTEXT_PART_COUNT; part++) {
        if (!change->given[part])
            continue;
        struct levels old = entity->context->parts[part];
        entity->context->parts[part] = sorted_copy(&world->terms, change->context.parts[part]);
        for (uint32_t i = 0; i < old.count; i++)
            terms_release(&world->terms, old.items[i].name);
        heap_free(&world->heap, old.items);
    }
}

void context_free(struct context *context, struct heap *heap)
{
    for (enum context_part part = 0; context && part < CONTEXT_PART_COUNT; part++)
        heap_free(heap, context->parts[part].items);
    heap_free(heap, context);
}

size_t context_bytes(const struct context *context)
{
    size_t total = heap_cost(context);
    for (enum context_part part = 0; context && part < CONTEXT_PART_COUNT; part++)
        total += heap_cost(context->parts[part].items);
    return total;
}
