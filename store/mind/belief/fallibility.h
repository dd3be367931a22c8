// What a night does to beliefs: forgetting, mutation, transference and confabulation. They follow
// "Toward Characters Who Observe, Tell, Misremember, and Lie", under "Evidence".
#pragma once

#include "store/mind/belief/beliefs.h"

// Whether another night could change one of its facets.
bool fallibility_pass(const struct night_pass *night);
