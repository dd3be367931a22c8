#include "store/engine/sweep.h"

#include "store/base/table.h"
#include "store/mind/belief/opinion.h"
#include "store/mind/episodic/stack.h"
#include "store/mind/erasure/identifiers.h"

// A skip of more nights than this rolls the rest as one, so that no `advance` can take for ever.
#define MAX_PASSES 1000

struct world *world_new(struct rules *rules, uint64_t hash_seed)
{
    struct world *world = heap_zeroed(NULL, sizeof *world);
    world->heap.bytes = heap_cost(world);
    world->rules = rules_retain(rules);
    terms_init(&world->terms, &world->heap, hash_seed);
    senders_init(&world->senders);
    return world;
}

bool world_dismantle(struct world *world)
{
    if (world->entity_count > 0) {
        entity_free(world, world->entities[--world->entity_count].entity);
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
    buffer_close(&world->journal.pending);
    buffer_close(&world->journal.dictionary.known);
    buffer_close(&world->journal.dictionary.kinds);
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

// The first night stands alone, because it may find a mind over a cap that was just lowered. After
// that, nights in which nothing is left to chance cost no more than one, however many they are.
static void pass_nights(struct world *world, struct entity *entity)
{
    const struct night *night = &world->night;
    struct night_pass pass = {world, entity, world_archetype_rules(world, night->rules, entity),
                              night->from_day + 1, 1};
    for (int passes = 1;; passes++) {
        bool alone = mind_night(&pass);
        if (pass.morning == night->to_day)
            break;
        int64_t next = night->to_day;
        if (passes < MAX_PASSES)
            next = min_i64(next, alone ? 0 : opinion_next_residue_day(entity, pass.rules));
        pass.nights = max_i64(next - pass.morning, 1);
        pass.morning += pass.nights;
    }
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
            mind_erase(world, entity, world->night.erased);
        else
            pass_nights(world, entity);
        if (--world->night.entities_left == 0) {
            census_catch_up(&world->census, &world->terms);
            identifiers_free(world->night.erased);
            world->night.erased = NULL;
        }
    }
    stack_expire(entity, world->clock);
}

void world_work(struct world *world)
{
    assert(!world_is_settled(world));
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
