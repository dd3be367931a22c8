#include "store/disk/writer.h"

#include "store/base/heap.h"
#include "store/codec/journal.h"
#include "store/disk/schema.h"

#include <stdio.h>

// Deleting a long journal at once would hold up the writes behind it.
#define TRIM_BYTES_A_COMMIT ((int64_t)4 << 20)
#define TRIM_ROW_OVERHEAD 1024

enum statement {
    PUT_WORLD,
    PUT_BATCH,
    PRUNE_MIND,
    PUT_MIND,
    PUT_CHECKPOINT,
    FIND_COVERED_BATCH,
    DELETE_BATCH,
    PUT_LEDGER,
    STATEMENT_COUNT,
};

// ?1 world, ?2 key, ?3 generation, ?4 batch, ?5 format, ?6 model, ?7 checksum, ?8 body
static const char *const statement_texts[STATEMENT_COUNT] = {
    [PUT_WORLD] = "INSERT INTO worlds VALUES (?1, ?2, ?4 + 1)"
                  " ON CONFLICT (id) DO UPDATE SET next_batch = ?4 + 1",
    [PUT_BATCH] = "INSERT OR REPLACE INTO journal VALUES (?1, ?4, ?5, ?6, ?7, ?8)",
    // The newest older row stays: it is the one in force until this generation is whole.
    [PRUNE_MIND] = "DELETE FROM minds WHERE world = ?1 AND id = ?2 AND generation <"
                   " (SELECT max(generation) FROM minds"
                   "  WHERE world = ?1 AND id = ?2 AND generation < ?3)",
    [PUT_MIND] = "INSERT OR REPLACE INTO minds VALUES (?1, ?2, ?3, ?5, ?7, ?8)",
    [PUT_CHECKPOINT] = "INSERT OR REPLACE INTO checkpoints VALUES (?1, ?3, ?4, ?5, ?7, ?8)",
    [FIND_COVERED_BATCH] = "SELECT journal.rowid, length(journal.body)"
                           " FROM checkpoints CROSS JOIN journal"
                           " ON journal.world = checkpoints.world AND batch < first_batch LIMIT 1",
    [DELETE_BATCH] = "DELETE FROM journal WHERE rowid = ?1",
    [PUT_LEDGER] = "UPDATE ledger SET commits = ?1",
};

struct writer {
    struct database *database;
    sqlite3_stmt *statements[STATEMENT_COUNT];
};

struct writer *writer_new(struct database *database)
{
    struct writer *writer = heap_zeroed(NULL, sizeof *writer);
    writer->database = database;
    return writer;
}

void writer_free(struct writer *writer)
{
    for (size_t i = 0; writer && i < STATEMENT_COUNT; i++)
        sqlite3_finalize(writer->statements[i]);
    heap_free(NULL, writer);
}

static bool prepare(struct writer *writer, struct fault *fault)
{
    sqlite3 *db = writer->database->db;
    for (size_t i = 0; i < STATEMENT_COUNT; i++) {
        if (!writer->statements[i] && sqlite3_prepare_v2(db, statement_texts[i], -1,
                                                         &writer->statements[i], NULL) != SQLITE_OK)
            return sql_fault(db, fault);
    }
    return true;
}

static bool finish(sqlite3_stmt *statement, int status, struct fault *fault)
{
    bool done = status == SQLITE_DONE || status == SQLITE_ROW ||
                sql_fault(sqlite3_db_handle(statement), fault);
    sqlite3_reset(statement);
    return done;
}

static bool run_with(struct writer *writer, enum statement which, int64_t value,
                     struct fault *fault)
{
    sqlite3_stmt *statement = writer->statements[which];
    sqlite3_bind_int64(statement, 1, value);
    return finish(statement, sqlite3_step(statement), fault);
}

// Binding a number beyond a statement's last is refused, and harmless.
static bool run_change(struct writer *writer, enum statement which, const struct change *change,
                       struct fault *fault)
{
    sqlite3_stmt *statement = writer->statements[which];
    sqlite3_bind_int64(statement, 1, change->world);
    sqlite3_bind_blob64(statement, 2, change_key(change).data, change->key_size, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 3, change->generation);
    sqlite3_bind_int64(statement, 4, change->batch);
    sqlite3_bind_int64(statement, 5, schema_migrations.count);
    sqlite3_bind_int64(statement, 6, JOURNAL_MODEL_VERSION);
    sqlite3_bind_int64(statement, 7, (int64_t)change->checksum);
    sqlite3_bind_blob64(statement, 8, change_body(change).data, change->body_size, SQLITE_STATIC);
    return finish(statement, sqlite3_step(statement), fault);
}

static bool write_change(struct writer *writer, const struct change *change, struct fault *fault)
{
    switch (change->kind) {
    case CHANGE_BATCH:
        return run_change(writer, PUT_WORLD, change, fault) &&
               run_change(writer, PUT_BATCH, change, fault);
    case CHANGE_MIND:
        return run_change(writer, PRUNE_MIND, change, fault) &&
               run_change(writer, PUT_MIND, change, fault);
    case CHANGE_CHECKPOINT:
        return run_change(writer, PUT_CHECKPOINT, change, fault);
    }
    return false;
}

static bool trim_journal(struct writer *writer, bool *more, struct fault *fault)
{
    sqlite3_stmt *find = writer->statements[FIND_COVERED_BATCH];
    for (int64_t trimmed = 0; *more && trimmed < TRIM_BYTES_A_COMMIT;) {
        int status = sqlite3_step(find);
        *more = status == SQLITE_ROW;
        int64_t row = *more ? sqlite3_column_int64(find, 0) : 0;
        trimmed += *more ? sqlite3_column_int64(find, 1) + TRIM_ROW_OVERHEAD : 0;
        if (!finish(find, status, fault) || (*more && !run_with(writer, DELETE_BATCH, row, fault)))
            return false;
    }
    return true;
}

void writer_commit(struct writer *writer, struct commit *commit)
{
    struct database *database = writer->database;
    struct fault *fault = &commit->fault;
    bool more_to_trim = commit->trim;
    bool sound = prepare(writer, fault) && sql_run(database->db, "BEGIN IMMEDIATE", fault);
    const struct change *change;
    STAILQ_FOREACH (change, &commit->changes, in_order)
        sound = sound && write_change(writer, change, fault);
    commit->done = sound && trim_journal(writer, &more_to_trim, fault) &&
                   run_with(writer, PUT_LEDGER, database->ledger.commits + 1, fault) &&
                   sql_run(database->db, "COMMIT", fault);
    if (!commit->done) {
        sqlite3_exec(database->db, "ROLLBACK", NULL, NULL, NULL);
        // If the log filled the disk, folding it in lets the retry write over it.
        sqlite3_wal_checkpoint_v2(database->db, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
        return;
    }
    commit->trim = more_to_trim;
    database->ledger.commits++;
    mark_write(database->mark, database->ledger);
}

static bool run_on_file(const char *path, const char *statement, struct fault *fault)
{
    sqlite3 *db;
    bool done = sqlite3_open_v2(path, &db, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK ||
                sql_fault(db, fault);
    sqlite3_busy_timeout(db, DATABASE_BUSY_TIMEOUT_MS);
    done = done && sql_run(db, statement, fault);
    sqlite3_close(db);
    return done;
}

bool writer_backup(const struct writer *writer, const char *name, struct fault *fault)
{
    const struct folder *folder = &writer->database->folder;
    char file_name[NAME_MAX];
    snprintf(file_name, sizeof file_name, "backups/%s.db", name);
    struct file_path draft = folder_path(folder, "backups/.draft");
    file_remove_database(draft.text);
    // Its own connection reads one moment of the database while commits go on.
    char *copy = sqlite3_mprintf("VACUUM INTO %Q", draft.text);
    bool done = file_make_folders(folder_path(folder, "backups").text, fault) &&
                run_on_file(folder_path(folder, DATABASE_FILE).text, copy, fault) &&
                run_on_file(draft.text, "UPDATE ledger SET lineage = random()", fault) &&
                file_publish(draft.text, folder_path(folder, file_name).text, fault);
    sqlite3_free(copy);
    file_remove_database(draft.text);
    return done;
}
