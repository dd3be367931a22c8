// Whom a subject reminds an NPC of.
#pragma once

#include "store/belief/fallibility.h"
#include "store/belief/model.h"

// The other model that shares the most believed values with this one, whereabouts aside, or NULL
// if none shares any. `dice` settles a tie. For the culprit of a deed, give the `deed`: only
// subjects of the same kind then count, and not its target.
const struct model *likeness_closest(const struct sleep *sleep, const struct model *model,
                                     const struct episode *deed, dice_key dice);
