#include "store/world/world.h"

#include "store/base/table.h"
#include "store/engine/nights.h"
#include "store/mind/belief/beliefs.h"
#include "store/mind/context/context.h"
#include "store/mind/episodic/stack.h"
#include "store/mind/scrubbing.h"
#include "store/mind/sightings/sightings.h"
#include "store/mind/timing/timing.h"

#include <assert.h>

struct world *world_new(struct rules *rules, uint64_t hash_seed)
{
    struct world *world = heap_zeroed(NULL, sizeof *world);
    world->heap.bytes = heap_cost(world);
    world->rules = rules_retain(rules);
    terms_init(&world->terms, &world->heap, hash_seed);
    senders_init(&world->senders);
    return world;
}

static void free_entity(struct world *world, struct entity *entity)
{
    history_free(&entity->history, &world->heap);
    profile_free(&world->heap, entity->profile);
    beliefs_free(entity->beliefs, &world->heap);
    timing_free(entity->timing, &world->heap);
    sightings_free(entity->sightings, &world->heap);
    context_free(entity->context, &world->heap);
    heap_free(&world->heap, entity);
}

bool world_dismantle(struct world *world)
{
    if (world->entity_count > 0) {
        free_entity(world, world->entities[--world->entity_count].entity);
        return false;
    }
    if (!census_dismantle(&world->census, &world->heap) || !terms_dismantle(&world->terms))
        return false;
    if (TABLE_SHED(&world->heap, world->entities, world->entity_capacity))
        return false;
    heap_free(&world->heap, world->imported_ids.origins);
    buffer_close(&world->has_prestige);
    identifiers_free(world->night.erased);
    buffer_close(&world->erasure_record);
    journal_close(&world->journal);
    senders_close(&world->senders, &world->heap);
    rules_release(world->rules);
    rules_release(world->night.rules);
    heap_free(NULL, world);
    return true;
}

void world_free(struct world *world)
{
    while (world && !world_dismantle(world))
        continue;
}

struct entity *world_find(const struct world *world, struct text id)
{
    return world_entity(world, terms_find(&world->terms, TERM_ID, id));
}

struct entity *world_meet(struct world *world, term_id id)
{
    struct entity *entity = world_entity(world, id);
    if (entity)
        return entity;
    entity = heap_zeroed(&world->heap, sizeof *entity);
    history_init(&entity->history);
    entity->id = terms_retain(&world->terms, id);
    entity->nights_seen = world->night.number;
    entity->snapshots_seen = world->snapshot.number;
    entity->changed = true;
    terms_get(&world->terms, id)->owner = entity;
    TABLE_REACH(&world->heap, world->entities, world->entity_capacity, world->entity_count);
    world->entities[world->entity_count++].entity = entity;
    return entity;
}

void world_remove(struct world *world, struct entity *entity)
{
    uint32_t place = 0;
    while (world->entities[place].entity != entity)
        place++;
    world->entities[place] = world->entities[--world->entity_count];
    terms_get(&world->terms, entity->id)->owner = NULL;
    terms_release(&world->terms, entity->id);
    free_entity(world, entity);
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

void world_catch_up(struct world *world, struct entity *entity)
{
    // A snapshot begins in a swept world, so any night that is still due came after it.
    if (entity->snapshots_seen != world->snapshot.number) {
        entity->snapshots_seen = world->snapshot.number;
        if (world->snapshot.entities_left > 0) {
            stack_expire(entity, world->snapshot.clock);
            world->snapshot.capture(world->snapshot.context, world, entity);
            world->snapshot.entities_left--;
        }
    }
    if (entity->nights_seen != world->night.number) {
        entity->nights_seen = world->night.number;
        if (world->night.erased)
            scrub_entity(world, entity, world->night.erased);
        else
            nights_pass(world, entity);
        if (--world->night.entities_left == 0) {
            census_catch_up(&world->census, &world->terms);
            identifiers_free(world->night.erased);
            world->night.erased = NULL;
        }
    }
    stack_expire(entity, world->clock);
}

struct entity *world_edit(struct world *world, term_id id)
{
    struct entity *entity = world_visit(world, world_meet(world, id));
    entity->changed = true;
    world->listed_count += !entity->listed;
    entity->listed = true;
    return entity;
}

void world_work(struct world *world)
{
    if (world->next_to_visit >= world->entity_count)
        world->next_to_visit = 0;
    world_visit(world, world->entities[world->next_to_visit++].entity);
}

void world_finish_sweep(struct world *world)
{
    while (!world_is_swept(world))
        world_work(world);
}

void world_settle(struct world *world)
{
    while (!world_is_settled(world))
        world_work(world);
}

void world_begin_night(struct world *world)
{
    world_finish_sweep(world);
    rules_release(world->night.rules);
    world->night = (struct night){
        .rules = rules_retain(world->rules),
        .from_day = world->today,
        .to_day = world->today,
        .number = world->night.number + 1,
        .entities_left = world->entity_count,
    };
}

void world_set_clock(struct world *world, int64_t t)
{
    world->has_time = true;
    if (t <= world->clock)
        return;
    if (world_crosses_midnight(world, t)) {
        world_begin_night(world);
        world->today = world->night.to_day = calendar_day(&world->rules->calendar, t);
    }
    world->clock = t;
}

void world_begin_snapshot(struct world *world, entity_capture *capture, void *context)
{
    assert(world_is_settled(world));
    world->snapshot = (struct snapshot_pass){capture, context, world->clock,
                                             world->snapshot.number + 1, world->entity_count};
}

void world_abandon_snapshot(struct world *world)
{
    world->snapshot.entities_left = 0;
}
