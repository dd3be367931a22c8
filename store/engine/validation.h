// Checks every invariant of a world and its minds that can be checked between two writes. It reads
// everything and changes nothing, so it is for tests and fuzzers.
#pragma once

#include "store/world/world.h"

// False, with a fault that names what is broken.
bool world_validate(struct world *world, struct fault *fault);
