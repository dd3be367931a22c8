// Opens a world from its checkpoint, and replays the journal that follows it.
#pragma once

#include "store/disk/store.h"

// The stored world must be new, with its row, `next_batch` and last generation set. Nothing on disk
// changes, unless the replay outgrows the cache. See fetch_checkpoint for `*checked_bytes`.
bool recover_world(struct store *store, struct stored_world *stored, size_t *checked_bytes,
                   struct fault *fault);

// For a new stored world in place of one that recover_world found damaged. It reads only what a
// `load` or a `drop` needs.
bool recover_damaged_world(struct store *store, struct stored_world *stored,
                           const struct fault *damage, struct fault *fault);
