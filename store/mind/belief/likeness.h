// Whom a subject reminds an NPC of.
#pragma once

#include "store/mind/belief/fallibility.h"
#include "store/mind/belief/model.h"

// The other model that shares the most believed values with this one, whereabouts aside, or NULL
// if none shares any. `dice` settles a tie. For the culprit of a deed, give the `deed`: only
// subjects of the same kind then count, and not its target.
const struct model *likeness_closest(const struct night_pass *night, const struct model *model,
                                     const struct episode *deed, dice_key dice);
