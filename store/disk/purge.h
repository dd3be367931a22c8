// Takes erased ids off the disk. SQLite leaves deleted bytes in free pages and in the gaps of live
// ones, so the purge copies the database into a new file that never held them, and scrubs the
// saves' minds on the way. It goes a little at a time, after each commit.
#pragma once

#include "store/disk/commit.h"
#include "store/disk/database.h"

struct purge;

// Starts one if `*purge` is NULL. It must follow every commit, and nothing may be trimmed
// meanwhile. Once `*copied` is set, the draft lacks nothing until the next commit. If `copied` is
// NULL, it only keeps what it has up to date.
bool purge_step(struct purge **purge, struct database *database, const struct commit *commit,
                bool *copied, struct fault *fault);

// Whether a mind that it has copied so far failed its checksum.
bool purge_met_damage(const struct purge *purge);

// Frees it, and gives its draft to the caller. That may be NULL.
sqlite3 *purge_end(struct purge **purge);
