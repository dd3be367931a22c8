// What two NPCs talk about.
#pragma once

#include "store/mind/belief/fallibility.h"

// Chooses the subjects, the most pressing first, and notes that the pair have covered them.
// Returns how many.
size_t topics_choose(struct world *world, struct entity *const pair[2], dice_key dice,
                     term_id chosen[CONVERSATION_MAX_TOPICS]);

// Drops the notes that no longer count.
void topics_tidy(const struct night_pass *night);

// For restoring a checkpoint.
void topics_append(struct world *world, struct beliefs *beliefs, struct covered_topic topic);
