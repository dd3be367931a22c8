// The display names and attribute values that an entity has had. Only an erasure reads them: minds
// may hold copies long after the truth has changed.
#pragma once

#include "store/world/profile.h"

#define FORMER_MAX_VALUES 32

// Keeps what the change is about to replace. `profile` may be NULL.
void former_note_change(struct terms *terms, struct profile *profile,
                        const struct profile_change *change);

// At the cap, the attribute with the most values loses its oldest, so that a mood which changes
// hourly cannot push out a name.
void former_add(struct terms *terms, struct profile *profile, struct attribute value);
