// A world's life: making and freeing it, moving its clock, and the work that it does in small
// steps.
#pragma once

#include "store/engine/catch_up.h"

// `hash_seed` only places names in tables: it affects no result.
struct world *world_new(struct rules *rules, uint64_t hash_seed);
void world_free(struct world *world);

// Frees a little of it. True once it has all gone.
bool world_dismantle(struct world *world);

// Takes one step of the nights, searches and passes under way. False if none can.
bool world_work(struct world *world);

// After a midnight, a sweep takes the minds in memory through it, and sends idle ones to the disk.
void world_set_clock(struct world *world, int64_t t);

static inline bool world_crosses_midnight(const struct world *world, int64_t t)
{
    return t >= (world->today + 1) * world->rules->calendar.day_length;
}

// Whether every mind is up to date, so that the totals are today's. If not, that is under way.
bool world_bring_up_to_date(struct world *world);

// The world must be settled, and is not until the snapshot is ended. Only the pass's callbacks and
// `context` are given.
void world_begin_snapshot(struct world *world, struct snapshot_pass pass);
void world_end_snapshot(struct world *world);

// For one that takes only the minds in memory, as they are. False once it has had them all.
bool world_continue_snapshot(struct world *world);
