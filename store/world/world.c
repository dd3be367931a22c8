#include "store/world/world.h"

#include "store/base/table.h"

struct entity *world_find(const struct world *world, struct text id)
{
    return world_entity(world, terms_find(&world->terms, TERM_ID, id));
}

void world_add(struct world *world, struct entity *entity, term_id id)
{
    assert(terms_get(&world->terms, id)->kind == TERM_ID && !world_entity(world, id));
    entity->id = terms_retain(&world->terms, id);
    entity->nights_seen = world->night.number;
    entity->snapshots_seen = world->snapshot.number;
    entity->changed = true;
    terms_get(&world->terms, id)->owner = entity;
    TABLE_REACH(&world->heap, world->entities, world->entity_capacity, world->entity_count);
    world->entities[world->entity_count++].entity = entity;
}

void world_take_out(struct world *world, struct entity *entity)
{
    assert(world_is_settled(world));
    uint32_t place = 0;
    while (world->entities[place].entity != entity)
        place++;
    world->entities[place] = world->entities[--world->entity_count];
    terms_get(&world->terms, entity->id)->owner = NULL;
    terms_release(&world->terms, entity->id);
}

const struct rules *world_archetype_rules(const struct world *world, const struct rules *rules,
                                          const struct entity *entity)
{
    if (rules->archetypes.count == 0 || !entity || !entity->profile || !entity->profile->archetype)
        return rules;
    const struct archetype *archetype =
        named_rules_find(rules->archetypes.items, rules->archetypes.count, sizeof *archetype,
                         rule_name_of(&world->terms, entity->profile->archetype));
    return archetype ? archetype->rules : rules;
}

struct text world_name_of(const struct world *world, term_id id)
{
    if (terms_is_someone(&world->terms, id))
        return text_of("someone");
    const struct entity *entity = world_entity(world, id);
    bool named = entity && entity->profile && entity->profile->name;
    return terms_text(&world->terms, named ? entity->profile->name : id);
}
