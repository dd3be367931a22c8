// What telling a deed does to its teller, and to those who hear it.
#pragma once

#include "store/mind/belief/scene.h"

// Tells one of the speaker's episodes. `blame` is 0 to name the actor that it remembers.
void tale_tell(const struct scene *scene, const struct episode *episode, term_id blame);
