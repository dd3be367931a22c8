#include "store/disk/purge.h"

#include "store/disk/fetch.h"
#include "store/disk/name_list.h"
#include "store/disk/save_scrubber.h"
#include "store/disk/statements.h"

#define BYTES_A_STEP ((size_t)1 << 20)
#define ROW_OVERHEAD 128
// Scrubbing takes several times as long as copying.
#define SCRUBBING_FACTOR 4

// In order. The rows of the last two grow in number with every commit, so a step that has come to
// the end of both goes on to finish the draft.
enum stage {
    GATHERING,
    SPARING,
    COPYING_NAMES,
    COPYING_MINDS,
    COPYING_JOURNAL,
    STAGE_COUNT,
};

struct purge {
    sqlite3 *from;
    struct statements draft;
    sqlite3_stmt *insert;
    struct save_scrubber scrubber;
    enum stage stage;
    int64_t last_rows[STAGE_COUNT], last_hash;
    size_t budget;
    bool met_damage;
};

// The row's place is its last column.
static enum row_outcome spend(struct purge *purge, sqlite3_stmt *columns, size_t bytes)
{
    purge->last_rows[purge->stage] =
        sqlite3_column_int64(columns, sqlite3_column_count(columns) - 1);
    bytes += ROW_OVERHEAD;
    purge->budget -= bytes < purge->budget ? bytes : purge->budget;
    return purge->budget > 0 ? ROW_TAKEN : ROW_ENOUGH;
}

static enum row_outcome copy_row(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    struct purge *purge = context;
    size_t bytes = 0;
    for (int i = 0; i < sqlite3_bind_parameter_count(purge->insert); i++) {
        sqlite3_bind_value(purge->insert, i + 1, sqlite3_column_value(columns, i));
        bytes += sqlite3_column_type(columns, i) == SQLITE_BLOB ? sql_bytes(columns, i).size : 0;
    }
    if (!sql_step_each(purge->insert, SQL_NO_VALUES, NULL, NULL, fault))
        return ROW_FAILED;
    return spend(purge, columns, bytes);
}

static enum row_outcome copy_name(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    ((struct purge *)context)->last_hash = sqlite3_column_int64(columns, 0);
    return copy_row(columns, context, fault);
}

#define MINDS_AFTER "SELECT " MIND_ROW_COLUMNS ", world, format, rowid FROM minds WHERE rowid > ?1"
#define WORLD_COLUMN 7

static enum row_outcome take_mind(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    struct purge *purge = context;
    int64_t world = sqlite3_column_int64(columns, WORLD_COLUMN);
    struct stored_row *row = mind_row_read(columns, true);
    size_t bytes = row->head_size + row->mind_size;
    purge->met_damage |= row->is_damaged;
    bool is_concerned = save_scrubber_concerns(&purge->scrubber, world, row->generation);
    enum scrub_stage stage = purge->stage == GATHERING ? SCRUB_GATHER
                             : purge->stage == SPARING ? SCRUB_SPARE
                                                       : SCRUB_REWRITE;
    struct change *scrubbed = NULL;
    bool sound =
        !is_concerned || save_scrubber_show(&purge->scrubber, stage, world, row, &scrubbed, fault);
    heap_free(NULL, row);
    if (scrubbed) {
        scrubbed->world = world;
        sound = statements_write(&purge->draft, scrubbed, fault);
        heap_free(NULL, scrubbed);
    }
    if (!sound)
        return ROW_FAILED;
    if (!is_concerned && stage == SCRUB_REWRITE)
        return copy_row(columns, purge, fault);
    return spend(purge, columns, is_concerned ? SCRUBBING_FACTOR * bytes : bytes);
}

#define OF_SAVES                                                                                   \
    " AND +world IN (SELECT world FROM erasures JOIN checkpoints USING (world) WHERE name != x'')"

struct table {
    const char *select, *insert;
    row_reader *copy;
};

static const struct table stages[STAGE_COUNT] = {
    {MINDS_AFTER OF_SAVES " ORDER BY rowid", "", take_mind},
    {MINDS_AFTER OF_SAVES " ORDER BY rowid", "", take_mind},
    {"SELECT hash, world FROM names WHERE (world, hash) > (?1, ?2) ORDER BY world, hash",
     "INSERT OR IGNORE INTO names (hash, world) VALUES (?, ?)", copy_name},
    {MINDS_AFTER " ORDER BY rowid",
     "INSERT OR REPLACE INTO minds (" MIND_ROW_COLUMNS ", world, format)"
     " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
     take_mind},
    {"SELECT *, rowid FROM journal WHERE rowid > ?1 AND (batch >= coalesce((SELECT first_batch"
     " FROM checkpoints WHERE world = journal.world AND name = x''), 0) OR (is_damaged(world)"
     " AND world NOT IN (SELECT world FROM erasures))) ORDER BY rowid",
     "INSERT OR REPLACE INTO journal VALUES (?, ?, ?, ?, ?, ?)", copy_row},
};

static enum row_outcome copy_checkpoint(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    struct purge *purge = context;
    int64_t world = sqlite3_column_int64(columns, sqlite3_column_count(columns) - 2);
    if (sql_bytes(columns, 0).size == 0 ||
        !save_scrubber_concerns(&purge->scrubber, world, sqlite3_column_int64(columns, 3)))
        return copy_row(columns, purge, fault);
    struct change *save = fetch_checkpoint_from(columns);
    save->world = world;
    save = save_scrubber_finish(&purge->scrubber, save);
    bool done = statements_write(&purge->draft, save, fault);
    heap_free(NULL, save);
    return done;
}

// These are small, and any commit may change them. Every sweep starts again: the id at which one
// stood may be an erased one, and rows have been copied that later commits deleted.
static const struct table last_tables[] = {
    {"SELECT " FETCH_CHECKPOINT_COLUMNS ", world, format FROM checkpoints",
     "INSERT INTO checkpoints (" FETCH_CHECKPOINT_COLUMNS ", world, format)"
     " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
     copy_checkpoint},
    {"SELECT * FROM erasures WHERE rowid > ?1 ORDER BY rowid",
     "INSERT INTO erasures VALUES (?, ?, ?)", copy_row},
    {"SELECT id FROM worlds WHERE NOT is_damaged(id) OR id IN (SELECT world FROM sweeps)",
     "INSERT OR REPLACE INTO sweeps VALUES (?, x'')", copy_row},
    {"SELECT * FROM worlds", "INSERT INTO worlds VALUES (?, ?, ?, ?)", copy_row},
    {"SELECT * FROM ledger", "UPDATE ledger SET lineage = ?, commits = ?", copy_row},
};

static bool copy(struct purge *purge, const struct table *table, struct sql_values after,
                 struct fault *fault)
{
    sqlite3 *draft = purge->draft.db;
    bool sound = (sqlite3_prepare_v2(draft, table->insert, -1, &purge->insert, NULL) == SQLITE_OK ||
                  sql_fault(draft, fault)) &&
                 sql_each(purge->from, table->select, after, table->copy, purge, fault);
    sqlite3_finalize(purge->insert);
    return sound;
}

static bool copy_some(struct purge *purge, bool *copied, struct fault *fault)
{
    if (purge->stage > COPYING_MINDS)
        purge->stage = COPYING_MINDS;
    for (;; purge->stage++) {
        struct sql_values after = SQL_VALUES({purge->last_rows[purge->stage]}, {purge->last_hash});
        if (!copy(purge, &stages[purge->stage], after, fault))
            return false;
        if (purge->budget == 0)
            return true;
        if (purge->stage == COPYING_JOURNAL)
            break;
    }
    purge->budget = SIZE_MAX;
    for (size_t i = 0; i < COUNT_OF(last_tables); i++) {
        if (!copy(purge, &last_tables[i], SQL_VALUES({purge->scrubber.last_erasure}), fault))
            return false;
    }
    return *copied = true;
}

// Names have no order in time, so the draft is given each change of them too.
static bool follow_commit(struct purge *purge, const struct commit *commit, struct fault *fault)
{
    purge->budget = BYTES_A_STEP;
    const struct change *change;
    STAILQ_FOREACH (change, &commit->changes, in_order) {
        purge->budget += 2 * change_bytes(change); // to keep ahead of them
        if (change->kind == CHANGE_NAMES && !name_list_write(purge->draft.db, change, fault))
            return false;
    }
    return true;
}

bool purge_step(struct purge **purge, struct database *database, const struct commit *commit,
                bool *copied, struct fault *fault)
{
    if (!*purge) {
        *purge = heap_zeroed(NULL, sizeof **purge);
        (*purge)->from = database->db;
        if (!save_scrubber_open(&(*purge)->scrubber, database->db, fault) ||
            !database_draft(&database->folder, &(*purge)->draft.db, fault))
            return false;
    }
    // Each step syncs its own part, or the last would hold up the journal for all of them.
    sqlite3 *draft = (*purge)->draft.db;
    return sql_run(draft, "BEGIN", fault) && follow_commit(*purge, commit, fault) &&
           (!copied || copy_some(*purge, copied, fault)) && sql_run(draft, "COMMIT", fault);
}

bool purge_met_damage(const struct purge *purge)
{
    return purge->met_damage;
}

sqlite3 *purge_end(struct purge **purge)
{
    if (!*purge)
        return NULL;
    sqlite3 *draft = (*purge)->draft.db;
    statements_close(&(*purge)->draft);
    save_scrubber_close(&(*purge)->scrubber);
    heap_free(NULL, *purge);
    *purge = NULL;
    return draft;
}
