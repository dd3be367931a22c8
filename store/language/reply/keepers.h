// Who looks after something, as far as an NPC can tell from people's jobs.
#pragma once

#include "store/language/reply/referent.h"

// By a place, a thing or a verb: "the forge", "security", "bakes". False if nobody fits.
bool keepers_find(struct voice *voice, struct text words, struct referent *found);
