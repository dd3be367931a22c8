#include "store/disk/database.h"

#include "store/disk/schema.h"

#include <inttypes.h>
#include <unistd.h>

#define DRAFT_FILE DATABASE_FILE ".new"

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

static bool is_in_memory(const struct folder *folder)
{
    return folder->lock < 0;
}

void database_discard_draft(const struct folder *folder)
{
    if (!is_in_memory(folder))
        file_remove_database(folder_path(folder, DRAFT_FILE).text);
}

bool database_draft(const struct folder *folder, sqlite3 **db, struct fault *fault)
{
    database_discard_draft(folder);
    struct file_path path = folder_path(folder, DRAFT_FILE);
    return (sqlite3_open(is_in_memory(folder) ? ":memory:" : path.text, db) == SQLITE_OK ||
            sql_fault(*db, fault)) &&
           sql_run(*db, "PRAGMA page_size = 8192; PRAGMA journal_mode = MEMORY", fault) &&
           schema_migrate(*db, &schema_migrations, fault);
}

// Made under another name, so that an empty or half-made file is always damage.
static bool create(const struct folder *folder, struct fault *fault)
{
    if (folder_file_size(folder, DATABASE_FILE "-wal") > 0)
        return fault_set(fault, FAULT_DAMAGED, NULL, "it is missing, but its log is still there");
    sqlite3 *db;
    bool made = database_draft(folder, &db, fault);
    sqlite3_close(db);
    return made && file_publish(folder_path(folder, DRAFT_FILE).text,
                                folder_path(folder, DATABASE_FILE).text, fault);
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

static enum row_outcome expect_ok(sqlite3_stmt *row, void *context, struct fault *fault)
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
        !sql_each(database->db, "PRAGMA integrity_check(1)", SQL_NO_VALUES, expect_ok, NULL,
                  fault) ||
        !sql_each(database->db, "PRAGMA foreign_key_check", SQL_NO_VALUES, expect_ok, NULL, fault))
        return false;
    int64_t size = 0;
    sqlite3_file *file;
    sqlite3_file_control(database->db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    file->pMethods->xFileSize(file, (sqlite3_int64 *)&size);
    // A full disk can leave part of a page, which the log then still holds.
    return size % page_size == 0 || folder_file_size(&database->folder, DATABASE_FILE "-wal") > 0 ||
           fault_set(fault, FAULT_DAMAGED, NULL, "it ends in the middle of a page");
}

static bool read_ledger(struct database *database, struct fault *fault)
{
    struct ledger *ledger = &database->ledger;
    return sql_integer(database->db, "SELECT lineage FROM ledger", &ledger->lineage, fault) &&
           sql_integer(database->db, "SELECT commits FROM ledger", &ledger->commits, fault);
}

static bool check_ledger(struct database *database, struct fault *fault)
{
    struct ledger *ledger = &database->ledger;
    struct ledger mark;
    if (!read_ledger(database, fault))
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

static bool open_file(struct database *database, struct fault *fault)
{
    struct file_path path = folder_path(&database->folder, DATABASE_FILE);
    if (sqlite3_open_v2(path.text, &database->db, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        return sql_fault(database->db, fault);
    sqlite3_busy_timeout(database->db, DATABASE_BUSY_TIMEOUT_MS);
    return true;
}

// Debian's build zeroes every freed page, which would write the journal twice. The log is folded in
// every 2 MB, because the commit that does so holds up the next.
static bool tune(sqlite3 *db, struct fault *fault)
{
    return sql_run(
        db,
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST;"
        "PRAGMA journal_size_limit = 16777216; PRAGMA wal_autocheckpoint = 256",
        fault);
}

bool database_open(struct database *database, const char *folder, struct fault *fault)
{
    *database = DATABASE_CLOSED;
    if (!folder)
        return database_draft(&database->folder, &database->db, fault) &&
               read_ledger(database, fault);
    if (!folder_open(&database->folder, folder, fault))
        return false;
    int64_t size = folder_file_size(&database->folder, DATABASE_FILE);
    if (size == 0)
        fault_set(fault, FAULT_DAMAGED, NULL, "it is empty");
    if (size == 0 || (size < 0 && !create(&database->folder, fault)))
        return database_advise(database, fault);

    if (!open_file(database, fault))
        return database_advise(database, fault);
    // Closing would otherwise fold the log into a file that we are about to refuse.
    sqlite3_db_config(database->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
                      folder_file_size(&database->folder, DATABASE_FILE "-wal") > 0, NULL);
    return (check_format(database, fault) && check_pages(database, fault) &&
            check_ledger(database, fault) &&
            schema_migrate(database->db, &schema_migrations, fault)) ||
           database_advise(database, fault);
}

bool database_accept(struct database *database, struct fault *fault)
{
    if (is_in_memory(&database->folder))
        return true;
    if (sqlite3_db_readonly(database->db, "main") == 1) {
        fault_set(fault, FAULT_STORAGE, NULL, "it is read-only");
        return database_advise(database, fault);
    }
    if (!tune(database->db, fault))
        return database_advise(database, fault);
    sqlite3_db_config(database->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    database->mark = mark_open(&database->folder);
    database->writable = true;
    database_discard_draft(&database->folder);
    return true;
}

bool database_adopt(struct database *database, sqlite3 *draft, struct fault *fault)
{
    const struct folder *folder = &database->folder;
    if (is_in_memory(folder)) {
        sqlite3_close(database->db);
        database->db = draft;
        return true;
    }
    sqlite3_close(draft);
    // This folds the log in and deletes it, and it fails if anybody else has the database open.
    sqlite3_busy_timeout(database->db, 0);
    bool is_alone = sql_run(database->db, "PRAGMA journal_mode = DELETE", fault);
    sqlite3_close(database->db);
    database->db = NULL;
    if (is_alone && folder_file_size(folder, DATABASE_FILE "-wal") >= 0)
        return fault_set(fault, FAULT_STORAGE, NULL, "the write-ahead log cannot be removed");
    return is_alone && file_publish(folder_path(folder, DRAFT_FILE).text,
                                    folder_path(folder, DATABASE_FILE).text, fault);
}

bool database_reopen(struct database *database, struct fault *fault)
{
    // Until the folder is synced, a power cut could bring back the old file without later commits.
    if (database->db || (file_sync(database->folder.path, fault) && open_file(database, fault) &&
                         tune(database->db, fault)))
        return true;
    sqlite3_close(database->db);
    database->db = NULL;
    return false;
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
