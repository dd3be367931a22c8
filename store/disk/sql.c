#include "store/disk/sql.h"

bool sql_fault(sqlite3 *db, struct fault *fault)
{
    int code = sqlite3_errcode(db) & 0xff;
    // Our statements are right, so a plain error means that the tables are not.
    bool damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR;
    int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno(db) : 0;
    char buffer[128];
    return fault_set(fault, damaged ? FAULT_DAMAGED : FAULT_STORAGE, NULL, "%s%s%s",
                     sqlite3_errmsg(db), cause ? ": " : "",
                     cause ? strerror_r(cause, buffer, sizeof buffer) : "");
}

bool sql_run(sqlite3 *db, const char *statements, struct fault *fault)
{
    return sqlite3_exec(db, statements, NULL, NULL, NULL) == SQLITE_OK || sql_fault(db, fault);
}

bool sql_step_each(sqlite3_stmt *statement, struct sql_values values, row_reader *read,
                   void *context, struct fault *fault)
{
    for (int i = 0; i < values.count && i < sqlite3_bind_parameter_count(statement); i++) {
        const struct sql_value *value = &values.items[i];
        if (value->bytes.data)
            sqlite3_bind_blob64(statement, i + 1, value->bytes.data, value->bytes.size,
                                SQLITE_STATIC);
        else
            sqlite3_bind_int64(statement, i + 1, value->integer);
    }
    int status = SQLITE_ROW;
    enum row_outcome outcome = ROW_TAKEN;
    while (outcome == ROW_TAKEN && (status = sqlite3_step(statement)) == SQLITE_ROW)
        outcome = read ? read(statement, context, fault) : ROW_TAKEN;
    bool sound = outcome != ROW_FAILED && (status == SQLITE_ROW || status == SQLITE_DONE ||
                                           sql_fault(sqlite3_db_handle(statement), fault));
    sqlite3_reset(statement);
    return sound;
}

bool sql_each(sqlite3 *db, const char *query, struct sql_values values, row_reader *read,
              void *context, struct fault *fault)
{
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v2(db, query, -1, &statement, NULL) != SQLITE_OK)
        return sql_fault(db, fault);
    bool sound = sql_step_each(statement, values, read, context, fault);
    sqlite3_finalize(statement);
    return sound;
}

static enum row_outcome read_integer(sqlite3_stmt *row, void *result, struct fault *fault)
{
    (void)fault;
    *(int64_t *)result = sqlite3_column_int64(row, 0);
    return ROW_ENOUGH;
}

bool sql_integer(sqlite3 *db, const char *query, int64_t *result, struct fault *fault)
{
    *result = 0;
    return sql_each(db, query, SQL_NO_VALUES, read_integer, result, fault);
}

struct text sql_bytes(sqlite3_stmt *row, int column)
{
    const char *data = sqlite3_column_blob(row, column);
    return (struct text){data ? data : "", (size_t)sqlite3_column_bytes(row, column)};
}
