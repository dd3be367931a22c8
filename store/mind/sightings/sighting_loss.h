// How sightings go: refuted, forgotten, crowded out, or cut out by a designer.
#pragma once

#include "store/mind/sightings/sightings.h"

void sightings_remove_if(struct world *world, struct entity *npc,
                         bool (*test)(const struct sighting *, const void *), const void *context);

// The NPC must have sightings.
void sightings_remove_uses_if(struct world *world, struct entity *npc,
                              bool (*test)(const struct use *, const void *), const void *context);

// Forgets where an object was and what it is for. Returns how many sightings went.
uint32_t sightings_forget(struct world *world, struct entity *npc, term_id object);

// Forgets what everything is for.
void sightings_forget_uses(struct world *world, struct entity *npc);

// After a merger, leaves only the latest of each sighting or use that is there twice.
void sightings_drop_repeats(struct world *world, struct entity *npc);

// The nights up to that morning.
void sightings_fade(struct world *world, struct entity *npc, const struct rules *rules,
                    int64_t morning);

// The faintest go, as far as the cap demands.
void sightings_make_room(struct world *world, struct entity *npc, const struct rules *rules,
                         int64_t today);
