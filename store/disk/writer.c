#include "store/disk/writer.h"

#include "store/base/heap.h"
#include "store/disk/backup.h"
#include "store/disk/fetch.h"
#include "store/disk/purge.h"
#include "store/disk/schema.h"
#include "store/disk/trim.h"
#include "store/engine/journal.h"

#include <pthread.h>

// While a backup has the old file open, a purge only looks in now and then.
#define PURGE_PAUSE_MS 5

enum statement {
    NO_STATEMENT,
    PUT_WORLD,
    REPLACE_WORLD,
    PUT_BATCH,
    PRUNE_MIND,
    PUT_MIND,
    PUT_CHECKPOINT,
    DELETE_CHECKPOINT,
    SWEEP,
    SWEEP_IF_NEW_BASE,
    PUT_ERASURE,
    FORGET_JOURNAL,
    FORGET_MINDS,
    FORGET_SWEEP,
    FORGET_WORLD,
    STATEMENT_COUNT,
};

// ?1 world, ?2 key, ?3 generation, ?4 batch, ?5 format, ?6 model, ?7 checksum, ?8 body, ?9 base,
// ?10 the sum of the minds
static const char *const statement_texts[STATEMENT_COUNT] = {
    [PUT_WORLD] = ("INSERT INTO worlds VALUES (?1, ?2, ?4 + 1)"
                   " ON CONFLICT (id) DO UPDATE SET next_batch = ?4 + 1"),
    [REPLACE_WORLD] = "INSERT OR REPLACE INTO worlds VALUES (?1, ?2, ?4)",
    [PUT_BATCH] = "INSERT OR REPLACE INTO journal VALUES (?1, ?4, ?5, ?6, ?7, ?8)",
    // The newest older row stays, as it is in force until this generation is whole. So do those
    // that a save may have.
    [PRUNE_MIND] = ("DELETE FROM minds WHERE world = ?1 AND id = ?2 AND generation <"
                    " (SELECT max(generation) FROM minds"
                    "  WHERE world = ?1 AND id = ?2 AND generation < ?3)"
                    " AND generation > coalesce((SELECT generation FROM checkpoints"
                    "  WHERE world = ?1 AND name != x'' ORDER BY generation DESC LIMIT 1), 0)"),
    [PUT_MIND] = "INSERT OR REPLACE INTO minds VALUES (?1, ?2, ?3, ?5, ?7, ?8)",
    [PUT_CHECKPOINT] =
        "INSERT OR REPLACE INTO checkpoints VALUES (?1, ?2, ?3, ?9, ?4, ?10, ?5, ?7, ?8)",
    [DELETE_CHECKPOINT] = "DELETE FROM checkpoints WHERE world = ?1 AND name = ?2",
    [SWEEP] = "INSERT OR REPLACE INTO sweeps VALUES (?1, x'')",
    [SWEEP_IF_NEW_BASE] = "INSERT OR REPLACE INTO sweeps SELECT ?1, x'' WHERE ?3 = ?9 AND ?3 > 1",
    [PUT_ERASURE] = "INSERT INTO erasures VALUES (?1, ?2, ?3)",
    [FORGET_JOURNAL] = "DELETE FROM journal WHERE world = ?1",
    [FORGET_MINDS] = "DELETE FROM minds WHERE world = ?1",
    [FORGET_SWEEP] = "DELETE FROM sweeps WHERE world = ?1",
    [FORGET_WORLD] = "DELETE FROM worlds WHERE id = ?1",
};

#define MOST_STATEMENTS 5

static const enum statement statements_of[][MOST_STATEMENTS] = {
    [CHANGE_BATCH] = {PUT_WORLD, PUT_BATCH},
    [CHANGE_MIND] = {PRUNE_MIND, PUT_MIND},
    [CHANGE_CHECKPOINT] = {PUT_CHECKPOINT, SWEEP_IF_NEW_BASE},
    [CHANGE_FORGET] = {FORGET_JOURNAL, FORGET_MINDS, DELETE_CHECKPOINT, FORGET_SWEEP, FORGET_WORLD},
    [CHANGE_WORLD] = {REPLACE_WORLD},
    [CHANGE_SAVE] = {PUT_CHECKPOINT, SWEEP},
    [CHANGE_UNSAVE] = {DELETE_CHECKPOINT, SWEEP},
    [CHANGE_ERASURE] = {PUT_ERASURE},
    [CHANGE_FETCH] = {NO_STATEMENT},
};

struct writer {
    struct database *database;
    sqlite3_stmt *statements[STATEMENT_COUNT];
    struct purge *purge;
    pthread_mutex_t file_lock; // a backup must not have the file open while a purge replaces it
};

struct writer *writer_new(struct database *database)
{
    struct writer *writer = heap_zeroed(NULL, sizeof *writer);
    writer->database = database;
    pthread_mutex_init(&writer->file_lock, NULL);
    return writer;
}

static void finalize_statements(struct writer *writer)
{
    for (size_t i = 0; i < STATEMENT_COUNT; i++) {
        sqlite3_finalize(writer->statements[i]);
        writer->statements[i] = NULL;
    }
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
    finalize_statements(writer);
    abandon_purge(writer);
    pthread_mutex_destroy(&writer->file_lock);
    heap_free(NULL, writer);
}

static bool write_change(struct writer *writer, const struct change *change, struct fault *fault)
{
    sqlite3 *db = writer->database->db;
    struct sql_values values = SQL_VALUES(
        {change->world}, {.bytes = change_key(change)}, {change->generation}, {change->batch},
        {schema_migrations.count}, {JOURNAL_MODEL_VERSION}, {(int64_t)change->checksum},
        {.bytes = change_body(change)}, {change->base}, {(int64_t)change->mind_sum});
    for (size_t i = 0; i < MOST_STATEMENTS && statements_of[change->kind][i]; i++) {
        enum statement which = statements_of[change->kind][i];
        sqlite3_stmt **statement = &writer->statements[which];
        if (!*statement &&
            sqlite3_prepare_v2(db, statement_texts[which], -1, statement, NULL) != SQLITE_OK)
            return sql_fault(db, fault);
        if (!sql_step_each(*statement, values, NULL, NULL, fault))
            return false;
    }
    return true;
}

static bool transact(struct writer *writer, struct commit *commit)
{
    struct database *database = writer->database;
    struct fault *fault = &commit->fault;
    bool more_to_trim = false;
    bool sound = sql_run(database->db, "BEGIN IMMEDIATE", fault);
    const struct change *change;
    STAILQ_FOREACH (change, &commit->changes, in_order)
        sound = sound && write_change(writer, change, fault);
    if (!sound || (commit->trim && !trim_some(database->db, &more_to_trim, fault)) ||
        !sql_do(database->db, "UPDATE ledger SET commits = ?1",
                SQL_VALUES({database->ledger.commits + 1}), fault) ||
        !sql_run(database->db, "COMMIT", fault)) {
        sqlite3_exec(database->db, "ROLLBACK", NULL, NULL, NULL);
        // If the log filled the disk, folding it in lets the retry write over it.
        sqlite3_wal_checkpoint_v2(database->db, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
        return false;
    }
    commit->trim = more_to_trim;
    database->ledger.commits++;
    mark_write(database->mark, database->ledger);
    return true;
}

static enum purge_state continue_purge(struct writer *writer, struct commit *commit,
                                       size_t committed_bytes)
{
    struct fault *fault = &commit->purge_fault;
    if (pthread_mutex_trylock(&writer->file_lock) != 0) {
        sqlite3_sleep(PURGE_PAUSE_MS);
        return PURGE_RUNNING;
    }
    bool copied = false;
    bool sound = purge_step(&writer->purge, writer->database, 2 * committed_bytes, &copied, fault);
    if (sound && copied) {
        commit->purge_met_damage = purge_met_damage(writer->purge);
        finalize_statements(writer);
        sound = database_adopt(writer->database, purge_end(&writer->purge), fault);
        database_reopen(writer->database, &(struct fault){0}); // or else the next commit does
    }
    if (!sound)
        abandon_purge(writer);
    pthread_mutex_unlock(&writer->file_lock);
    if (!sound)
        return PURGE_FAILED;
    return copied ? PURGE_DONE : PURGE_RUNNING;
}

void writer_commit(struct writer *writer, struct commit *commit)
{
    commit->done = database_reopen(writer->database, &commit->fault) &&
                   (transact(writer, commit) ||
                    (reserve_give_up(writer->database) && transact(writer, commit)));
    reserve_renew(writer->database);
    if (!commit->done)
        return;
    size_t bytes = 0;
    const struct change *change;
    STAILQ_FOREACH (change, &commit->changes, in_order) {
        bytes += change_bytes(change);
        if (change->kind == CHANGE_CHECKPOINT)
            database_set_damaged(writer->database, change->world, false);
        if (change->kind == CHANGE_FETCH)
            fetch_rows(writer->database->db, change->world, change_key(change), change_body(change),
                       &commit->fetched);
    }
    if (commit->purge == PURGE_RUNNING)
        commit->purge = continue_purge(writer, commit, bytes);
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
