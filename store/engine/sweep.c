#include "store/engine/sweep.h"

#include "store/base/table.h"
#include "store/engine/erasing.h"
#include "store/engine/full_pass.h"
#include "store/engine/mingling.h"
#include "store/engine/probe.h"

// A mind that no call has needed for so many midnights leaves memory, however much room there is.
#define IDLE_MIDNIGHTS 8
// The first cold mind makes every scan read the whole world from the disk, so none leaves for being
// idle until one in so many is.
#define ENTITIES_AN_IDLE_ONE 4
#define UNCHANGED_A_STEP 64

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
    erasing_abandon(world);
    mingling_abandon(world);
    probe_end(world);
    full_pass_abandon(world);
    if (world->entity_count > 0) {
        entity_free(world, world->entities[--world->entity_count].entity);
        return false;
    }
    if (!census_dismantle(&world->census, &world->heap) || !terms_dismantle(&world->terms))
        return false;
    if (TABLE_SHED(&world->heap, world->entities, world->entity_capacity))
        return false;
    heap_free(&world->heap, world->imported_ids.origins);
    heap_free(&world->heap, world->has_prestige);
    broadcasts_drop_until(&world->broadcasts, &world->heap, world->broadcasts.end);
    eras_close(&world->eras, &world->heap);
    cold_close(&world->cold);
    pieces_close(&world->journal.earlier);
    buffer_close(&world->journal.pending);
    buffer_close(&world->journal.dictionary.known);
    buffer_close(&world->journal.dictionary.kinds);
    senders_close(&world->senders, &world->heap);
    rules_release(world->rules);
    heap_free(NULL, world);
    return true;
}

void world_free(struct world *world)
{
    while (world && !world_dismantle(world))
        continue;
}

static void wake_awaited(struct world *world)
{
    struct entity *entity = terms_get(&world->terms, world->cold.awaited)->owner;
    if (!entity || world_wake(world, entity, &(int64_t){EFFORT_A_STEP}))
        terms_replace(&world->terms, &world->cold.awaited, 0);
}

static bool should_leave(struct world *world, const struct entity *entity)
{
    return world->midnights - entity->midnight_used >= IDLE_MIDNIGHTS &&
           (world_has_cold_minds(world) ||
            ++world->sweep.idle_count > world->entity_count / ENTITIES_AN_IDLE_ONE);
}

static void sweep_one(struct world *world)
{
    struct sweep *sweep = &world->sweep;
    const struct cold *cold = &world->cold;
    if (sweep->left <= world->entity_count) {
        struct entity *entity = world->entities[sweep->left - 1].entity;
        if (!world_wake(world, entity, &(int64_t){EFFORT_A_STEP}))
            return;
        if (should_leave(world, entity) && cold->source && cold->source->has_room(cold->keeper))
            cold->source->evict(cold->keeper, entity);
    }
    if (--sweep->left == 0 && sweep->covers_all)
        world_forget_nights_until(world, world->today);
}

static bool keeps_much_for_cold_minds(const struct world *world)
{
    return eras_are_many(&world->eras) || broadcasts_are_many(&world->broadcasts, 1) ||
           world->has_old_census;
}

bool world_work(struct world *world)
{
    if (world->cold.awaited) {
        wake_awaited(world);
        return true;
    }
    if (!world_is_swept(world)) {
        sweep_one(world);
        return true;
    }
    if (keeps_much_for_cold_minds(world))
        full_pass_begin(world);
    return probe_work(world) || erasing_work(world) || full_pass_work(world);
}

void world_set_clock(struct world *world, int64_t t)
{
    world->has_time = true;
    if (t <= world->clock)
        return;
    if (world_crosses_midnight(world, t)) {
        int64_t day = calendar_day(&world->rules->calendar, t);
        world->has_old_census = census_has_much_superseded(&world->census, world->today);
        eras_extend(&world->eras, &world->heap, world->rules, world->today, day);
        world->today = day;
        world->midnights++;
        world->sweep = (struct sweep){world->entity_count, !world_has_cold_minds(world)};
        if (world->totals.entities == 0)
            world_forget_nights_until(world, day);
    }
    world->clock = t;
}

bool world_bring_up_to_date(struct world *world)
{
    if (world_is_current(world))
        return true;
    if (world_is_swept(world) || !world->sweep.covers_all)
        full_pass_begin(world);
    return false;
}

void world_begin_snapshot(struct world *world, struct snapshot_pass pass)
{
    assert(!world->snapshot.capture);
    pass.clock = world->clock;
    pass.day = world->today;
    pass.broadcasts = world->broadcasts.end;
    pass.number = world->snapshot.number + 1;
    pass.left = world->entity_count;
    world->snapshot = pass;
}

void world_end_snapshot(struct world *world)
{
    world->snapshot = (struct snapshot_pass){.number = world->snapshot.number};
}

bool world_continue_snapshot(struct world *world)
{
    uint32_t *left = &world->snapshot.left;
    *left = *left < world->entity_count ? *left : world->entity_count;
    for (unsigned i = 0; *left > 0 && i < UNCHANGED_A_STEP; i++) {
        struct entity *entity = world->entities[--*left].entity;
        bool is_changed = entity->changed;
        world_capture(world, entity);
        if (is_changed)
            break;
    }
    return *left > 0;
}
