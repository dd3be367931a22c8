#include "store/engine/effort.h"

#include "store/mind/belief/beliefs.h"
#include "store/mind/sightings/sightings.h"
#include "store/mind/speech/speech.h"

#define EFFORT_OF_AN_EMPTY_MIND 16

int64_t effort_of_mind(const struct entity *entity)
{
    return (int64_t)EFFORT_OF_AN_EMPTY_MIND + entity->mind->history.count +
           beliefs_of(entity)->facet_count + sightings_of(entity)->count + speech_of(entity)->count;
}

int64_t effort_of_id(const struct world *world, term_id id)
{
    const struct entity *entity = world_entity(world, id);
    return entity ? effort_of_mind(entity) : 0;
}

int64_t effort_spend_on_both(struct world *world, term_id npc, term_id other)
{
    int64_t effort = effort_of_id(world, npc) + effort_of_id(world, other);
    world->effort_spent += (uint64_t)effort;
    return effort;
}
