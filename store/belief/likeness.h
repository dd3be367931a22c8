// Whom a subject reminds an NPC of.
#pragma once

#include "store/belief/model.h"

// The other model that shares the most believed values with this one, whereabouts aside, or NULL
// if none shares any. `dice` settles a tie. The subject `except` is passed over.
const struct model *likeness_closest(const struct beliefs *beliefs, const struct model *model,
                                     term_id except, dice_key dice);
