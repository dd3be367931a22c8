// An NPC's task stack: the chain of its episodes that are still open.
#pragma once

#include "store/mind/episodic/discretion.h"
#include "store/mind/mind.h"

// Refuses a `begin` or `stop` from before the open stack's start. The actor must have been visited.
bool stack_check(struct world *world, term_id actor, int64_t t, struct fault *fault);

// Fills `levels` with the open episodes' places in `live`, the top first. Returns how many.
unsigned stack_levels(const struct history *history, uint32_t levels[TASK_MAX_LEVELS]);

// How closely the NPC guards what it is at.
enum discretion stack_discretion(const struct history *history);

// Ends every open level below the first `kept` at `t`.
void stack_unwind(struct history *history, unsigned kept, int64_t t);

void stack_stop(struct entity *entity, int64_t t);

// Closes a stack that the game has left open too long. It ends at its deadline, so it does not
// matter how much later this runs.
static inline void stack_expire(struct entity *entity, int64_t now)
{
    if (entity->mind->history.stack.deadline <= now)
        stack_stop(entity, entity->mind->history.stack.deadline);
}
