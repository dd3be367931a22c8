// What format 1 did not store, worked out from what it did.
#pragma once

#include "store/world/world.h"

// Marks all that came of the secrets and misdeeds that the mind still remembers.
void format_1_mark_discretion(struct world *world, struct entity *entity);

// Adds the cold_name_hash of each object and place in its deeds and sightings.
void format_1_list_things(const struct world *world, const struct entity *entity,
                          struct keymap *hashes);
