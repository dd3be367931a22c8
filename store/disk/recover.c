#include "store/disk/recover.h"

#include "store/disk/fetch.h"
#include "store/disk/rebuild.h"
#include "store/disk/world_ops.h"
#include "store/engine/journal.h"
#include "store/engine/sweep.h"

struct recovery {
    sqlite3 *db;
    struct stored_world *stored;
    struct rules *default_rules;
};

static bool rebuild_all(sqlite3 *db, int64_t row, struct text name, struct rebuild *rebuild,
                        struct fault *fault)
{
    bool sound = true;
    for (struct fetched fetched = {0}; sound && !fetched.last;) {
        fetch_rows(db, row, name, buffer_text(&rebuild->last_id), &fetched);
        sound = !fetched.failed;
        if (fetched.failed)
            *fault = fetched.fault;
        while (sound && !STAILQ_EMPTY(&fetched.rows))
            sound = rebuild_take(rebuild, &fetched.rows, fault);
        changes_free(&fetched.rows);
    }
    buffer_close(&rebuild->last_id);
    return sound && rebuild_check(rebuild, fault);
}

static struct world *new_world(const struct recovery *recovery)
{
    return world_new(recovery->default_rules, recovery->stored->world->terms.seed);
}

// Only its header: its minds are checked when it is loaded. The world can do without it.
static enum row_outcome read_save(sqlite3_stmt *row, void *context, struct fault *fault)
{
    const struct recovery *recovery = context;
    struct change_list rows = STAILQ_HEAD_INITIALIZER(rows);
    struct change *header = fetch_checkpoint(row);
    STAILQ_INSERT_TAIL(&rows, header, in_order);
    struct rebuild rebuild = {new_world(recovery), recovery->stored->name};
    bool sound = rebuild_take(&rebuild, &rows, fault);
    struct save *save = saves_add(&recovery->stored->saves, sql_bytes(row, 0), rebuild.world->clock,
                                  rebuild.generation);
    save->damaged = !sound;
    world_free(rebuild.world);
    return ROW_TAKEN;
}

static enum row_outcome count_erasure(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)row, (void)fault;
    struct stored_world *stored = context;
    stored->erasures_on_disk = ++stored->erasures_made;
    return ROW_TAKEN;
}

static bool read_saves_and_erasures(struct recovery *recovery, struct fault *fault)
{
    struct stored_world *stored = recovery->stored;
    return sql_each(recovery->db,
                    "SELECT " FETCH_CHECKPOINT_COLUMNS " FROM checkpoints"
                    " WHERE world = ?1 AND name != x'' ORDER BY generation",
                    SQL_VALUES({stored->row}), read_save, recovery, fault) &&
           sql_each(recovery->db, "SELECT 1 FROM erasures WHERE world = ?1",
                    SQL_VALUES({stored->row}), count_erasure, stored, fault);
}

static bool replay_world_op(const struct recovery *recovery, const struct write *write,
                            struct fault *fault)
{
    struct stored_world *stored = recovery->stored;
    struct world *old = stored->world;
    bool replaces = write->kind == WRITE_LOAD || write->kind == WRITE_DROP;
    struct rebuild rebuild = {replaces ? new_world(recovery) : NULL, stored->name};
    if (write->kind == WRITE_LOAD &&
        !(rebuild_all(recovery->db, stored->row, write->name, &rebuild, fault) &&
          (rebuild.begun ||
           world_damaged(stored->name, "a save that was loaded is missing", fault)))) {
        world_free(rebuild.world);
        return false;
    }
    world_op_finish(stored, write, rebuild.world);
    if (replaces) {
        world_free(old);
        stored->outbox->discarded.size -= sizeof(void *);
    }
    return true;
}

static enum row_outcome read_batch(sqlite3_stmt *row, void *context, struct fault *fault)
{
    const struct recovery *recovery = context;
    struct stored_world *stored = recovery->stored;
    if (sqlite3_column_int64(row, 2) > JOURNAL_MODEL_VERSION)
        return fault_set(fault, FAULT_CONFLICT, NULL,
                         "the journal was written by a newer Hearsay. Upgrade hearsayd, or start "
                         "the newer one and stop it with SIGTERM, which empties the journal");
    struct text batch = sql_bytes(row, 1);
    stored->journal_bytes += batch.size;
    struct write last;
    if ((uint64_t)sqlite3_column_int64(row, 0) !=
            checksum_of(batch, stored->name, 0, stored->next_batch++) ||
        !journal_replay(stored->world, batch, &last))
        return world_damaged(stored->name, "a journal batch is missing or fails its checks", fault);
    return !write_is_world_op(last.kind) || replay_world_op(recovery, &last, fault);
}

bool recover_world(sqlite3 *db, struct stored_world *stored, struct rules *default_rules,
                   struct fault *fault)
{
    struct recovery recovery = {db, stored, default_rules};
    struct rebuild rebuild = {stored->world, stored->name};
    if (!rebuild_all(db, stored->row, text_of(""), &rebuild, fault))
        return false;
    int64_t journal_end = stored->next_batch;
    stored->generation = rebuild.generation;
    stored->base = rebuild.base;
    stored->needs_new_base = !rebuild.begun;
    stored->mind_sum = rebuild.mind_sum;
    stored->next_batch = rebuild.first_batch;
    if (!read_saves_and_erasures(&recovery, fault) ||
        !sql_each(db,
                  "SELECT checksum, body, model FROM journal WHERE world = ?1 AND batch >= ?2"
                  " ORDER BY batch",
                  SQL_VALUES({stored->row}, {stored->next_batch}), read_batch, &recovery, fault))
        return false;
    if (stored->next_batch != journal_end)
        return world_damaged(stored->name, "the end of the journal is missing", fault);
    journal_restart(stored->world);
    senders_seal(&stored->world->senders);
    senders_committed(&stored->world->senders);
    return true;
}

static enum row_outcome read_highest(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)fault;
    struct stored_world *stored = context;
    stored->generation = max_i64(sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1));
    stored->next_batch = max_i64(stored->next_batch, sqlite3_column_int64(row, 2));
    return ROW_ENOUGH;
}

bool recover_damaged_world(sqlite3 *db, struct stored_world *stored, struct rules *default_rules,
                           const struct fault *damage, struct fault *fault)
{
    stored->damage = heap_zeroed(NULL, sizeof *damage);
    *stored->damage = *damage;
    // Whatever follows it is numbered past all of its rows.
    if (!sql_each(db,
                  "SELECT (SELECT max(generation) FROM checkpoints WHERE world = ?1),"
                  " (SELECT max(generation) FROM minds WHERE world = ?1),"
                  " (SELECT max(batch) + 1 FROM journal WHERE world = ?1)",
                  SQL_VALUES({stored->row}), read_highest, stored, fault))
        return false;
    stored->world->exists = true;
    // Each new timeline ended a batch, so no client is on a later one than this.
    stored->world->timeline = min_i64(max_i64(stored->next_batch, 0), TICKS_MAX / 2);
    return read_saves_and_erasures(&(struct recovery){db, stored, default_rules}, fault);
}

bool recover_tidy(sqlite3 *db, bool *trim_due, struct fault *fault)
{
    int64_t sweeps;
    if (!sql_integer(db, "SELECT count(*) FROM sweeps", &sweeps, fault))
        return false;
    *trim_due = sweeps > 0;
    return sql_run(db,
                   "DELETE FROM minds WHERE NOT is_damaged(world) AND generation > coalesce("
                   " (SELECT max(generation) FROM checkpoints WHERE world = minds.world), 0)",
                   fault);
}
