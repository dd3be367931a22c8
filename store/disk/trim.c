#include "store/disk/trim.h"

#include "store/base/buffer.h"

#define JOURNAL_BYTES_A_COMMIT ((int64_t)4 << 20)
#define ROW_OVERHEAD 1024
#define MINDS_A_COMMIT 512

struct trim {
    int64_t world;
    int64_t last_batch, bytes;
    struct buffer after, last_id;
};

static enum row_outcome add_batch(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)fault;
    struct trim *trim = context;
    if (trim->bytes > 0 && sqlite3_column_int64(row, 0) != trim->world)
        return ROW_ENOUGH;
    trim->world = sqlite3_column_int64(row, 0);
    trim->last_batch = sqlite3_column_int64(row, 1);
    trim->bytes += sqlite3_column_int64(row, 2) + ROW_OVERHEAD;
    return trim->bytes < JOURNAL_BYTES_A_COMMIT ? ROW_TAKEN : ROW_ENOUGH;
}

static bool trim_journal(sqlite3 *db, bool *more, struct fault *fault)
{
    for (int64_t trimmed = 0; *more && trimmed < JOURNAL_BYTES_A_COMMIT;) {
        struct trim trim = {0};
        if (!sql_each(db,
                      "SELECT journal.world, batch, length(journal.body)"
                      " FROM checkpoints CROSS JOIN journal ON journal.world = checkpoints.world"
                      " AND name = x'' AND batch < first_batch"
                      " WHERE NOT is_damaged(checkpoints.world) ORDER BY checkpoints.world, batch",
                      SQL_NO_VALUES, add_batch, &trim, fault))
            return false;
        *more = trim.bytes > 0;
        trimmed += trim.bytes;
        if (*more && !sql_do(db, "DELETE FROM journal WHERE world = ?1 AND batch <= ?2",
                             SQL_VALUES({trim.world}, {trim.last_batch}), fault))
            return false;
    }
    return true;
}

static enum row_outcome take_sweep(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)fault;
    struct trim *trim = context;
    trim->world = sqlite3_column_int64(row, 0);
    buffer_add(&trim->after, sql_bytes(row, 1));
    buffer_add(&trim->last_id, sql_bytes(row, 2));
    return ROW_ENOUGH;
}

// Only the first checkpoint from a row's generation on can tell: if that one has no use for it, no
// later one has. A row that is newer than them all belongs to the checkpoint under way.
static bool sweep_minds(sqlite3 *db, const struct trim *trim, struct fault *fault)
{
    struct sql_values values = SQL_VALUES({trim->world}, {.bytes = buffer_text(&trim->after)},
                                          {.bytes = buffer_text(&trim->last_id)});
    if (trim->last_id.size == 0)
        return sql_do(db, "DELETE FROM sweeps WHERE world = ?1", values, fault);
    return sql_do(db,
                  "DELETE FROM minds WHERE world = ?1 AND id > ?2 AND id <= ?3 AND"
                  " (SELECT minds.generation < base OR EXISTS (SELECT 1 FROM minds AS newer"
                  "   WHERE world = ?1 AND id = minds.id AND newer.generation > minds.generation"
                  "   AND newer.generation <= keeper.generation)"
                  "  FROM checkpoints AS keeper WHERE world = ?1"
                  "  AND keeper.generation >= minds.generation ORDER BY keeper.generation LIMIT 1)",
                  values, fault) &&
           sql_do(db, "UPDATE sweeps SET after = ?3 WHERE world = ?1", values, fault);
}

bool trim_some(sqlite3 *db, bool *more, struct fault *fault)
{
    *more = true;
    if (!trim_journal(db, more, fault))
        return false;
    if (*more)
        return true;
    struct trim trim = {0};
    bool sound = sql_each(db,
                          "SELECT world, after, (SELECT max(id) FROM (SELECT id FROM minds"
                          " WHERE world = sweeps.world AND id > sweeps.after ORDER BY id LIMIT ?1))"
                          " FROM sweeps WHERE NOT is_damaged(world) LIMIT 1",
                          SQL_VALUES({MINDS_A_COMMIT}), take_sweep, &trim, fault);
    *more = trim.world != 0;
    sound = sound && (!*more || sweep_minds(db, &trim, fault));
    buffer_close(&trim.after);
    buffer_close(&trim.last_id);
    return sound;
}
