#include "store/disk/database.h"

#include "store/base/heap.h"
#include "store/disk/permissions.h"
#include "store/disk/schema.h"
#include "store/disk/spans.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

// Checking a larger file's pages would hold up the start. A backup checks them, and so does a stop.
#define MOST_BYTES_CHECKED ((int64_t)2 << 20)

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

static struct file_path draft_path(const struct folder *folder)
{
    return folder_database_path(folder, ".new");
}

void database_discard_draft(const struct folder *folder)
{
    if (!is_in_memory(folder))
        file_remove_database(draft_path(folder).text);
}

bool database_draft(const struct folder *folder, sqlite3 **db, struct fault *fault)
{
    database_discard_draft(folder);
    struct file_path path = draft_path(folder);
    bool is_copy = !is_in_memory(folder) && folder_database_size(folder, "") >= 0;
    *db = NULL;
    return (!is_copy || permissions_create_private(path.text, fault)) &&
           (sqlite3_open(is_in_memory(folder) ? ":memory:" : path.text, db) == SQLITE_OK ||
            sql_fault(*db, fault)) &&
           sql_run(*db, "PRAGMA page_size = 8192; PRAGMA journal_mode = MEMORY", fault) &&
           schema_migrate(*db, &schema_migrations, fault);
}

// Made under another name, so that an empty or half-made file is always damage.
static bool create(const struct folder *folder, struct fault *fault)
{
    if (folder_database_size(folder, "-wal") > 0)
        return fault_set(fault, FAULT_DAMAGED, NULL, "it is missing, but its log is still there");
    if (access(folder_path(folder, MARK_FILE).text, F_OK) == 0)
        return fault_set(fault, FAULT_CONFLICT, NULL,
                         "%s/" DATABASE_FILE " is missing, but " MARK_FILE " shows that this "
                         "folder had one. Put it back, or copy a backup to " DATABASE_FILE
                         ". To start with no worlds, delete " MARK_FILE,
                         folder->path);
    sqlite3 *db;
    bool made = database_draft(folder, &db, fault);
    sqlite3_close(db);
    return made && file_publish(draft_path(folder).text, folder->database.text, fault);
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

bool database_check(sqlite3 *db, struct fault *fault)
{
    return sql_each(db, "PRAGMA integrity_check(1)", SQL_NO_VALUES, expect_ok, NULL, fault) &&
           sql_each(db, "PRAGMA foreign_key_check", SQL_NO_VALUES, expect_ok, NULL, fault);
}

// SQLite reads the missing end of a last page as zeros.
static bool check_size(const struct database *database, struct fault *fault)
{
    int64_t page_size;
    if (!sql_integer(database->db, "PRAGMA page_size", &page_size, fault))
        return false;
    int64_t size = 0;
    sqlite3_file *file;
    sqlite3_file_control(database->db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    file->pMethods->xFileSize(file, (sqlite3_int64 *)&size);
    // A full disk can leave part of a page, which the log then still holds.
    return size % page_size == 0 || folder_database_size(&database->folder, "-wal") > 0 ||
           fault_set(fault, FAULT_DAMAGED, NULL, "it ends in the middle of a page");
}

// A changed key sets a row and its index at odds. The index is made again, and the row's own checks
// then blame one world. That of `worlds` is not, as a world under a wrong name would seem to be
// new.
static bool check_or_reindex(const struct database *database, struct fault *fault)
{
    sqlite3 *db = database->db;
    int64_t version;
    if (!sql_integer(db, "PRAGMA user_version", &version, fault))
        return false;
    int64_t size = folder_database_size(&database->folder, "") +
                   folder_database_size(&database->folder, "-wal") / 2;
    if ((size > MOST_BYTES_CHECKED && version == schema_migrations.count) ||
        database_check(db, fault))
        return true;
    struct fault ignored;
    if (sql_each(db, "PRAGMA quick_check(1)", SQL_NO_VALUES, expect_ok, NULL, &ignored) &&
        sql_run(db, "BEGIN; REINDEX minds; REINDEX journal; REINDEX checkpoints", &ignored) &&
        database_check(db, &ignored) && sql_run(db, "COMMIT", &ignored))
        return true;
    sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL);
    return false;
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

// The count, if it is not among them.
static uint32_t place_among_damaged(const struct database *database, int64_t world)
{
    uint32_t place = 0;
    while (place < BUFFER_COUNT(&database->damaged_worlds, int64_t) &&
           BUFFER_ITEMS(&database->damaged_worlds, int64_t)[place] != world)
        place++;
    return place;
}

void database_set_damaged(struct database *database, int64_t world, bool damaged)
{
    struct buffer *list = &database->damaged_worlds;
    uint32_t count = (uint32_t)BUFFER_COUNT(list, int64_t);
    uint32_t place = place_among_damaged(database, world);
    if (place < count)
        array_close_gap(list->data, &count, place, sizeof world);
    list->size = count * sizeof world;
    if (damaged)
        BUFFER_PUSH(list, world);
}

static void is_damaged(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count;
    const struct database *database = sqlite3_user_data(context);
    sqlite3_result_int(context, place_among_damaged(database, sqlite3_value_int64(values[0])) <
                                    BUFFER_COUNT(&database->damaged_worlds, int64_t));
}

static bool add_functions(struct database *database, struct fault *fault)
{
    return (sqlite3_create_function(database->db, "is_damaged", 1, SQLITE_UTF8, database,
                                    is_damaged, NULL, NULL) == SQLITE_OK ||
            sql_fault(database->db, fault)) &&
           spans_teach(database->db, fault);
}

bool database_connect(const struct database *database, sqlite3 **db, struct fault *fault)
{
    if (database_is_in_memory(database)) {
        *db = database->db;
        return true;
    }
    if (sqlite3_open_v2(database->folder.database.text, db, SQLITE_OPEN_READWRITE, NULL) !=
        SQLITE_OK)
        return sql_fault(*db, fault);
    sqlite3_busy_timeout(*db, DATABASE_BUSY_TIMEOUT_MS);
    sqlite3_db_config(*db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    return spans_teach(*db, fault);
}

static bool open_file(struct database *database, struct fault *fault)
{
    const char *path = database->folder.database.text;
    if (sqlite3_open_v2(path, &database->db, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        return sql_fault(database->db, fault);
    sqlite3_busy_timeout(database->db, DATABASE_BUSY_TIMEOUT_MS);
    return add_functions(database, fault);
}

// Debian's build zeroes every freed page, which would write the journal twice.
static bool tune(sqlite3 *db, struct fault *fault)
{
    sqlite3_wal_autocheckpoint(db, DATABASE_LOG_FRAMES);
    return sql_run(
        db,
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST;"
        "PRAGMA journal_size_limit = 16777216",
        fault);
}

// SQLite gives its own files the database's mode, but neither its group nor its access list.
static void match_permissions(const struct database *database)
{
    const struct folder *folder = &database->folder;
    struct fault ignored; // such a file is somebody else's, and was there before
    sql_run(database->db, "PRAGMA user_version", &ignored); // a read makes them
    permissions_copy(folder->database.text, folder_database_path(folder, "-wal").text, NULL,
                     &ignored);
    permissions_copy(folder->database.text, folder_database_path(folder, "-shm").text, NULL,
                     &ignored);
    permissions_copy(folder->database.text, folder_path(folder, MARK_FILE).text, NULL, &ignored);
}

bool database_open(struct database *database, const char *folder, struct fault *fault)
{
    *database = DATABASE_CLOSED;
    if (!folder)
        return database_draft(&database->folder, &database->db, fault) &&
               add_functions(database, fault) && read_ledger(database, fault);
    if (!folder_open(&database->folder, folder, fault) ||
        !litestream_check_owner(&database->folder, fault))
        return false;
    int64_t size = folder_database_size(&database->folder, "");
    if (size == 0)
        fault_set(fault, FAULT_DAMAGED, NULL, "it is empty");
    if (size == 0 || (size < 0 && !create(&database->folder, fault)))
        return database_advise(database, fault);

    reserve_open(database);
    if (!open_file(database, fault))
        return database_advise(database, fault);
    // Closing would otherwise fold the log into a file that we are about to refuse.
    sqlite3_db_config(database->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
                      folder_database_size(&database->folder, "-wal") > 0, NULL);
    return (check_format(database, fault) && check_size(database, fault) &&
            check_ledger(database, fault) && check_or_reindex(database, fault) &&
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
    match_permissions(database);
    database_discard_draft(&database->folder);
    return true;
}

void database_empty_log(const struct database *database)
{
    sqlite3_busy_timeout(database->db, 0);
    sqlite3_wal_checkpoint_v2(database->db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(database->db, DATABASE_BUSY_TIMEOUT_MS);
}

// This folds the log in and deletes it, and it fails if anybody else has the database open.
#define REMOVE_LOG "PRAGMA journal_mode = DELETE"

bool database_take_alone(struct database *database)
{
    if (database->litestream.has_opened)
        return false;
    sqlite3_busy_timeout(database->db, 0);
    int status = sqlite3_exec(database->db, REMOVE_LOG, NULL, NULL, NULL);
    sqlite3_busy_timeout(database->db, DATABASE_BUSY_TIMEOUT_MS);
    return status != SQLITE_BUSY;
}

// The file's other names would keep all that the draft has left out.
static bool check_single_name(const char *path, struct fault *fault)
{
    struct stat status;
    return stat(path, &status) != 0 || status.st_nlink <= 1 ||
           fault_set(
               fault, FAULT_STORAGE, NULL,
               "%s has another hard link, which would keep the old contents; remove that link",
               path);
}

bool database_adopt(struct database *database, sqlite3 *draft, struct fault *fault)
{
    const struct folder *folder = &database->folder;
    if (is_in_memory(folder)) {
        sqlite3_close(database->db);
        database->db = draft;
        return add_functions(database, fault);
    }
    sqlite3_close(draft);
    bool is_ready = sql_run(database->db, REMOVE_LOG, fault) &&
                    check_single_name(folder->database.text, fault) &&
                    permissions_copy(folder->database.text, draft_path(folder).text, NULL, fault);
    sqlite3_close(database->db);
    database->db = NULL;
    if (is_ready && folder_database_size(folder, "-wal") >= 0)
        return fault_set(fault, FAULT_STORAGE, NULL, "the write-ahead log cannot be removed");
    return is_ready && file_publish(draft_path(folder).text, folder->database.text, fault);
}

bool database_reopen(struct database *database, struct fault *fault)
{
    if (database->db)
        return true;
    // Until the folder is synced, a power cut could bring back the old file without later commits.
    if (file_sync(file_beside(database->folder.database.text, ".").text, fault) &&
        open_file(database, fault) && tune(database->db, fault)) {
        match_permissions(database);
        return true;
    }
    sqlite3_close(database->db);
    database->db = NULL;
    return false;
}

void database_close(struct database *database)
{
    reserve_close(database);
    litestream_close(database);
    if (database->mark >= 0)
        close(database->mark);
    // With the log folded in, the database is one file again, and may be copied or swapped as one.
    if (database->writable && folder_database_size(&database->folder, "-wal") < 0)
        unlink(folder_path(&database->folder, MARK_FILE).text);
    folder_close(&database->folder);
    buffer_close(&database->damaged_worlds);
}
