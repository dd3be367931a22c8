#include "store/engine/erasing.h"

#include "store/engine/identifiers_codec.h"
#include "store/engine/sweep.h"
#include "store/mind/erasure/scrub.h"
#include "store/mind/mind.h"
#include "store/world/truth.h"

void erasing_begin(struct world *world, struct text id)
{
    world_settle(world);
    struct identifiers *identifiers = identifiers_new(id);
    for (uint32_t i = 0; i < world->entity_count; i++)
        identifiers_gather(identifiers, world, world->entities[i].entity);
    for (uint32_t i = 0; i < world->entity_count; i++)
        identifiers_spare(identifiers, world, world->entities[i].entity);
    world->erasure_record.size = 0;
    identifiers_put(identifiers, &world->erasure_record);

    struct entity *entity = world_find(world, id);
    if (entity) {
        mind_clear(world, entity);
        truth_forget(world, entity);
        entity_remove(world, entity);
    }
    world_begin_night(world);
    if (world_is_swept(world))
        identifiers_free(identifiers);
    else
        world->night.erased = identifiers;
}

bool erasing_holds_up(const struct world *world, const struct write *write)
{
    if (!world->night.erased || write->kind == WRITE_NOTHING)
        return false;
    // These read the truth of entities that they do not visit.
    if (write->kind == WRITE_OBSERVE || write->kind == WRITE_TELL ||
        write->kind == WRITE_CONVERSE || write->kind == WRITE_SEE)
        return true;
    const struct terms *terms = &world->terms;
    for (uint32_t i = 0; i < terms->loan_count; i++) {
        if (term_may_identify(world->night.erased, terms, terms->loans[i]))
            return true;
    }
    return false;
}
