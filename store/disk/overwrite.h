// The end of a purge when another program has the database open, so that the file cannot be
// replaced. The draft is written over every page, in one transaction. The old pages are gone once
// the log has been restarted, which waits for whoever is still reading them.
#pragma once

#include "store/disk/commit.h"
#include "store/disk/database.h"

struct overwrite {
    bool has_old_pages;
    uint64_t salt;       // of the log that has them
    int64_t deadline_ms; // 0 after a failure
    bool is_retry;       // the store then takes it for a purge of every erasure so far
};

// Borrows the draft.
bool overwrite_begin(struct overwrite *overwrite, struct database *database, sqlite3 *draft,
                     struct fault *fault);

// After each commit, while it `has_old_pages`. If it is PURGE_RUNNING without them, there have been
// more erasures since a failure, and a new purge must follow.
enum purge_state overwrite_step(struct overwrite *overwrite, struct database *database,
                                struct fault *fault);
