#include "store/disk/fetch.h"

#define FETCH_BYTES ((size_t)1 << 20)

struct fetch {
    struct fetched *fetched;
    size_t bytes;
};

static struct change *change_from(sqlite3_stmt *row, enum change_kind kind)
{
    struct change *change = change_new(kind, sql_bytes(row, 0), sql_bytes(row, 1));
    change->checksum = (uint64_t)sqlite3_column_int64(row, 2);
    change->generation = sqlite3_column_int64(row, 3);
    return change;
}

struct change *fetch_mind(sqlite3_stmt *row)
{
    return change_from(row, CHANGE_MIND);
}

struct change *fetch_checkpoint(sqlite3_stmt *row)
{
    struct change *change = change_from(row, CHANGE_CHECKPOINT);
    change->base = sqlite3_column_int64(row, 4);
    change->batch = sqlite3_column_int64(row, 5);
    change->mind_sum = (uint64_t)sqlite3_column_int64(row, 6);
    return change;
}

static enum row_outcome take_checkpoint(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)fault;
    struct change *change = fetch_checkpoint(row);
    STAILQ_INSERT_TAIL(&((struct fetched *)context)->rows, change, in_order);
    return ROW_ENOUGH;
}

static enum row_outcome take_mind(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)fault;
    struct fetch *fetch = context;
    struct change *change = fetch_mind(row);
    STAILQ_INSERT_TAIL(&fetch->fetched->rows, change, in_order);
    fetch->bytes += change_effort(change);
    fetch->fetched->last = fetch->bytes < FETCH_BYTES;
    return fetch->fetched->last ? ROW_TAKEN : ROW_ENOUGH;
}

void fetch_rows(sqlite3 *db, int64_t world, struct text name, struct text after_id,
                struct fetched *fetched)
{
    STAILQ_INIT(&fetched->rows);
    fetched->last = true;
    fetched->failed = !sql_each(
        db, "SELECT " FETCH_CHECKPOINT_COLUMNS " FROM checkpoints WHERE world = ?1 AND name = ?2",
        SQL_VALUES({world}, {.bytes = name}), take_checkpoint, fetched, &fetched->fault);
    const struct change *checkpoint = STAILQ_FIRST(&fetched->rows);
    if (!checkpoint)
        return;
    fetched->failed = !sql_each(
        db,
        "SELECT " FETCH_MIND_COLUMNS " FROM minds AS mind WHERE world = ?1 AND id > ?2"
        " AND generation = (SELECT max(generation) FROM minds"
        "  WHERE world = ?1 AND id = mind.id AND generation BETWEEN ?3 AND ?4) ORDER BY id",
        SQL_VALUES({world}, {.bytes = after_id}, {checkpoint->base}, {checkpoint->generation}),
        take_mind, &(struct fetch){fetched}, &fetched->fault);
}
