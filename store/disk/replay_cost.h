// Weighs what a start would have to replay against what a checkpoint would cost now.
#pragma once

#include "store/disk/store.h"

// Whether a checkpoint should begin.
bool replay_is_too_long(const struct store *store, const struct stored_world *stored);

// Whether one should, if the world is left alone for long enough.
bool replay_is_noticeable(const struct store *store, const struct stored_world *stored);

void replay_note_time(const struct store *store, struct stored_world *stored);
