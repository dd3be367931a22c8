#include "store/disk/trim.h"

#define JOURNAL_BYTES_A_COMMIT ((int64_t)4 << 20)
#define ROW_OVERHEAD 1024
#define MINDS_A_COMMIT 512

struct trim {
    int64_t world;
    int64_t last_batch, bytes, count;
    struct buffer after, last_id;
};

struct abandonment {
    int64_t world, last_generation;
};

void trim_queue_close(struct trim_queue *queue)
{
    buffer_close(&queue->worlds);
    buffer_close(&queue->abandoned);
}

static enum row_outcome add_abandonment(sqlite3_stmt *row, void *queue, struct fault *fault)
{
    (void)fault;
    struct abandonment each = {sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)};
    BUFFER_PUSH(&((struct trim_queue *)queue)->abandoned, each);
    return ROW_TAKEN;
}

static enum row_outcome add_world(sqlite3_stmt *row, void *queue, struct fault *fault)
{
    (void)fault;
    trim_queue_add(queue, sqlite3_column_int64(row, 0));
    return ROW_TAKEN;
}

bool trim_find(sqlite3 *db, struct trim_queue *queue, bool is_start, bool *is_due,
               struct fault *fault)
{
    int64_t sweeps = 0;
    bool sound =
        sql_each(db,
                 "SELECT world FROM checkpoints WHERE name = x'' AND EXISTS (SELECT 1"
                 " FROM journal WHERE world = checkpoints.world AND batch < first_batch)",
                 SQL_NO_VALUES, add_world, queue, fault) &&
        (!is_start ||
         sql_each(db,
                  "SELECT id, last_generation FROM worlds WHERE last_generation > coalesce("
                  " (SELECT max(generation) FROM checkpoints WHERE world = worlds.id), 0)",
                  SQL_NO_VALUES, add_abandonment, queue, fault)) &&
        sql_integer(db, "SELECT count(*) FROM sweeps", &sweeps, fault);
    *is_due = queue->worlds.size > 0 || queue->abandoned.size > 0 || sweeps > 0;
    return sound;
}

static enum row_outcome add_batch(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)fault;
    struct trim *trim = context;
    trim->last_batch = sqlite3_column_int64(row, 0);
    trim->bytes += sqlite3_column_int64(row, 1) + ROW_OVERHEAD;
    return trim->bytes < JOURNAL_BYTES_A_COMMIT ? ROW_TAKEN : ROW_ENOUGH;
}

static bool trim_journals(sqlite3 *db, struct trim_queue *queue, struct fault *fault)
{
    struct trim trim = {0};
    queue->left = BUFFER_COUNT(&queue->worlds, int64_t);
    while (queue->left > 0 && trim.bytes < JOURNAL_BYTES_A_COMMIT) {
        int64_t world = BUFFER_ITEMS(&queue->worlds, int64_t)[queue->left - 1];
        trim.last_batch = -1;
        if (!sql_each(db,
                      "SELECT batch, length(body) FROM journal WHERE world = ?1 AND batch <"
                      " (SELECT first_batch FROM checkpoints WHERE world = ?1 AND name = x'')"
                      " AND NOT is_damaged(?1) ORDER BY batch",
                      SQL_VALUES({world}), add_batch, &trim, fault) ||
            !sql_do(db, "DELETE FROM journal WHERE world = ?1 AND batch <= ?2",
                    SQL_VALUES({world}, {trim.last_batch}), fault))
            return false;
        queue->left -= trim.bytes < JOURNAL_BYTES_A_COMMIT;
        trim.bytes += ROW_OVERHEAD;
    }
    return true;
}

void trim_committed(struct trim_queue *queue)
{
    queue->worlds.size = queue->left * sizeof(int64_t);
    queue->has_swept_abandoned = true;
}

static bool sweep_abandoned(sqlite3 *db, const struct trim_queue *queue, struct fault *fault)
{
    const struct abandonment *all = BUFFER_ITEMS(&queue->abandoned, const struct abandonment);
    for (size_t i = 0; i < BUFFER_COUNT(&queue->abandoned, struct abandonment); i++) {
        if (!sql_do(db, "INSERT OR REPLACE INTO sweeps SELECT id, x'' FROM worlds WHERE id = ?1",
                    SQL_VALUES({all[i].world}), fault))
            return false;
    }
    return true;
}

static int64_t last_abandoned(const struct trim_queue *queue, int64_t world)
{
    const struct abandonment *all = BUFFER_ITEMS(&queue->abandoned, const struct abandonment);
    for (size_t i = 0; i < BUFFER_COUNT(&queue->abandoned, struct abandonment); i++) {
        if (all[i].world == world)
            return all[i].last_generation;
    }
    return 0;
}

static enum row_outcome take_sweep(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)fault;
    struct trim *trim = context;
    trim->world = sqlite3_column_int64(row, 0);
    buffer_add(&trim->after, sql_bytes(row, 1));
    return ROW_ENOUGH;
}

static enum row_outcome take_id(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)fault;
    struct trim *trim = context;
    trim->last_id.size = 0;
    buffer_add(&trim->last_id, sql_bytes(row, 0));
    return ++trim->count < MINDS_A_COMMIT ? ROW_TAKEN : ROW_ENOUGH;
}

// A row that is newer than every checkpoint belongs to the living world, unless it is abandoned.
static bool sweep_minds(sqlite3 *db, struct trim *trim, int64_t abandoned, struct fault *fault)
{
    if (!sql_each(db, "SELECT id FROM minds WHERE world = ?1 AND id > ?2 ORDER BY id",
                  SQL_VALUES({trim->world}, {.bytes = buffer_text(&trim->after)}), take_id, trim,
                  fault))
        return false;
    struct sql_values values = SQL_VALUES({trim->world}, {.bytes = buffer_text(&trim->after)},
                                          {.bytes = buffer_text(&trim->last_id)}, {abandoned});
    return (trim->last_id.size == 0 ||
            sql_do(db,
                   "DELETE FROM minds WHERE world = ?1 AND id > ?2 AND id <= ?3"
                   " AND (generation <= ?4"
                   "  OR generation <= (SELECT max(generation) FROM checkpoints WHERE world = ?1))"
                   " AND NOT EXISTS (SELECT 1 FROM checkpoints AS keeper WHERE world = ?1"
                   "  AND keeper.generation >= minds.generation"
                   "  AND spans_have(spans, minds.generation) AND NOT EXISTS (SELECT 1"
                   "   FROM minds AS newer WHERE world = ?1 AND id = minds.id"
                   "   AND newer.generation > minds.generation"
                   "   AND spans_have(spans, newer.generation)))",
                   values, fault)) &&
           sql_do(db,
                  trim->count < MINDS_A_COMMIT ? "DELETE FROM sweeps WHERE world = ?1"
                                               : "UPDATE sweeps SET after = ?3 WHERE world = ?1",
                  values, fault);
}

bool trim_some(sqlite3 *db, struct trim_queue *queue, bool *more, struct fault *fault)
{
    bool sound = (queue->has_swept_abandoned || sweep_abandoned(db, queue, fault)) &&
                 trim_journals(db, queue, fault);
    *more = true;
    for (int64_t count = 0; sound && queue->left == 0 && *more && count < MINDS_A_COMMIT;) {
        struct trim trim = {.count = count};
        sound = sql_each(db, "SELECT world, after FROM sweeps WHERE NOT is_damaged(world)",
                         SQL_NO_VALUES, take_sweep, &trim, fault);
        *more = trim.world != 0;
        sound =
            sound && (!*more || sweep_minds(db, &trim, last_abandoned(queue, trim.world), fault));
        count = trim.count + 1;
        buffer_close(&trim.after);
        buffer_close(&trim.last_id);
    }
    return sound;
}
