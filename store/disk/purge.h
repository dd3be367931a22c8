// Takes erased ids off the disk. SQLite leaves deleted bytes in free pages and in the gaps of live
// ones, so the purge copies the database into a new file that never held them, and scrubs the
// saves' minds on the way. It goes a little at a time, between commits that only add batches.
#pragma once

#include "store/disk/database.h"

struct purge;

// Starts one if `*purge` is NULL. `extra_bytes` keeps it ahead of a journal that is growing.
// Once `*copied` is set, the draft lacks nothing until the next commit.
bool purge_step(struct purge **purge, struct database *database, size_t extra_bytes, bool *copied,
                struct fault *fault);

// Whether a mind that it has copied so far failed its checksum.
bool purge_met_damage(const struct purge *purge);

// Frees it, and gives its draft to the caller. That may be NULL.
sqlite3 *purge_end(struct purge **purge);
