#include "store/mind/belief/beliefs.h"
#include "store/mind/speech/speech.h"
#include <inttypes.h>

const struct beliefs *beliefs_of(const struct entity *entity)
{
    static const struct beliefs none = {0};
    return entity && entity->mind->beliefs ? entity->mind->beliefs : &none;
}

struct beliefs *beliefs_edit(struct world *world, struct entity *entity)
{
    if (!entity->mind->beliefs)
        entity->mind->beliefs = heap_zeroed(&world->heap, sizeof *entity->mind->beliefs);
    entity_note_change(entity);
    return entity->mind->beliefs;
}

dice_key beliefs_dice(struct world *world, struct entity *entity, enum dice_purpose purpose)
{
    return dice_with(
        dice_for(world->rules->seed, purpose, terms_fingerprint(&world->terms, entity->id)),
        beliefs_edit(world, entity)->dice_count++);
}

uint32_t pins_count(const struct entity *npc)
{
    return npc ? npc->mind->history.pinned_count + beliefs_of(npc)->pinned_count +
                     speech_of(npc)->pinned_count
               : 0;
}

bool pins_check_room(const struct world *world, term_id npc, uint32_t added, struct fault *fault)
{
    uint32_t count = pins_count(world_entity(world, npc)) + added;
    return count <= world->rules->limits.pinned ||
           fault_set(fault, FAULT_TOO_LARGE, "pinned",
                     "\"%.*s\" would have %" PRIu32 " pinned memories, but the rule "
                     "`limits.pinned` allows %" PRId64 "; `forget` some",
                     TEXT_QUOTE(terms_text(&world->terms, npc)), count,
                     world->rules->limits.pinned);
}
