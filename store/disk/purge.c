#include "store/disk/purge.h"

#include "store/codec/snapshot.h"
#include "store/disk/commit.h"
#include "store/disk/rebuild.h"
#include "store/disk/schema.h"
#include "store/mind/scrubbing.h"

#define BYTES_A_STEP ((size_t)1 << 20)
#define ROW_OVERHEAD 128

struct purge {
    sqlite3 *from, *draft;
    sqlite3_stmt *insert;
    struct change_list erasures;
    struct rules *rules; // its own, as those of the loop's worlds are not for this thread
    unsigned table;
    int64_t last_row;
    size_t budget;
    bool met_damage;
};

static enum row_outcome spend(struct purge *purge, sqlite3_stmt *row, size_t bytes)
{
    purge->last_row = sqlite3_column_int64(row, sqlite3_column_count(row) - 1);
    bytes += ROW_OVERHEAD;
    purge->budget -= bytes < purge->budget ? bytes : purge->budget;
    return purge->budget > 0 ? ROW_TAKEN : ROW_ENOUGH;
}

static enum row_outcome copy_row(sqlite3_stmt *row, void *context, struct fault *fault)
{
    struct purge *purge = context;
    size_t bytes = 0;
    for (int i = 0; i < sqlite3_bind_parameter_count(purge->insert); i++) {
        sqlite3_bind_value(purge->insert, i + 1, sqlite3_column_value(row, i));
        bytes += sqlite3_column_type(row, i) == SQLITE_BLOB ? sql_bytes(row, i).size : 0;
    }
    if (!sql_step_each(purge->insert, SQL_NO_VALUES, NULL, NULL, fault))
        return ROW_FAILED;
    return spend(purge, row, bytes);
}

// A row of `minds`, by its columns.
struct mind {
    int64_t world, generation;
    struct text id, body;
    uint64_t checksum;
    bool damaged;
};

// Damage may have changed the id in a row, and left all else that it says of them.
static bool concerns(const struct change *erasure, const struct mind *mind)
{
    return erasure->world == mind->world && mind->generation <= erasure->generation &&
           (mind->damaged ||
            memmem(mind->body.data, mind->body.size, erasure->bytes, erasure->key_size));
}

// Leaves `scrubbed` empty if the row is the erased entity's own.
static bool scrub_row(const struct purge *purge, const struct mind *mind, struct buffer *scrubbed,
                      struct fault *fault)
{
    struct world *world = world_new(purge->rules, mind->checksum);
    struct entity *entity = rebuild_lone_mind(world, mind->body);
    bool kept = entity != NULL;
    const struct change *erasure;
    STAILQ_FOREACH (erasure, &purge->erasures, in_order) {
        if (!kept || !concerns(erasure, mind))
            continue;
        kept = !text_equal(change_key(erasure), mind->id);
        if (kept)
            scrub_entity(world, entity, change_key(erasure));
    }
    if (kept)
        snapshot_put_entity(world, entity, scrubbed);
    world_free(world);
    return entity ||
           fault_set(fault, FAULT_DAMAGED, NULL,
                     "a mind in a save fails its checks; `unsave` the saves that do not load");
}

static enum row_outcome read_next_generation(sqlite3_stmt *row, void *result, struct fault *fault)
{
    (void)fault;
    *(int64_t *)result = sqlite3_column_int64(row, 0);
    return ROW_ENOUGH;
}

static bool insert_mind(const struct purge *purge, const struct mind *mind, struct text body,
                        uint64_t checksum, struct fault *fault)
{
    return sql_step_each(purge->insert,
                         SQL_VALUES({mind->world}, {.bytes = mind->id}, {mind->generation},
                                    {schema_migrations.count}, {(int64_t)checksum},
                                    {.bytes = body}),
                         NULL, NULL, fault);
}

// Every save that has the row gets its new checksum in place of the old.
static bool mend_sums(const struct purge *purge, const struct mind *mind, uint64_t checksum,
                      struct fault *fault)
{
    int64_t next = INT64_MAX;
    return sql_each(purge->from,
                    "SELECT generation FROM minds WHERE world = ?1 AND id = ?2 AND generation > ?3"
                    " ORDER BY generation",
                    SQL_VALUES({mind->world}, {.bytes = mind->id}, {mind->generation}),
                    read_next_generation, &next, fault) &&
           sql_do(purge->draft,
                  "UPDATE checkpoints SET mind_sum = (mind_sum | ?4) & ~(mind_sum & ?4)"
                  " WHERE world = ?1 AND base <= ?2 AND generation >= ?2 AND generation < ?3",
                  SQL_VALUES({mind->world}, {mind->generation}, {next},
                             {(int64_t)(checksum ^ mind->checksum)}),
                  fault);
}

// A damaged row cannot be scrubbed, and was of no use. It is left without its body, which memory
// may yet supply, or is left out if it is the erased entity's own.
static bool blank_row(const struct purge *purge, const struct mind *mind, struct fault *fault)
{
    const struct change *erasure;
    STAILQ_FOREACH (erasure, &purge->erasures, in_order) {
        if (concerns(erasure, mind) && text_equal(change_key(erasure), mind->id))
            return mend_sums(purge, mind, 0, fault);
    }
    return insert_mind(purge, mind, text_of(""), mind->checksum, fault);
}

static enum row_outcome copy_mind(sqlite3_stmt *row, void *context, struct fault *fault)
{
    struct purge *purge = context;
    struct mind mind = {sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 2),
                        sql_bytes(row, 1), sql_bytes(row, 5),
                        (uint64_t)sqlite3_column_int64(row, 4)};
    mind.damaged = mind.checksum != checksum_of(mind.body, mind.id, mind.generation, 0);
    purge->met_damage |= mind.damaged;
    const struct change *erasure = STAILQ_FIRST(&purge->erasures);
    while (erasure && !concerns(erasure, &mind))
        erasure = STAILQ_NEXT(erasure, in_order);
    if (!erasure)
        return copy_row(row, purge, fault);
    if (mind.damaged)
        return blank_row(purge, &mind, fault) ? spend(purge, row, mind.body.size) : ROW_FAILED;

    struct buffer scrubbed = {0};
    bool sound = scrub_row(purge, &mind, &scrubbed, fault);
    struct text body = buffer_text(&scrubbed);
    uint64_t checksum = body.size > 0 ? checksum_of(body, mind.id, mind.generation, 0) : 0;
    sound = sound && mend_sums(purge, &mind, checksum, fault) &&
            (body.size == 0 || insert_mind(purge, &mind, body, checksum, fault));
    buffer_close(&scrubbed);
    // Scrubbing takes several times as long as copying.
    return sound ? spend(purge, row, 4 * mind.body.size) : ROW_FAILED;
}

#define IN_PIECES(table, condition)                                                                \
    "SELECT *, rowid FROM " table " WHERE rowid > ?1" condition " ORDER BY rowid"

// In order. Those from the journal on change with every commit, so they are copied in one step.
static const struct {
    const char *select, *insert;
    row_reader *copy;
} tables[] = {
    {IN_PIECES("checkpoints", ""), "INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
     copy_row},
    {IN_PIECES("minds", ""), "INSERT INTO minds VALUES (?, ?, ?, ?, ?, ?)", copy_mind},
    // A sweep starts again, as the id at which it stands may be an erased one.
    {IN_PIECES("sweeps", ""), "INSERT INTO sweeps VALUES (?, x'')", copy_row},
    {IN_PIECES("journal", " AND (batch >= coalesce((SELECT first_batch FROM checkpoints"
                          " WHERE world = journal.world AND name = x''), 0) OR (is_damaged(world)"
                          " AND world NOT IN (SELECT world FROM erasures)))"),
     "INSERT OR REPLACE INTO journal VALUES (?, ?, ?, ?, ?, ?)", copy_row},
    {IN_PIECES("worlds", ""), "INSERT INTO worlds VALUES (?, ?, ?)", copy_row},
    {IN_PIECES("ledger", ""), "UPDATE ledger SET lineage = ?, commits = ?", copy_row},
};

#define JOURNAL_TABLE 3

static enum row_outcome take_erasure(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)fault;
    struct change *erasure = change_new(CHANGE_ERASURE, sql_bytes(row, 1), text_of(""));
    erasure->world = sqlite3_column_int64(row, 0);
    erasure->generation = sqlite3_column_int64(row, 2);
    STAILQ_INSERT_TAIL(&((struct purge *)context)->erasures, erasure, in_order);
    return ROW_TAKEN;
}

static bool begin(struct purge *purge, struct database *database, struct fault *fault)
{
    purge->from = database->db;
    purge->rules = rules_default();
    STAILQ_INIT(&purge->erasures);
    return sql_each(purge->from, "SELECT world, id, generation FROM erasures ORDER BY rowid",
                    SQL_NO_VALUES, take_erasure, purge, fault) &&
           database_draft(&database->folder, &purge->draft, fault);
}

static bool copy_some(struct purge *purge, struct fault *fault)
{
    while (purge->table < COUNT_OF(tables) && purge->budget > 0) {
        if (purge->table > JOURNAL_TABLE)
            purge->budget = SIZE_MAX;
        bool sound =
            (sqlite3_prepare_v2(purge->draft, tables[purge->table].insert, -1, &purge->insert,
                                NULL) == SQLITE_OK ||
             sql_fault(purge->draft, fault)) &&
            sql_each(purge->from, tables[purge->table].select, SQL_VALUES({purge->last_row}),
                     tables[purge->table].copy, purge, fault);
        sqlite3_finalize(purge->insert);
        if (!sound)
            return false;
        if (purge->budget > 0) {
            purge->table++;
            purge->last_row = 0;
        }
    }
    return true;
}

bool purge_step(struct purge **purge, struct database *database, size_t extra_bytes, bool *copied,
                struct fault *fault)
{
    if (!*purge) {
        *purge = heap_zeroed(NULL, sizeof **purge);
        if (!begin(*purge, database, fault))
            return false;
    }
    (*purge)->budget = BYTES_A_STEP + extra_bytes;
    // Each step syncs its own part, or the last would hold up the journal for all of them.
    bool sound = sql_run((*purge)->draft, "BEGIN", fault) && copy_some(*purge, fault) &&
                 sql_run((*purge)->draft, "COMMIT", fault);
    *copied = (*purge)->table == COUNT_OF(tables);
    return sound;
}

bool purge_met_damage(const struct purge *purge)
{
    return purge->met_damage;
}

sqlite3 *purge_end(struct purge **purge)
{
    if (!*purge)
        return NULL;
    sqlite3 *draft = (*purge)->draft;
    changes_free(&(*purge)->erasures);
    rules_release((*purge)->rules);
    heap_free(NULL, *purge);
    *purge = NULL;
    return draft;
}
