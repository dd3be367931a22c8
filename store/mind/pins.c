#include "store/mind/pins.h"

#include "store/mind/belief/beliefs.h"

#include <inttypes.h>

uint32_t pins_count(const struct entity *npc)
{
    return npc ? npc->history.pinned_count + beliefs_of(npc)->pinned_count : 0;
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
