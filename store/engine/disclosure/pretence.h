// Makes a copy of a mind agree with the lies that its NPC has told one listener.
#pragma once

#include "store/world/world.h"

// The episode becomes what the NPC said that it was: somebody else's doing.
void pretence_blame(struct world *world, struct entity *npc, struct episode *episode,
                    term_id blamed);

// The NPC has said that somebody was elsewhere then.
struct alibi {
    term_id who;
    struct window ticks;
};

// A buffer of those, which the caller closes. They borrow from the NPC's lies.
struct buffer pretence_alibis(const struct world *world, const struct entity *npc,
                              term_id listener);

// Whether having seen `who` at a place at that time would contradict one. Whatever the NPC saw, it
// was there itself.
bool pretence_is_broken_by(const struct buffer *alibis, const struct entity *npc, term_id who,
                           int64_t t);

// Each lie about an attribute takes the place of what the NPC believes. The notes of all its lies
// go, as they name what it is hiding.
void pretence_keep_lies(struct world *world, struct entity *npc, term_id listener);
