// What one speaker chooses to say on one topic, and whether one part of it is a lie.
#pragma once

#include "store/base/dice.h"
#include "store/mind/belief/remarks.h"

// Returns how many remarks it has made. They are still to be delivered.
size_t speech_compose(const struct scene *scene, term_id subject, dice_key dice,
                      struct remark remarks[CONVERSATION_MAX_REMARKS]);
