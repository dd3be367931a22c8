#include "store/disk/recover.h"

#include "store/disk/restore.h"
#include "store/disk/spans.h"
#include "store/disk/world_ops.h"
#include "store/engine/erasing.h"
#include "store/engine/journal.h"

// No statement may be reading while the replay commits, so batches are copied first.
#define JOURNAL_BYTES_A_READ ((size_t)1 << 20)

struct recovery {
    struct store *store;
    struct stored_world *stored;
    size_t *checked_bytes;
    struct change_list batches;
    size_t batch_bytes;
};

static struct checkpoint new_checkpoint(const struct store *store)
{
    return (struct checkpoint){world_new(store->default_rules, store->hash_seed)};
}

// Only its own row's checksum: the rest is checked when it is loaded. The world can do without it.
static enum row_outcome read_save(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    (void)fault;
    struct stored_world *stored = context;
    struct change *row = fetch_checkpoint_from(columns);
    bool sound = checkpoint_is_intact(row, stored->name);
    saves_add(&stored->saves, change_key(row), sound ? checkpoint_clock(row) : 0, row->generation)
        ->damaged = !sound;
    heap_free(NULL, row);
    return ROW_TAKEN;
}

static enum row_outcome count_erasure(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    (void)columns, (void)fault;
    struct stored_world *stored = context;
    stored->erasures_on_disk = ++stored->erasures_made;
    return ROW_TAKEN;
}

static bool read_saves_and_erasures(struct recovery *recovery, struct fault *fault)
{
    struct stored_world *stored = recovery->stored;
    sqlite3 *db = recovery->store->database.db;
    return sql_each(db,
                    "SELECT " FETCH_CHECKPOINT_COLUMNS " FROM checkpoints"
                    " WHERE world = ?1 AND name != x'' ORDER BY generation",
                    SQL_VALUES({stored->row}), read_save, stored, fault) &&
           sql_each(db, "SELECT 1 FROM erasures WHERE world = ?1", SQL_VALUES({stored->row}),
                    count_erasure, stored, fault);
}

static bool check_reads(struct stored_world *stored, struct fault *fault)
{
    return (cold_check(stored->world, fault) && scans_check(stored->world, fault)) ||
           (fault->kind == FAULT_DAMAGED && world_damaged(stored->name, fault->message, fault));
}

// Does on this thread what the loop and its helpers would. False if that gets nothing done.
static bool step(struct store *store, struct stored_world *stored)
{
    store_wake(store, stored);
    if (store_work(store))
        return true;
    struct reading_list *list = store_begin_reading(store);
    if (list) {
        reader_run(store->cache.off_the_loop, list);
        store_end_reading(store);
        return true;
    }
    if (store_end_turn(store))
        return true;
    if (store->outbox.checkpoint_bytes == 0 || store->cache.ignores_backlog)
        return false;
    bool can_write = store->database.writable || database_accept(&store->database, &store->failure);
    if (can_write) {
        writer_commit(store->writer, store_seal(store));
        store_committed(store);
    }
    store->cache.ignores_backlog = !can_write || store->failing;
    return true;
}

typedef bool condition(struct stored_world *stored);

static bool work_until(const struct recovery *recovery, condition *holds, struct fault *fault)
{
    while (!holds(recovery->stored)) {
        bool has_moved = step(recovery->store, recovery->stored);
        if (!scans_check(recovery->stored->world, fault))
            return check_reads(recovery->stored, fault);
        if (!has_moved && !holds(recovery->stored))
            return fault_set(fault, FAULT_STORAGE, NULL,
                             "the minds that a replay needs cannot be read");
    }
    cold_forget_failure(recovery->stored->world); // an erasure replaces a damaged mind
    return true;
}

static bool is_surveyed(struct stored_world *stored)
{
    return !stored->world->survey || erasing_is_surveyed(stored->world);
}

static bool can_be_saved(struct stored_world *stored)
{
    return world_op_may_begin(stored, WRITE_SAVE) && world_bring_up_to_date(stored->world);
}

static bool can_be_replaced(struct stored_world *stored)
{
    return world_op_may_begin(stored, WRITE_LOAD);
}

static bool replay_load(const struct recovery *recovery, struct text name, struct checkpoint *save,
                        struct fault *fault)
{
    struct fetched fetched;
    fetch_checkpoint(recovery->store->database.db, recovery->stored->row, name,
                     recovery->checked_bytes, &fetched);
    bool sound = restore_open(save, &fetched, recovery->stored->name, fault);
    heap_free(NULL, fetched.row);
    return sound;
}

static bool replay_world_op(const struct recovery *recovery, const struct write *write,
                            struct fault *fault)
{
    struct stored_world *stored = recovery->stored;
    condition *is_ready = write->kind == WRITE_SCRUB  ? is_surveyed
                          : write->kind == WRITE_SAVE ? can_be_saved
                                                      : can_be_replaced;
    if (write->kind == WRITE_SCRUB && !stored->world->survey)
        return world_damaged(stored->name, "a journal batch is missing or fails its checks", fault);
    if (write->kind != WRITE_ERASE && !work_until(recovery, is_ready, fault))
        return false;
    bool replaces = write->kind == WRITE_LOAD || write->kind == WRITE_DROP;
    struct checkpoint successor =
        replaces ? new_checkpoint(recovery->store) : (struct checkpoint){0};
    bool sound = write->kind != WRITE_LOAD || replay_load(recovery, write->name, &successor, fault);
    if (sound)
        world_op_finish(stored, write, &successor);
    checkpoint_close(&successor);
    return sound;
}

static bool needs_room(const struct recovery *recovery)
{
    const struct store *store = recovery->store;
    return store->world_bytes > store->cache.max_bytes && !recovery->stored->world->survey;
}

// False at the end of the batch.
static bool replay_until_full(const struct recovery *recovery, struct codec *reader,
                              struct write *last)
{
    struct store *store = recovery->store;
    bool has_more;
    reader_begin_run(store->cache.on_the_loop);
    do {
        has_more = journal_replay_some(reader, recovery->stored->world, last);
        store_measure_world(store, recovery->stored);
    } while (has_more && !needs_room(recovery));
    reader_end_run(store->cache.on_the_loop);
    return has_more;
}

static bool replay_batch(const struct recovery *recovery, const struct change *batch,
                         struct fault *fault)
{
    struct store *store = recovery->store;
    struct stored_world *stored = recovery->stored;
    stored->journal_bytes += batch->body_size;
    if (batch->checksum != checksum_of(change_body(batch), stored->name, 0, stored->next_batch++))
        return world_damaged(stored->name, "a journal batch is missing or fails its checks", fault);
    struct codec reader = journal_read(stored->world, change_body(batch));
    struct write last = {WRITE_NOTHING};
    while (replay_until_full(recovery, &reader, &last)) {
        while (needs_room(recovery) && step(store, stored))
            continue;
    }
    if (!codec_finish(&reader))
        return check_reads(stored, fault) &&
               world_damaged(stored->name, "a journal batch is missing or fails its checks", fault);
    if (write_is_world_op(last.kind) && !replay_world_op(recovery, &last, fault))
        return false;
    // In the first model an erasure took effect at once.
    return last.kind != WRITE_ERASE || batch->base > 1 ||
           replay_world_op(recovery, &(struct write){WRITE_SCRUB}, fault);
}

// Its model is kept in `base`.
static enum row_outcome copy_batch(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    struct recovery *recovery = context;
    if (sqlite3_column_int64(columns, 2) > JOURNAL_MODEL_VERSION)
        return fault_set(fault, FAULT_CONFLICT, NULL,
                         "the journal was written by a newer Hearsay. Upgrade hearsayd, or start "
                         "the newer one and stop it with SIGTERM, which empties the journal");
    struct change *batch = change_new(CHANGE_BATCH, text_of(""), sql_bytes(columns, 1));
    batch->checksum = (uint64_t)sqlite3_column_int64(columns, 0);
    batch->base = sqlite3_column_int64(columns, 2);
    STAILQ_INSERT_TAIL(&recovery->batches, batch, in_order);
    recovery->batch_bytes += change_bytes(batch);
    return recovery->batch_bytes < JOURNAL_BYTES_A_READ ? ROW_TAKEN : ROW_ENOUGH;
}

static bool replay_journal(struct recovery *recovery, struct fault *fault)
{
    struct stored_world *stored = recovery->stored;
    bool sound = true;
    do {
        STAILQ_INIT(&recovery->batches);
        recovery->batch_bytes = 0;
        sound =
            sql_each(recovery->store->database.db,
                     "SELECT checksum, body, model FROM journal WHERE world = ?1 AND batch >= ?2"
                     " ORDER BY batch",
                     SQL_VALUES({stored->row}, {stored->next_batch}), copy_batch, recovery, fault);
        const struct change *batch;
        STAILQ_FOREACH (batch, &recovery->batches, in_order)
            sound = sound && replay_batch(recovery, batch, fault);
        changes_free(&recovery->batches);
    } while (sound && recovery->batch_bytes >= JOURNAL_BYTES_A_READ);
    return sound;
}

// Rows of any later generation belong to a checkpoint that never finished.
static bool open_checkpoint(const struct recovery *recovery, struct fault *fault)
{
    struct stored_world *stored = recovery->stored;
    struct checkpoint checkpoint = new_checkpoint(recovery->store);
    struct fetched fetched;
    fetch_checkpoint(recovery->store->database.db, stored->row, text_of(""),
                     recovery->checked_bytes, &fetched);
    bool sound = (!fetched.row && !fetched.failed) ||
                 restore_open(&checkpoint, &fetched, stored->name, fault);
    heap_free(NULL, fetched.row);
    if (sound) {
        stored->generation = max_i64(stored->generation, checkpoint.generation);
        stored->next_batch = checkpoint.first_batch;
        stored->checkpoint_count = checkpoint.number;
        stored_world_adopt(stored, &checkpoint);
    }
    checkpoint_close(&checkpoint);
    return sound;
}

bool recover_world(struct store *store, struct stored_world *stored, size_t *checked_bytes,
                   struct fault *fault)
{
    struct recovery recovery = {store, stored, checked_bytes};
    int64_t journal_end = stored->next_batch;
    if (!open_checkpoint(&recovery, fault) || !read_saves_and_erasures(&recovery, fault) ||
        !replay_journal(&recovery, fault))
        return false;
    if (stored->next_batch != journal_end)
        return world_damaged(stored->name, "the end of the journal is missing", fault);
    journal_restart(stored->world);
    senders_seal(&stored->world->senders);
    senders_committed(&stored->world->senders);
    // The erasures have been acknowledged, so they take effect before anybody can ask.
    if (!work_until(&recovery, is_surveyed, fault))
        return false;
    if (stored->world->survey)
        store_scrub(store, stored);
    return true;
}

static enum row_outcome read_highest(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    (void)fault;
    struct stored_world *stored = context;
    stored->generation =
        max_i64(sqlite3_column_int64(columns, 0), sqlite3_column_int64(columns, 1));
    stored->next_batch = max_i64(stored->next_batch, sqlite3_column_int64(columns, 2));
    return ROW_ENOUGH;
}

bool recover_damaged_world(struct store *store, struct stored_world *stored,
                           const struct fault *damage, struct fault *fault)
{
    stored->damage = heap_zeroed(NULL, sizeof *damage);
    *stored->damage = *damage;
    // Whatever follows it is numbered past all of its rows.
    if (!sql_each(store->database.db,
                  "SELECT (SELECT max(generation) FROM checkpoints WHERE world = ?1),"
                  " (SELECT max(generation) FROM minds WHERE world = ?1),"
                  " (SELECT max(batch) + 1 FROM journal WHERE world = ?1)",
                  SQL_VALUES({stored->row}), read_highest, stored, fault))
        return false;
    stored->spans.size = 0;
    spans_open(&stored->spans, stored->generation + 1);
    stored->world->exists = true;
    // Each new timeline ended a batch, so no client is on a later one than this.
    stored->world->timeline = min_i64(max_i64(stored->next_batch, 0), TICKS_MAX / 2);
    return read_saves_and_erasures(&(struct recovery){store, stored}, fault);
}
