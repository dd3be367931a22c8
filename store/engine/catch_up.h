// Brings one entity up to date. Four things would pause for as long as the world is large, so each
// reaches an entity only when it is next visited: a night, a broadcast, a snapshot and a renewal.
#pragma once

#include "store/engine/effort.h"

// Goes on while there is `*effort` left, and takes what it spends from that. True once the entity
// is up to date.
bool world_wake(struct world *world, struct entity *entity, int64_t *effort);
void world_wake_fully(struct world *world, struct entity *entity);

// Gives the entity to the snapshot, if that is still due and takes minds as they are.
void world_capture(struct world *world, struct entity *entity);

// For a call that can wait: whether the id's truth, or its whole mind, is in memory and up to date.
// If not, that is under way. An id that cannot be read is ready, and fails the next cold_check.
bool world_prepare(struct world *world, term_id id, bool whole, int64_t *effort);

void world_catch_up(struct world *world, struct entity *entity);

// The same for one that cannot wait. It must precede any read or change of a mind.
static inline struct entity *world_visit(struct world *world, struct entity *entity)
{
    entity->is_used = true;
    entity->midnight_used = world->midnights;
    if (!entity->is_whole || world_has_left_behind(world, entity) ||
        entity->mind->history.stack.deadline <= world->clock)
        world_catch_up(world, entity);
    return entity;
}

// As a hit or a miss of the cache, and only once for a call that is tried again.
static inline void world_count_use(struct world *world, struct entity *entity)
{
    struct cold_counts *counts = world->cold.counts;
    if (!counts || (!entity->is_fresh && entity->call_counted == counts->call))
        return;
    ++*(entity->is_fresh ? &counts->misses : &counts->hits);
    entity->is_fresh = false;
    entity->call_counted = counts->call;
}

// A visit that counts.
static inline struct entity *world_use(struct world *world, struct entity *entity)
{
    world_visit(world, entity);
    if (!world->cold.has_deferred)
        world_count_use(world, entity);
    return entity;
}
