// Takes out of a mind all that its NPC would keep from one listener, and puts in the lies that it
// has told them. This is only ever done to a copy.
#pragma once

#include "store/world/world.h"

// `listener` is 0 for a stranger. From itself, the NPC keeps only what it does not know: who truly
// did a deed.
void withhold_from(struct world *world, struct entity *npc, term_id listener);

// The same judgement of one deed at a time, which leaves the mind as it is.
struct withholding *withholding_open(struct world *world, const struct entity *npc,
                                     term_id listener);
void withholding_close(struct withholding *all); // which may be NULL

// False if the deed is kept back, or lied about. Otherwise it takes out of this copy of the episode
// what the listener may not know. Any new term is on loan.
struct episode;
bool withholding_shows(const struct withholding *all, struct episode *episode);
