#include "store/engine/full_pass.h"

#include "store/mind/erasure/erasures.h"

void full_pass_begin(struct world *world)
{
    if (world->full_pass)
        return;
    world->full_pass = heap_zeroed(NULL, sizeof *world->full_pass);
    *world->full_pass =
        (struct full_pass){{.reads_minds = true, .skips_damage = true, .is_urgent = true},
                           world->today,
                           world->broadcasts.end};
}

static void end_pass(struct world *world)
{
    if (world->full_pass)
        scan_close(&world->full_pass->scan);
    world->full_pass = heap_resize(NULL, world->full_pass, 0);
}

void full_pass_renew(struct world *world, int64_t base)
{
    struct renewal *renewal = &world->renewal;
    assert(world_is_settled(world));
    renewal->number++;
    renewal->is_under_way = true;
    renewal->day = world->today;
    renewal->broadcasts = world->broadcasts.end;
    renewal->base = base;
    end_pass(world);
    full_pass_begin(world);
}

static void end_renewal(struct world *world)
{
    struct renewal *renewal = &world->renewal;
    erasures_free(renewal->erasures);
    census_close(&renewal->census, &world->terms);
    const struct departed *departed = renewal->departed.records;
    for (uint32_t i = 0; i < renewal->departed.count; i++) {
        terms_release(&world->terms, departed[i].id.id);
        heap_free(&world->heap, departed[i].standings);
    }
    heap_free(&world->heap, renewal->departed.records);
    *renewal = (struct renewal){renewal->number, .base = renewal->base};
}

void full_pass_abandon(struct world *world)
{
    end_pass(world);
    if (world->renewal.is_under_way)
        end_renewal(world);
}

// Waking it was all.
static int64_t pass_by(void *context, struct world *world, struct entity *entity)
{
    (void)context, (void)world, (void)entity;
    return 0;
}

bool full_pass_work(struct world *world)
{
    if (!world->full_pass)
        return false;
    enum scan_state state = scan_step(&world->full_pass->scan, world, pass_by, NULL);
    if (state != SCAN_DONE)
        return state == SCAN_MORE;
    world_forget_nights_until(world, world->full_pass->day);
    broadcasts_drop_until(&world->broadcasts, &world->heap, world->full_pass->broadcasts);
    full_pass_abandon(world);
    return true;
}
