// Work is measured in memories that are read, as the store knows no clock.
#pragma once

#include "store/mind/mind.h"

// This many take about a millisecond.
#define EFFORT_A_STEP 8192
#define EFFORT_OF_HEARING 128 // an announcement

int64_t effort_of_mind(const struct entity *entity);

// The same by id, and 0 if that is nobody's.
int64_t effort_of_id(const struct world *world, term_id id);

// For a write that has gone through both minds, which a replay would do again. Gives the sum.
int64_t effort_spend_on_both(struct world *world, term_id npc, term_id other);
