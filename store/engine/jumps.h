// Guards the clock against a slipped time. It never goes back, and minds forget as it goes on.
#pragma once

#include "store/engine/write.h"

// Whether the write's `t` is near enough to the clock.
bool jump_check_start(const struct world *world, const struct write *write, struct fault *fault);

// The same for the `end` of a deed.
bool jump_check_end(const struct world *world, const struct write *write, struct fault *fault);

// For a mind that has been written to in a world without a `t`.
void jump_note_undated(struct world *world, struct entity *entity);
