// The row of one entity in one generation, between memory and SQLite.
#pragma once

#include "store/disk/commit.h"
#include "store/disk/sql.h"
#include "store/engine/residence.h"

// `scratch` is left empty.
struct change *mind_row_put(struct world *world, struct entity *entity, int64_t generation,
                            int64_t day, struct buffer *scratch);

// The same for the writer, which calls change_finish.
struct change *mind_row_begin(struct world *world, struct entity *entity, int64_t generation,
                              int64_t day, struct buffer *scratch);

// One that fails its checks and holds nothing. It adds nothing to a sum of checksums.
struct change *mind_row_blank(struct text id, int64_t generation);

// The head comes first in the table, so that SQLite can read it without the rest.
#define MIND_ROW_HEAD_COLUMNS "id, generation, day, checksum, head_checksum, head"
#define MIND_ROW_COLUMNS MIND_ROW_HEAD_COLUMNS ", body"

// From either of those, and checked. The caller frees it.
struct stored_row *mind_row_read(sqlite3_stmt *columns, bool is_whole);

// Reads it into a new world, which is good for nothing else. NULL if it is damaged.
struct entity *mind_row_open_alone(struct world *world, const struct stored_row *row);
