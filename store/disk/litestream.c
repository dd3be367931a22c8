#include "store/disk/litestream.h"

#include "store/base/number.h"
#include "store/disk/database.h"
#include "store/disk/log_file.h"
#include "store/disk/schema.h"
#include "store/disk/uptime.h"

#include <fcntl.h>
#include <unistd.h>

// `min-checkpoint-page-count` in docs/deploy/replica/litestream.yml. With commits paused from that
// length on, not even a kill, which lets go of the log, leaves one for Litestream to miss.
#define RESTART_FRAMES 4000
#define PAUSE_MS_A_LENGTH 1500
#define LONGEST_PAUSE_MS 8000
// After these, some reader is in the way.
#define MOST_TRIES 3
#define POLL_MS 2
// After a pause that was in vain, as during a backup or a snapshot.
#define NO_PAUSE_MS 10000
// It takes the write lock after a restart, and may copy the whole database before it lets go.
#define BUSY_TIMEOUT_MS 60000
// Every connection locks this byte of the -shm file. Litestream's read lock would say more, but it
// loses that to a `litestream sync`.
#define CONNECTED_BYTE 128

bool litestream_check_owner(const struct folder *folder, struct fault *fault)
{
    return folder->lock < 0 || access(folder_path(folder, SUPERSEDED_FILE).text, F_OK) != 0 ||
           fault_set(fault, FAULT_CONFLICT, NULL,
                     "another daemon has taken over the replica of %s, so use that one. To start "
                     "from the replica here, empty this folder",
                     folder->path);
}

static bool notice_tables(struct database *database, struct fault *fault)
{
    struct litestream *litestream = &database->litestream;
    int64_t count = 0;
    if (!litestream->has_opened &&
        !sql_integer(database->db,
                     "SELECT count(*) FROM sqlite_master WHERE name = '_litestream_seq'", &count,
                     fault))
        return false;
    if (count == 0)
        return true;
    // Litestream cannot bear a restart while it first reads the log, so none is left pending.
    sqlite3_wal_autocheckpoint(database->db, 0);
    struct file_path path = folder_database_path(&database->folder, "-shm");
    litestream->locks = open(path.text, O_RDONLY | O_CLOEXEC);
    litestream->has_opened = litestream->locks >= 0;
    return litestream->has_opened || file_fault("open", path.text, fault);
}

bool litestream_is_attached(const struct database *database)
{
    struct flock lock = {.l_type = F_WRLCK, .l_start = CONNECTED_BYTE, .l_len = 1};
    return database->litestream.has_opened &&
           (fcntl(database->litestream.locks, F_GETLK, &lock) != 0 || lock.l_type != F_UNLCK);
}

static bool is_held(const struct litestream *litestream)
{
    return litestream->holder && !sqlite3_get_autocommit(litestream->holder);
}

static void let_go(struct litestream *litestream)
{
    if (is_held(litestream))
        sqlite3_exec(litestream->holder, "ROLLBACK", NULL, NULL, NULL);
}

static bool hold(struct database *database, struct fault *fault)
{
    struct litestream *litestream = &database->litestream;
    if (is_held(litestream) ||
        ((litestream->holder || database_connect(database, &litestream->holder, fault)) &&
         sql_run(litestream->holder, "BEGIN; PRAGMA user_version", fault)))
        return true;
    sqlite3_close(litestream->holder);
    litestream->holder = NULL;
    return false;
}

// Since our last commit. Each try begins with a copy of the log, so all but the first are safe.
static int64_t new_tries(const struct database *database)
{
    int64_t tries;
    return sql_integer(database->db, "SELECT seq FROM _litestream_seq", &tries, &(struct fault){0})
               ? tries - database->litestream.tries
               : 0;
}

static bool is_restart_due(const struct database *database)
{
    return log_file_salt(&database->folder) == database->litestream.salt &&
           (new_tries(database) > 0 || log_file_has_frames(&database->folder, RESTART_FRAMES));
}

// In multiples of the length at which it should have been restarted.
static int64_t log_length(const struct database *database)
{
    int64_t length = 0;
    while (log_file_has_frames(&database->folder, (length + 1) * RESTART_FRAMES))
        length++;
    return length;
}

// A longer log gets a longer pause, or writes could outrun Litestream for good.
static void pause_for_restart(struct database *database)
{
    struct litestream *litestream = &database->litestream;
    int64_t began = uptime_ms();
    int64_t length = log_length(database);
    if (began < litestream->next_pause_ms && length <= litestream->length_at_pause)
        return;
    int64_t patience = min_i64(max_i64(length, 1) * PAUSE_MS_A_LENGTH, LONGEST_PAUSE_MS);
    int64_t tries_before = new_tries(database);
    while (is_restart_due(database)) {
        int64_t tries = new_tries(database);
        if (tries > 0)
            let_go(litestream);
        if (tries - tries_before > MOST_TRIES || uptime_ms() - began > patience) {
            litestream->next_pause_ms = uptime_ms() + NO_PAUSE_MS;
            litestream->length_at_pause = length;
            return;
        }
        sqlite3_sleep(POLL_MS);
    }
}

void litestream_note_time(struct database *database)
{
    struct litestream *litestream = &database->litestream;
    if (is_held(litestream) && (!litestream_is_attached(database) || new_tries(database) > 0))
        let_go(litestream);
}

bool litestream_before_writes(struct database *database, struct fault *fault)
{
    struct litestream *litestream = &database->litestream;
    if (database_is_in_memory(database))
        return true;
    if (!litestream_check_owner(&database->folder, fault) || !notice_tables(database, fault))
        return false;
    if (!litestream->has_opened)
        return true;
    if (litestream_is_attached(database)) {
        pause_for_restart(database);
        sqlite3_busy_timeout(database->db, BUSY_TIMEOUT_MS);
        // A log that has been shortened would make it copy the whole database again.
        return sql_run(database->db, "PRAGMA journal_size_limit = -1", fault) &&
               hold(database, fault);
    }
    let_go(litestream);
    if (log_file_has_frames(&database->folder, DATABASE_LOG_FRAMES))
        database_empty_log(database);
    // When it comes back, it takes old frames in the file as proof that it has missed nothing.
    return sql_run(database->db, "PRAGMA journal_size_limit = 0", fault);
}

void litestream_after_writes(struct database *database)
{
    struct litestream *litestream = &database->litestream;
    if (!litestream->has_opened)
        return;
    litestream->tries += new_tries(database);
    litestream->salt = log_file_salt(&database->folder);
}

bool litestream_fill_log(struct database *database, struct fault *fault)
{
    if (!is_held(&database->litestream))
        return true;
    // Each of these writes the first page as it was, so none needs a sync.
    char *rewrite = sqlite3_mprintf("PRAGMA application_id = %d", SCHEMA_APPLICATION_ID);
    bool sound = sql_run(database->db, "PRAGMA synchronous = NORMAL", fault);
    for (int i = 0; sound && i < RESTART_FRAMES; i++) {
        if (log_file_has_frames(&database->folder, RESTART_FRAMES))
            break;
        sound = sql_run(database->db, rewrite, fault);
    }
    sqlite3_free(rewrite);
    return sql_run(database->db, "PRAGMA synchronous = FULL", fault) && sound;
}

static enum row_outcome create_table(sqlite3_stmt *row, void *to, struct fault *fault)
{
    return sql_run(to, (const char *)sqlite3_column_text(row, 0), fault);
}

bool litestream_copy_tables(sqlite3 *from, sqlite3 *to, struct fault *fault)
{
    return sql_each(from,
                    "SELECT sql FROM sqlite_master"
                    " WHERE name IN ('_litestream_seq', '_litestream_lock')",
                    SQL_NO_VALUES, create_table, to, fault);
}

void litestream_close(struct database *database)
{
    sqlite3_close(database->litestream.holder);
    sqlite3_close(database->db);
    // Closing any descriptor of a file drops all of this process's locks on it, so this goes last.
    if (database->litestream.has_opened)
        close(database->litestream.locks);
}
