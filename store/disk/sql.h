// SQLite statements with less ceremony, and its errors as faults.
#pragma once

#include "store/base/fault.h"
#include "store/base/text.h"

#include <sqlite3.h>
#include <stdint.h>

// Describes the connection's last error. Returns false.
bool sql_fault(sqlite3 *db, struct fault *fault);

// Runs statements that take no values.
bool sql_run(sqlite3 *db, const char *statements, struct fault *fault);

// The first column of the first row.
bool sql_integer(sqlite3 *db, const char *query, int64_t *result, struct fault *fault);

// Calls `read` for each row, with ?1 and ?2 bound if the query has them, until it returns false.
typedef bool row_reader(sqlite3_stmt *row, void *context, struct fault *fault);
bool sql_each(sqlite3 *db, const char *query, int64_t first, int64_t second, row_reader *read,
              void *context, struct fault *fault);

// Valid until the next row.
struct text sql_bytes(sqlite3_stmt *row, int column);
