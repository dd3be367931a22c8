#include "store/mind/erasing.h"

#include "store/mind/clearing.h"
#include "store/world/truth.h"

void erasing_begin(struct world *world, struct text id)
{
    world_settle(world);
    struct entity *entity = world_find(world, id);
    if (entity) {
        mind_clear(world, entity);
        truth_forget(world, entity);
        world_remove(world, entity);
    }
    world_begin_night(world);
    if (world_is_swept(world))
        return;
    buffer_add(&world->night.erased, id);
    world->night.erased_is_value = terms_find(&world->terms, TERM_LABEL, id) != 0;
}

bool erasing_holds_up(const struct world *world, const struct write *write)
{
    struct text id = buffer_text(&world->night.erased);
    if (id.size == 0)
        return false;
    // These read the true attributes of entities that they do not visit.
    if (world->night.erased_is_value &&
        (write->kind == WRITE_OBSERVE || write->kind == WRITE_TELL ||
         write->kind == WRITE_CONVERSE))
        return true;
    const struct terms *terms = &world->terms;
    for (uint32_t i = 0; i < terms->loan_count; i++) {
        if (text_contains(terms_text(terms, terms->loans[i]), id))
            return true;
    }
    return false;
}
