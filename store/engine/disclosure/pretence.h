// Makes a copy of a mind agree with the lies that its NPC has told one listener.
#pragma once

#include "store/world/world.h"

// The episode becomes what the NPC said that it was: somebody else's doing.
void pretence_blame(struct world *world, struct entity *npc, struct episode *episode,
                    term_id blamed);

// The days and nights, as `struct window`, in which the NPC has said that it was somewhere where it
// remembers doing nothing. The caller closes the buffer.
struct buffer pretence_alibis(const struct world *world, const struct entity *npc,
                              term_id listener);
bool pretence_is_broken_by(const struct buffer *alibis, const struct episode *episode);

// Each lie about an attribute takes the place of what the NPC believes. The notes of all its lies
// go, as they name what it is hiding.
void pretence_keep_lies(struct world *world, struct entity *npc, term_id listener);
