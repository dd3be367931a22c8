// Reads a checkpoint or a save back, a megabyte at a time.
#pragma once

#include "store/disk/commit.h"
#include "store/disk/sql.h"

// The latest checkpoint has the empty name. If there is no such one, no rows come back.
// The rows that `fetched` held before must have been taken.
void fetch_rows(sqlite3 *db, int64_t world, struct text name, struct text after_id,
                struct fetched *fetched);

// From the columns FETCH_MIND_COLUMNS. The caller frees it.
#define FETCH_MIND_COLUMNS "id, body, checksum, generation"
struct change *fetch_mind(sqlite3_stmt *row);

// From the columns FETCH_CHECKPOINT_COLUMNS. The caller frees it.
#define FETCH_CHECKPOINT_COLUMNS "name, body, checksum, generation, base, first_batch, mind_sum"
struct change *fetch_checkpoint(sqlite3_stmt *row);
