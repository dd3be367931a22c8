#include "store/disk/overwrite.h"

#include "store/disk/log_file.h"
#include "store/disk/uptime.h"

#define PAUSE_MS 20
// The store tries twice before it reports a failure.
#define PATIENCE_MS 30000

// An erasure of nobody, from before any row, stands in for those that the draft has dealt with.
// After a crash, it makes the next start purge again.
static enum row_outcome add_stand_in(sqlite3_stmt *row, void *draft, struct fault *fault)
{
    return sql_do(draft, "INSERT INTO erasures VALUES (?1, x'', -1)",
                  SQL_VALUES({sqlite3_column_int64(row, 0)}), fault);
}

static bool copy_pages(sqlite3 *from, sqlite3 *to, struct fault *fault)
{
    sqlite3_backup *copy = sqlite3_backup_init(to, "main", from, "main");
    if (!copy)
        return sql_fault(to, fault);
    int status = sqlite3_backup_step(copy, -1);
    sqlite3_backup_finish(copy);
    return status == SQLITE_DONE ||
           fault_set(fault, FAULT_STORAGE, NULL, "%s", sqlite3_errstr(status));
}

bool overwrite_begin(struct overwrite *overwrite, struct database *database, sqlite3 *draft,
                     struct fault *fault)
{
    if (!sql_each(database->db, "SELECT DISTINCT world FROM erasures", SQL_NO_VALUES, add_stand_in,
                  draft, fault) ||
        !litestream_copy_tables(database->db, draft, fault) ||
        !copy_pages(draft, database->db, fault))
        return false;
    *overwrite =
        (struct overwrite){true, log_file_salt(&database->folder), uptime_ms() + PATIENCE_MS};
    return true;
}

static bool cut_old_frames(const struct database *database, struct fault *fault)
{
    if (sql_run(database->db, "BEGIN IMMEDIATE", fault) &&
        log_file_cut_tail(&database->folder, fault) &&
        sql_run(database->db, "DELETE FROM erasures WHERE generation < 0; COMMIT", fault))
        return true;
    sqlite3_exec(database->db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

static bool wait_for_restart(struct overwrite *overwrite, struct database *database,
                             struct fault *fault)
{
    sqlite3_sleep(PAUSE_MS);
    if (uptime_ms() <= overwrite->deadline_ms)
        return litestream_fill_log(database, fault);
    return fault_set(fault, FAULT_STORAGE, NULL, "another program is still reading the old pages");
}

enum purge_state overwrite_step(struct overwrite *overwrite, struct database *database,
                                struct fault *fault)
{
    if (overwrite->deadline_ms == 0) {
        overwrite->deadline_ms = uptime_ms() + PATIENCE_MS;
        overwrite->is_retry = true;
    }
    if (!litestream_is_attached(database))
        database_empty_log(database);
    int64_t later_erasures;
    if (log_file_salt(&database->folder) == overwrite->salt) {
        if (wait_for_restart(overwrite, database, fault))
            return PURGE_RUNNING;
    } else if (sql_integer(database->db, "SELECT count(*) FROM erasures WHERE generation >= 0",
                           &later_erasures, fault) &&
               cut_old_frames(database, fault)) {
        overwrite->has_old_pages = false;
        return overwrite->is_retry && later_erasures > 0 ? PURGE_RUNNING : PURGE_DONE;
    }
    overwrite->deadline_ms = 0;
    return PURGE_FAILED;
}
