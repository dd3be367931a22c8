#include "store/disk/recover.h"

#include "store/codec/snapshot.h"

#include <inttypes.h>

struct recovery {
    struct shelf *shelf;
    int64_t batch; // the next one due
    uint64_t expected_mind_sum;
};

static bool damaged(const struct shelf *shelf, const char *what, struct fault *fault)
{
    return fault_set(fault, FAULT_DAMAGED, NULL, "in the world \"%.*s\", %s",
                     TEXT_QUOTE(shelf->name), what);
}

// Every query puts the checksum and the body first.
static bool is_intact(sqlite3_stmt *row, struct text owner, int64_t generation, int64_t batch)
{
    return (uint64_t)sqlite3_column_int64(row, 0) ==
           checksum_of(sql_bytes(row, 1), owner, generation, batch);
}

static bool read_checkpoint(sqlite3_stmt *row, void *context, struct fault *fault)
{
    struct recovery *recovery = context;
    struct shelf *shelf = recovery->shelf;
    shelf->generation = sqlite3_column_int64(row, 2);
    recovery->batch = sqlite3_column_int64(row, 3);
    return (is_intact(row, shelf->name, shelf->generation, recovery->batch) &&
            shelf_load_header(shelf, sql_bytes(row, 1), &recovery->expected_mind_sum)) ||
           damaged(shelf, "the checkpoint fails its checks", fault);
}

static bool read_mind(sqlite3_stmt *row, void *context, struct fault *fault)
{
    struct shelf *shelf = context;
    struct entity *entity = NULL;
    if (is_intact(row, sql_bytes(row, 2), sqlite3_column_int64(row, 3), 0))
        entity = snapshot_load_entity(shelf->world, sql_bytes(row, 1));
    if (!entity)
        return damaged(shelf, "a mind fails its checks", fault);
    entity->saved_checksum = (uint64_t)sqlite3_column_int64(row, 0);
    shelf->mind_sum += entity->saved_checksum;
    return true;
}

static bool read_batch(sqlite3_stmt *row, void *context, struct fault *fault)
{
    struct recovery *recovery = context;
    struct shelf *shelf = recovery->shelf;
    if (sqlite3_column_int64(row, 2) > JOURNAL_MODEL_VERSION)
        return fault_set(fault, FAULT_CONFLICT, NULL,
                         "the journal was written by a newer Hearsay. Upgrade hearsayd, or start "
                         "the newer one and stop it with SIGTERM, which empties the journal");
    shelf->journal_bytes += sql_bytes(row, 1).size;
    return (is_intact(row, shelf->name, 0, recovery->batch++) &&
            journal_replay(shelf->world, sql_bytes(row, 1))) ||
           damaged(shelf, "a journal batch is missing or fails its checks", fault);
}

bool recover_shelf(sqlite3 *db, struct shelf *shelf, struct fault *fault)
{
    struct recovery recovery = {.shelf = shelf};
    if (!sql_each(
            db, "SELECT checksum, body, generation, first_batch FROM checkpoints WHERE world = ?1",
            shelf->row, 0, read_checkpoint, &recovery, fault) ||
        !sql_each(db,
                  "SELECT checksum, body, id, generation FROM minds AS mind WHERE world = ?1"
                  " AND generation = (SELECT max(generation) FROM minds"
                  "  WHERE world = ?1 AND id = mind.id AND generation <= ?2)",
                  shelf->row, shelf->generation, read_mind, shelf, fault))
        return false;
    if (shelf->mind_sum != recovery.expected_mind_sum)
        return damaged(shelf, "minds are missing from the checkpoint", fault);
    if (!sql_each(db,
                  "SELECT checksum, body, model FROM journal WHERE world = ?1 AND batch >= ?2"
                  " ORDER BY batch",
                  shelf->row, recovery.batch, read_batch, &recovery, fault))
        return false;
    if (recovery.batch != shelf->next_batch)
        return damaged(shelf, "the end of the journal is missing", fault);
    journal_restart(shelf->world);
    senders_seal(&shelf->world->senders);
    senders_committed(&shelf->world->senders);
    return true;
}

bool recover_tidy(sqlite3 *db, struct fault *fault)
{
    return sql_run(db,
                   "DELETE FROM minds WHERE generation > coalesce("
                   " (SELECT generation FROM checkpoints WHERE world = minds.world), 0)",
                   fault);
}
