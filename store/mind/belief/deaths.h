// That somebody is dead is a belief like any other: their attribute `dead` is "true". It is "false"
// once the NPC has met them alive since.
#pragma once

#include "store/mind/belief/model.h"

#define DEAD text_of("dead")

bool deaths_believes(const struct world *world, const struct entity *npc, term_id subject);

void deaths_learn(struct world *world, struct entity *npc, term_id subject,
                  const struct evidence *grounds);

// The NPC has seen them alive. It notes that only if it thought otherwise.
void deaths_doubt(struct world *world, struct entity *npc, term_id subject,
                  const struct evidence *sight);

// As if it had never learnt of one.
void deaths_forget(struct world *world, struct entity *npc, term_id subject);
