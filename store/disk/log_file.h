// SQLite's write-ahead log, as a file. SQLite *restarts* the log once all of it has been folded
// into the database and nobody is reading it. New frames then go over the old ones, with a new
// salt.
#pragma once

#include "store/disk/folder.h"

// 0 if the log is empty.
uint64_t log_file_salt(const struct folder *folder);

// Whether so many pages have been written since the last restart.
bool log_file_has_frames(const struct folder *folder, int64_t count);

// Cuts off what is left from before the last restart. The caller holds the database's write lock.
bool log_file_cut_tail(const struct folder *folder, struct fault *fault);
