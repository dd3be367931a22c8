// SQLite statements with less ceremony, and its errors as faults.
#pragma once

#include "common/text.h"
#include "store/base/fault.h"

#include <sqlite3.h>
#include <stdint.h>

// Describes the connection's last error. Returns false.
bool sql_fault(sqlite3 *db, struct fault *fault);

// Runs statements that take no values.
bool sql_run(sqlite3 *db, const char *statements, struct fault *fault);

// The first column of the first row.
bool sql_integer(sqlite3 *db, const char *query, int64_t *result, struct fault *fault);

// A blob if `bytes` has data, else an integer.
struct sql_value {
    int64_t integer;
    struct text bytes;
};

struct sql_values {
    const struct sql_value *items;
    int count;
};

#define SQL_VALUES(...)                                                                            \
    ((struct sql_values){(struct sql_value[]){__VA_ARGS__},                                        \
                         sizeof((struct sql_value[]){__VA_ARGS__}) / sizeof(struct sql_value)})
#define SQL_NO_VALUES ((struct sql_values){0})

enum row_outcome {
    ROW_FAILED = false,
    ROW_TAKEN = true,
    ROW_ENOUGH, // taken, and no more are wanted
};

// Calls `read`, which may be NULL, for each row. The values are ?1 onwards, as far as there are
// any.
typedef enum row_outcome row_reader(sqlite3_stmt *row, void *context, struct fault *fault);
bool sql_each(sqlite3 *db, const char *query, struct sql_values values, row_reader *read,
              void *context, struct fault *fault);

// The same for a prepared statement, which it leaves reset.
bool sql_step_each(sqlite3_stmt *statement, struct sql_values values, row_reader *read,
                   void *context, struct fault *fault);

static inline bool sql_do(sqlite3 *db, const char *statement, struct sql_values values,
                          struct fault *fault)
{
    return sql_each(db, statement, values, NULL, NULL, fault);
}

// Valid until the next row.
struct text sql_bytes(sqlite3_stmt *row, int column);
