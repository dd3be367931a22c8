// The lies that an NPC chooses to tell about who did a misdeed.
#pragma once

#include "store/mind/belief/gossip.h"

// Whether it puts a deed that it is about to tell on an enemy.
struct blame scapegoats_slander(const struct scene *scene, const struct episode *episode,
                                dice_key dice);

// The hearer may blame the speaker or a friend of the speaker's for something, and is taken to
// bring that up. If the speaker answers with a lie, this gives its own record of the deed.
struct blame scapegoats_deny(const struct scene *scene, dice_key dice, struct episode *denied);

// Whom it newly blames if it is asked about that deed, to cover for the doer or to hurt an enemy.
struct blame scapegoats_when_asked(const struct scene *scene, const struct episode *deed,
                                   dice_key dice);
