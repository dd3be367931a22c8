// Life offscreen: the members of a crowd pair off and talk. It is one write, but may need more
// minds than fit in memory, so it goes on in steps. Other writes wait until it is over.
#pragma once

#include "store/mind/mind.h"

// A group's roster, or else some NPCs.
struct crowd {
    term_id roster, place;
    term_id *npcs;
    uint32_t npc_count;
};

// Returns how many members there are. It is over at once if they are few, and all in memory.
uint64_t mingling_begin(struct world *world, const struct crowd *crowd, int64_t t);

// False if it must wait for the disk. If it `may_block`, it reads what it needs on this thread.
bool mingling_step(struct world *world, bool may_block);

// For when the whole world goes.
void mingling_abandon(struct world *world);

// The ids that it holds, for the validator.
struct term_list mingling_held(const struct world *world);
