#include "store/disk/database.h"

#include "store/disk/schema.h"

#include <inttypes.h>
#include <unistd.h>

bool database_advise(const struct database *database, struct fault *fault)
{
    const char *folder = database->folder.path;
    if (fault->kind == FAULT_STORAGE)
        return fault_set(fault, FAULT_STORAGE, NULL,
                         "cannot open %s/" DATABASE_FILE ": %s. Check the folder's permissions and "
                         "the disk's free space",
                         folder, fault->message);
    if (fault->kind != FAULT_DAMAGED)
        return false;
    return fault_set(fault, FAULT_DAMAGED, NULL,
                     "%s/" DATABASE_FILE " is damaged, truncated or not a Hearsay database: %s. "
                     "Move every " DATABASE_FILE "* file out of that folder, then copy a backup "
                     "to " DATABASE_FILE " to restore it, or start without one for an empty world",
                     folder, fault->message);
}

// Made under another name, so that an empty or half-made file is always damage.
static bool create(const struct folder *folder, struct fault *fault)
{
    if (folder_file_size(folder, DATABASE_FILE "-wal") > 0)
        return fault_set(fault, FAULT_DAMAGED, NULL, "it is missing, but its log is still there");
    struct file_path draft = folder_path(folder, DATABASE_FILE ".new");
    file_remove_database(draft.text);
    sqlite3 *db;
    bool made = (sqlite3_open(draft.text, &db) == SQLITE_OK || sql_fault(db, fault)) &&
                sql_run(db, "PRAGMA page_size = 8192", fault) &&
                schema_migrate(db, &schema_migrations, fault);
    sqlite3_close(db);
    return made && file_publish(draft.text, folder_path(folder, DATABASE_FILE).text, fault);
}

static bool check_format(const struct database *database, struct fault *fault)
{
    int64_t application;
    int64_t version;
    if (!sql_integer(database->db, "PRAGMA application_id", &application, fault) ||
        !sql_integer(database->db, "PRAGMA user_version", &version, fault))
        return false;
    if (application != SCHEMA_APPLICATION_ID || version < 1)
        return fault_set(fault, FAULT_DAMAGED, NULL, "it is some other program's SQLite file");
    if (version > schema_migrations.count)
        return fault_set(fault, FAULT_CONFLICT, NULL,
                         "%s/" DATABASE_FILE " has format %" PRId64 ", from a newer Hearsay; this "
                         "one reads up to format %" PRId64 ". Upgrade hearsayd, or restore a "
                         "backup that this version made",
                         database->folder.path, version, schema_migrations.count);
    return true;
}

static bool expect_ok(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)context;
    struct text verdict = sql_bytes(row, 0);
    return text_equal(verdict, text_of("ok")) ||
           fault_set(fault, FAULT_DAMAGED, NULL, "SQLite reports \"%.*s\"", TEXT_QUOTE(verdict));
}

// SQLite reads the missing end of a last page as zeros.
static bool check_pages(const struct database *database, struct fault *fault)
{
    int64_t page_size;
    if (!sql_integer(database->db, "PRAGMA page_size", &page_size, fault) ||
        !sql_each(database->db, "PRAGMA integrity_check(1)", 0, 0, expect_ok, NULL, fault) ||
        !sql_each(database->db, "PRAGMA foreign_key_check", 0, 0, expect_ok, NULL, fault))
        return false;
    int64_t size = 0;
    sqlite3_file *file;
    sqlite3_file_control(database->db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    file->pMethods->xFileSize(file, (sqlite3_int64 *)&size);
    // A full disk can leave part of a page, which the log then still holds.
    return size % page_size == 0 || folder_file_size(&database->folder, DATABASE_FILE "-wal") > 0 ||
           fault_set(fault, FAULT_DAMAGED, NULL, "it ends in the middle of a page");
}

static bool check_ledger(struct database *database, struct fault *fault)
{
    struct ledger *ledger = &database->ledger;
    struct ledger mark;
    if (!sql_integer(database->db, "SELECT lineage FROM ledger", &ledger->lineage, fault) ||
        !sql_integer(database->db, "SELECT commits FROM ledger", &ledger->commits, fault))
        return false;
    if (!mark_read(&database->folder, &mark) || mark.lineage != ledger->lineage ||
        mark.commits <= ledger->commits)
        return true;
    return fault_set(
        fault, FAULT_CONFLICT, NULL,
        "%s/" DATABASE_FILE " has lost its last %" PRId64 " commits: " DATABASE_FILE
        "-wal is missing or damaged, or the file was swapped for an older copy. Put "
        "the log back or restore a backup. To go on without those writes, delete " MARK_FILE,
        database->folder.path, mark.commits - ledger->commits);
}

bool database_open(struct database *database, const char *folder, struct fault *fault)
{
    *database = DATABASE_CLOSED;
    if (!folder_open(&database->folder, folder, fault))
        return false;
    int64_t size = folder_file_size(&database->folder, DATABASE_FILE);
    if (size == 0)
        fault_set(fault, FAULT_DAMAGED, NULL, "it is empty");
    if (size == 0 || (size < 0 && !create(&database->folder, fault)))
        return database_advise(database, fault);

    struct file_path path = folder_path(&database->folder, DATABASE_FILE);
    if (sqlite3_open_v2(path.text, &database->db, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK) {
        sql_fault(database->db, fault);
        return database_advise(database, fault);
    }
    // Closing would otherwise fold the log into a file that we are about to refuse.
    sqlite3_db_config(database->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
                      folder_file_size(&database->folder, DATABASE_FILE "-wal") > 0, NULL);
    sqlite3_busy_timeout(database->db, DATABASE_BUSY_TIMEOUT_MS);
    return (check_format(database, fault) && check_pages(database, fault) &&
            check_ledger(database, fault) &&
            schema_migrate(database->db, &schema_migrations, fault)) ||
           database_advise(database, fault);
}

bool database_accept(struct database *database, struct fault *fault)
{
    if (sqlite3_db_readonly(database->db, "main") == 1) {
        fault_set(fault, FAULT_STORAGE, NULL, "it is read-only");
        return database_advise(database, fault);
    }
    // Debian's build zeroes every freed page, which would write the journal twice. The log is
    // folded in every 2 MB, because the commit that does so holds up the next.
    if (!sql_run(
            database->db,
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST;"
            "PRAGMA journal_size_limit = 16777216; PRAGMA wal_autocheckpoint = 256",
            fault))
        return database_advise(database, fault);
    sqlite3_db_config(database->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    database->mark = mark_open(&database->folder);
    database->writable = true;
    return true;
}

void database_close(struct database *database)
{
    sqlite3_close(database->db);
    if (database->mark >= 0)
        close(database->mark);
    // With the log folded in, the database is one file again, and may be copied or swapped as one.
    if (database->writable && folder_file_size(&database->folder, DATABASE_FILE "-wal") < 0)
        unlink(folder_path(&database->folder, MARK_FILE).text);
    folder_close(&database->folder);
}
