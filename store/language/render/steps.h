// What was done within a group, as far as it is worth telling.
#pragma once

#include "store/language/render/groups.h"

// Fills `steps` with groups, the best first.
void steps_of(const struct episode_groups *groups, const struct episode_group *group,
              struct buffer *steps);
