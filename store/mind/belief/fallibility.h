// What a night does to beliefs: forgetting, mutation, transference and confabulation. They follow
// "Toward Characters Who Observe, Tell, Misremember, and Lie", under "Evidence".
#pragma once

#include "store/mind/belief/beliefs.h"
#include "store/mind/belief/model.h"

// Returns whether another night could change one of its facets.
bool fallibility_pass_facets(const struct night_pass *night);

// The NPC may come to blame a deed on somebody who looks like its doer. Returns whether another
// night could change a culprit.
bool fallibility_pass_culprits(const struct night_pass *night);
