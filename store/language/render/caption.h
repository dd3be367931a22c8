// A deed as a designer's list has it, after its actor's name: "stole a seed cake from Marta".
#pragma once

#include "store/mind/mind.h"

// Replaces `out`. It leaves out the place and the time, and has no pronouns.
struct text caption_of(const struct world *world, const struct entity *npc,
                       const struct episode *episode, struct buffer *out);
