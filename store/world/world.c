#include "store/world/world.h"

#include "store/base/table.h"

struct entity *world_find(const struct world *world, struct text id)
{
    term_id known = terms_find(&world->terms, TERM_ID, id);
    if (known || !id.data || world->entity_count == world->totals.entities)
        return world_entity(world, known);
    struct terms *terms = (struct terms *)&world->terms;
    term_id sought = terms_intern(terms, TERM_ID, id);
    struct entity *entity = world_entity(world, sought);
    terms_release(terms, sought);
    return entity;
}

// Few labels spell an id, so each remembers that it does not, until world_add says otherwise.
struct entity *world_entity_spelt(const struct world *world, term_id label)
{
    struct term *term = terms_get(&world->terms, label);
    if (term->marks & MARK_NO_ENTITY)
        return NULL;
    struct entity *entity = world_find(world, term_text(term));
    if (!entity && !world->cold.has_deferred && !world->cold.failed)
        term->marks |= MARK_NO_ENTITY;
    return entity;
}

void world_note_no_entity(struct world *world, term_id id)
{
    struct term *term = terms_get(&world->terms, id);
    term->marks |= MARK_NO_ENTITY;
    term_id label = terms_find(&world->terms, TERM_LABEL, term_text(term));
    if (label)
        terms_get(&world->terms, label)->marks |= MARK_NO_ENTITY;
}

void world_add(struct world *world, struct entity *entity, term_id id)
{
    struct term *term = terms_get(&world->terms, id);
    assert(term->kind == TERM_ID && !term->owner);
    term->owner = entity;
    term->marks &= (uint8_t)~MARK_NO_ENTITY;
    term_id label = terms_find(&world->terms, TERM_LABEL, term_text(term));
    if (label)
        terms_get(&world->terms, label)->marks &= (uint8_t)~MARK_NO_ENTITY;
    entity->id = terms_retain(&world->terms, id);
    entity->day = world->today;
    entity->broadcasts_seen = world->broadcasts.end;
    entity->midnight_used = world->midnights;
    entity->snapshots_seen = world->snapshot.number;
    entity->renewals_seen = world->renewal.number;
    entity->place = world->entity_count;
    TABLE_REACH(&world->heap, world->entities, world->entity_capacity, world->entity_count);
    world->entities[world->entity_count++].entity = entity;
}

void world_take_out(struct world *world, struct entity *entity)
{
    struct entity *last = world->entities[--world->entity_count].entity;
    last->place = entity->place;
    world->entities[last->place].entity = last;
    world->whole_count -= entity->is_whole;
    world->may_shrink = true;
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

void world_forget_nights_until(struct world *world, int64_t day)
{
    eras_drop_until(&world->eras, day);
    census_forget_superseded(&world->census, &world->terms, day);
    world->has_old_census = false;
}
