// Keeps the groups' rosters in step with their members' profiles.
#pragma once

#include "store/mind/group/group.h"

// Visited. NULL if no entity has ever been in the group, or if its row cannot be read.
struct entity *membership_find_roster(struct world *world, term_id group);

// Whether the entity may be in just these groups.
bool membership_check(struct world *world, term_id id, struct term_list groups,
                      struct fault *fault);

// Call the first before the groups in a profile change, and give what it returns to the second
// afterwards. A newcomer hears the notices that stand at `t`.
struct buffer membership_before(struct world *world, const struct entity *entity);
void membership_after(struct world *world, struct entity *entity, struct buffer *before, int64_t t);

// As a write that states no groups, but a late one may still give it some.
void membership_leave_all(struct world *world, struct entity *entity);
