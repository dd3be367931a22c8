// Deletes what checkpoints have made useless: the journal that they cover, and rows of minds that
// no checkpoint or save has any more. All at once, that would hold up the writes behind it.
#pragma once

#include "store/disk/sql.h"

// Inside a transaction.
bool trim_some(sqlite3 *db, bool *more, struct fault *fault);
