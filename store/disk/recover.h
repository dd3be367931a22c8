// Rebuilds a world from its checkpoint and the journal that follows it.
#pragma once

#include "store/disk/sql.h"
#include "store/disk/stored_world.h"

// The stored world must be new, with its row and `next_batch` set. It changes nothing on disk.
bool recover_world(sqlite3 *db, struct stored_world *stored, struct rules *default_rules,
                   struct fault *fault);

// For a new stored world in place of one that recover_world found damaged. It reads only what a
// `load` or a `drop` needs.
bool recover_damaged_world(sqlite3 *db, struct stored_world *stored, struct rules *default_rules,
                           const struct fault *damage, struct fault *fault);

// Removes the rows of checkpoints that a crash left unfinished.
bool recover_tidy(sqlite3 *db, bool *trim_due, struct fault *fault);
