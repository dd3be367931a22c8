// Takes somebody who is erased out of another entity. It reads no rules and no clock, so it has the
// same effect on a living mind and on a saved one.
#pragma once

#include "store/mind/erasure/identifiers.h"

// An entity that holds none of the identifiers is left exactly as it was.
void scrub_entity(struct world *world, struct entity *entity, const struct identifiers *erased);
