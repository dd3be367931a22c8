#include "store/disk/recover.h"

#include "store/disk/fetch.h"
#include "store/disk/milestones.h"
#include "store/disk/rebuild.h"

struct recovery {
    sqlite3 *db;
    struct shelf *shelf;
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
    return world_new(recovery->default_rules, recovery->shelf->world->terms.seed);
}

// Only its header: its minds are checked when it is loaded. The world can do without it.
static enum row_outcome read_save(sqlite3_stmt *row, void *context, struct fault *fault)
{
    const struct recovery *recovery = context;
    struct change_list rows = STAILQ_HEAD_INITIALIZER(rows);
    struct change *header = fetch_checkpoint(row);
    STAILQ_INSERT_TAIL(&rows, header, in_order);
    struct rebuild rebuild = {new_world(recovery), recovery->shelf->name};
    bool sound = rebuild_take(&rebuild, &rows, fault);
    struct save *save = saves_add(&recovery->shelf->saves, sql_bytes(row, 0), rebuild.world->clock,
                                  rebuild.generation);
    save->damaged = !sound;
    world_free(rebuild.world);
    return ROW_TAKEN;
}

static enum row_outcome count_erasure(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)row, (void)fault;
    struct shelf *shelf = context;
    shelf->erasures_on_disk = ++shelf->erasures_made;
    return ROW_TAKEN;
}

static bool read_saves_and_erasures(struct recovery *recovery, struct fault *fault)
{
    struct shelf *shelf = recovery->shelf;
    return sql_each(recovery->db,
                    "SELECT " FETCH_CHECKPOINT_COLUMNS " FROM checkpoints"
                    " WHERE world = ?1 AND name != x'' ORDER BY generation",
                    SQL_VALUES({shelf->row}), read_save, recovery, fault) &&
           sql_each(recovery->db, "SELECT 1 FROM erasures WHERE world = ?1",
                    SQL_VALUES({shelf->row}), count_erasure, shelf, fault);
}

static bool replay_milestone(const struct recovery *recovery, const struct write *write,
                             struct fault *fault)
{
    struct shelf *shelf = recovery->shelf;
    struct world *old = shelf->world;
    bool replaces = write->kind == WRITE_LOAD || write->kind == WRITE_DROP;
    struct rebuild rebuild = {replaces ? new_world(recovery) : NULL, shelf->name};
    if (write->kind == WRITE_LOAD &&
        !(rebuild_all(recovery->db, shelf->row, write->name, &rebuild, fault) &&
          (rebuild.begun ||
           world_damaged(shelf->name, "a save that was loaded is missing", fault)))) {
        world_free(rebuild.world);
        return false;
    }
    milestone_pass(shelf, write, rebuild.world);
    if (replaces) {
        world_free(old);
        shelf->outbox->discarded.size -= sizeof(void *);
    }
    return true;
}

static enum row_outcome read_batch(sqlite3_stmt *row, void *context, struct fault *fault)
{
    const struct recovery *recovery = context;
    struct shelf *shelf = recovery->shelf;
    if (sqlite3_column_int64(row, 2) > JOURNAL_MODEL_VERSION)
        return fault_set(fault, FAULT_CONFLICT, NULL,
                         "the journal was written by a newer Hearsay. Upgrade hearsayd, or start "
                         "the newer one and stop it with SIGTERM, which empties the journal");
    struct text batch = sql_bytes(row, 1);
    shelf->journal_bytes += batch.size;
    struct write last;
    if ((uint64_t)sqlite3_column_int64(row, 0) !=
            checksum_of(batch, shelf->name, 0, shelf->next_batch++) ||
        !journal_replay(shelf->world, batch, &last))
        return world_damaged(shelf->name, "a journal batch is missing or fails its checks", fault);
    return !write_is_milestone(last.kind) || replay_milestone(recovery, &last, fault);
}

bool recover_shelf(sqlite3 *db, struct shelf *shelf, struct rules *default_rules,
                   struct fault *fault)
{
    struct recovery recovery = {db, shelf, default_rules};
    struct rebuild rebuild = {shelf->world, shelf->name};
    if (!rebuild_all(db, shelf->row, text_of(""), &rebuild, fault))
        return false;
    int64_t journal_end = shelf->next_batch;
    shelf->generation = rebuild.generation;
    shelf->base = rebuild.base;
    shelf->needs_new_base = !rebuild.begun;
    shelf->mind_sum = rebuild.mind_sum;
    shelf->next_batch = rebuild.first_batch;
    if (!read_saves_and_erasures(&recovery, fault) ||
        !sql_each(db,
                  "SELECT checksum, body, model FROM journal WHERE world = ?1 AND batch >= ?2"
                  " ORDER BY batch",
                  SQL_VALUES({shelf->row}, {shelf->next_batch}), read_batch, &recovery, fault))
        return false;
    if (shelf->next_batch != journal_end)
        return world_damaged(shelf->name, "the end of the journal is missing", fault);
    journal_restart(shelf->world);
    senders_seal(&shelf->world->senders);
    senders_committed(&shelf->world->senders);
    return true;
}

static enum row_outcome read_highest(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)fault;
    struct shelf *shelf = context;
    shelf->generation = max_i64(sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1));
    shelf->next_batch = max_i64(shelf->next_batch, sqlite3_column_int64(row, 2));
    return ROW_ENOUGH;
}

bool recover_damaged_shelf(sqlite3 *db, struct shelf *shelf, struct rules *default_rules,
                           const struct fault *damage, struct fault *fault)
{
    shelf->damage = heap_zeroed(NULL, sizeof *damage);
    *shelf->damage = *damage;
    // Whatever follows it is numbered past all of its rows.
    if (!sql_each(db,
                  "SELECT (SELECT max(generation) FROM checkpoints WHERE world = ?1),"
                  " (SELECT max(generation) FROM minds WHERE world = ?1),"
                  " (SELECT max(batch) + 1 FROM journal WHERE world = ?1)",
                  SQL_VALUES({shelf->row}), read_highest, shelf, fault))
        return false;
    shelf->world->exists = true;
    // Each new timeline ended a batch, so no client is on a later one than this.
    shelf->world->timeline = min_i64(max_i64(shelf->next_batch, 0), TICKS_MAX / 2);
    return read_saves_and_erasures(&(struct recovery){db, shelf, default_rules}, fault);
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
