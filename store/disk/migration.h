// The part of format 2's step that SQL cannot do. It splits each row of `format_1_minds` into a
// head and a mind, and gives each of `format_1_checkpoints` what it takes to open without its
// minds.
#pragma once

#include "store/disk/sql.h"

// Inside the migration's transaction. What was damaged stays so, and stops nothing else.
bool migration_to_format_2(sqlite3 *db, struct fault *fault);
