#include "store/disk/writer.h"

#include "store/base/heap.h"
#include "store/disk/backup.h"
#include "store/disk/fetch.h"
#include "store/disk/overwrite.h"
#include "store/disk/purge.h"
#include "store/disk/statements.h"
#include "store/disk/trim.h"

#include <pthread.h>

// While a backup has the old file open, a purge only looks in now and then.
#define PURGE_PAUSE_MS 5

struct writer {
    struct database *database;
    struct reader *readers[WRITER_READERS];
    struct statements statements;
    struct trim_queue trim;
    struct purge *purge;
    struct overwrite overwrite;
    bool purge_met_damage;
    pthread_mutex_t file_lock; // a backup must not have the file open while a purge replaces it
};

struct writer *writer_new(struct database *database, struct reader *const readers[WRITER_READERS])
{
    struct writer *writer = heap_zeroed(NULL, sizeof *writer);
    writer->database = database;
    for (size_t i = 0; i < WRITER_READERS; i++)
        writer->readers[i] = readers[i];
    pthread_mutex_init(&writer->file_lock, NULL);
    return writer;
}

static void abandon_purge(struct writer *writer)
{
    sqlite3_close(purge_end(&writer->purge));
    database_discard_draft(&writer->database->folder);
}

void writer_free(struct writer *writer)
{
    if (!writer)
        return;
    statements_close(&writer->statements);
    trim_queue_close(&writer->trim);
    if (writer->purge) // or else the folder may be another daemon's
        abandon_purge(writer);
    pthread_mutex_destroy(&writer->file_lock);
    heap_free(NULL, writer);
}

bool writer_find_trimming(struct writer *writer, bool *is_due, struct fault *fault)
{
    return trim_find(writer->database->db, &writer->trim, true, is_due, fault);
}

static bool transact(struct writer *writer, struct commit *commit)
{
    struct database *database = writer->database;
    struct fault *fault = &commit->fault;
    bool more_to_trim = false;
    bool sound = sql_run(database->db, "BEGIN IMMEDIATE", fault);
    const struct change *change;
    writer->statements.db = database->db;
    size_t queued = writer->trim.worlds.size;
    STAILQ_FOREACH (change, &commit->changes, in_order) {
        sound = sound && statements_write(&writer->statements, change, fault);
        if (change->kind == CHANGE_CHECKPOINT)
            trim_queue_add(&writer->trim, change->world);
    }
    if (!sound || (commit->trim && !trim_some(database->db, &writer->trim, &more_to_trim, fault)) ||
        !sql_do(database->db, "UPDATE ledger SET commits = ?1",
                SQL_VALUES({database->ledger.commits + 1}), fault) ||
        !sql_run(database->db, "COMMIT", fault)) {
        sqlite3_exec(database->db, "ROLLBACK", NULL, NULL, NULL);
        writer->trim.worlds.size = queued;
        // If the log filled the disk, folding it in lets the retry write over it.
        sqlite3_wal_checkpoint_v2(database->db, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
        return false;
    }
    if (commit->trim)
        trim_committed(&writer->trim);
    commit->trim = more_to_trim;
    database->ledger.commits++;
    mark_write(database->mark, database->ledger);
    return true;
}

static bool adopt_draft(struct writer *writer, struct fault *fault)
{
    statements_close(&writer->statements);
    for (size_t i = 0; i < WRITER_READERS; i++)
        reader_suspend(writer->readers[i]);
    struct database *database = writer->database;
    sqlite3 *draft = purge_end(&writer->purge);
    bool is_alone = database_take_alone(database);
    bool done = is_alone && database_adopt(database, draft, fault);
    struct fault ignored; // the next commit tries again, and a start trims what is left
    bool is_open = database_reopen(database, &ignored);
    for (size_t i = WRITER_READERS; i-- > 0;)
        reader_resume(writer->readers[i]);
    if (!is_alone) {
        done = overwrite_begin(&writer->overwrite, database, draft, fault);
        sqlite3_close(draft);
        database_discard_draft(&database->folder);
    }
    if (is_open)
        trim_find(database->db, &writer->trim, false, &(bool){false}, &ignored);
    return done;
}

static enum purge_state continue_purge(struct writer *writer, struct commit *commit)
{
    struct fault *fault = &commit->purge_fault;
    if (writer->overwrite.has_old_pages)
        return overwrite_step(&writer->overwrite, writer->database, fault);
    bool is_alone = pthread_mutex_trylock(&writer->file_lock) == 0;
    bool copied = false;
    bool sound =
        purge_step(&writer->purge, writer->database, commit, is_alone ? &copied : NULL, fault);
    if (sound && copied) {
        writer->purge_met_damage = purge_met_damage(writer->purge);
        sound = adopt_draft(writer, fault);
    }
    if (!sound)
        abandon_purge(writer);
    if (is_alone)
        pthread_mutex_unlock(&writer->file_lock);
    else
        sqlite3_sleep(PURGE_PAUSE_MS);
    if (!sound)
        return PURGE_FAILED;
    return copied && !writer->overwrite.has_old_pages ? PURGE_DONE : PURGE_RUNNING;
}

static void follow_commit(struct writer *writer, struct commit *commit)
{
    const struct change *change;
    STAILQ_FOREACH (change, &commit->changes, in_order) {
        if (change->kind == CHANGE_CHECKPOINT)
            database_set_damaged(writer->database, change->world, false);
        if (change->kind == CHANGE_FETCH)
            fetch_checkpoint(writer->database->db, change->world, change_key(change),
                             &(size_t){FETCH_CHECKED_BYTES}, &commit->fetched);
    }
    if (commit->purge == PURGE_RUNNING)
        commit->purge = continue_purge(writer, commit);
    commit->purge_met_damage = writer->purge_met_damage;
}

static bool try_commit(struct writer *writer, struct commit *commit)
{
    return litestream_before_writes(writer->database, &commit->fault) && transact(writer, commit);
}

void writer_commit(struct writer *writer, struct commit *commit)
{
    struct database *database = writer->database;
    struct change *change;
    STAILQ_FOREACH (change, &commit->changes, in_order)
        change_finish(change);
    commit->done =
        database_reopen(database, &commit->fault) &&
        (try_commit(writer, commit) || (reserve_give_up(database) && try_commit(writer, commit)));
    reserve_renew(database);
    if (commit->done)
        follow_commit(writer, commit);
    litestream_after_writes(database);
}

bool writer_backup(struct writer *writer, const char *name, struct findings *findings,
                   struct fault *fault)
{
    if (writer->database->folder.lock < 0)
        return fault_set(fault, FAULT_STORAGE, NULL, "there is no data folder");
    pthread_mutex_lock(&writer->file_lock);
    bool done = *name ? backup_write(writer->database, name, findings, fault)
                      : backup_check_original(writer->database, findings, fault);
    pthread_mutex_unlock(&writer->file_lock);
    return done;
}
