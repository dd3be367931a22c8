// Sends broadcasts, and gives each to a mind.
#pragma once

#include "store/mind/mind.h"

// Every member of the group hears it at `t`.
void delivery_announce(struct world *world, term_id group, struct text announcement, int64_t t);

// Every mind loses those episodes.
void delivery_retract(struct world *world, const uint64_t *episodes, uint32_t count);

// Every mind takes the one id for the other.
void delivery_merge(struct world *world, term_id id, term_id into);

// False if it certainly leaves that entity as it is, whatever nights come first.
bool delivery_concerns(const struct world *world, const struct broadcast *broadcast,
                       const struct entity *entity);

// The entity must have reached the broadcast's day, and no later one. Gives the effort.
int64_t delivery_make(struct world *world, const struct broadcast *broadcast,
                      struct entity *entity);

// Takes one more entity in memory through those that it has missed. False if there is none.
bool delivery_work(struct world *world);
