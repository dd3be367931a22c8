// A world's life: making and freeing it, moving its clock, and bringing its entities up to that.
//
// Two things would pause for as long as the world is large, so both reach an entity only when it
// is next visited: a night, and a snapshot (one consistent view of every entity). world_work visits
// the rest in small steps. Every entity is at most one midnight crossing and one snapshot behind.
#pragma once

#include "store/mind/mind.h"

// `hash_seed` only places names in tables: it affects no result.
struct world *world_new(struct rules *rules, uint64_t hash_seed);
void world_free(struct world *world);

// Frees a little of it. True once it has all gone.
bool world_dismantle(struct world *world);

void world_catch_up(struct world *world, struct entity *entity);

// Brings an entity up to the clock. It must precede any read or change of a mind.
static inline struct entity *world_visit(struct world *world, struct entity *entity)
{
    if (world_has_left_behind(world, entity) ||
        entity->mind->history.stack.deadline <= world->clock)
        world_catch_up(world, entity);
    return entity;
}

// Visits one more entity. The world must not be settled.
void world_work(struct world *world);
void world_finish_sweep(struct world *world);
void world_settle(struct world *world);

// Puts every entity one night behind. The caller says what kind of night it is.
void world_begin_night(struct world *world);

// Crossing a midnight first finishes the last one's sweep, which a server should wait out instead.
void world_set_clock(struct world *world, int64_t t);

static inline bool world_crosses_midnight(const struct world *world, int64_t t)
{
    return t >= (world->today + 1) * world->rules->calendar.day_length;
}

// Calls `capture` once for each entity, as it is now. The world must be settled.
void world_begin_snapshot(struct world *world, entity_capture *capture, void *context);
void world_abandon_snapshot(struct world *world);
