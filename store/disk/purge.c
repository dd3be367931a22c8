#include "store/disk/purge.h"

#include "store/disk/commit.h"
#include "store/disk/rebuild.h"
#include "store/disk/schema.h"
#include "store/engine/identifiers_codec.h"
#include "store/engine/rows.h"
#include "store/engine/sweep.h"
#include "store/mind/mind.h"

#define BYTES_A_STEP ((size_t)1 << 20)
#define ROW_OVERHEAD 128

struct erasure {
    int64_t world, generation;
    struct identifiers *identifiers;
};

struct purge {
    sqlite3 *from, *draft;
    sqlite3_stmt *insert;
    struct erasure *erasures; // in the order in which they were made
    uint32_t erasure_count, erasure_capacity;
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
struct mind_row {
    int64_t world, generation;
    struct text id, body;
    uint64_t checksum;
    int64_t next_generation; // of the entity's next row
    bool is_saved, damaged;
};

static bool concerns(const struct erasure *erasure, const struct mind_row *mind)
{
    return erasure->world == mind->world && mind->generation <= erasure->generation;
}

static bool is_concerned(const struct purge *purge, const struct mind_row *mind)
{
    for (uint32_t i = 0; i < purge->erasure_count; i++) {
        if (concerns(&purge->erasures[i], mind))
            return true;
    }
    return false;
}

static struct mind_row mind_of(sqlite3_stmt *row)
{
    struct mind_row mind = {sqlite3_column_int64(row, 0),
                            sqlite3_column_int64(row, 2),
                            sql_bytes(row, 1),
                            sql_bytes(row, 5),
                            (uint64_t)sqlite3_column_int64(row, 4),
                            INT64_MAX};
    mind.damaged = mind.checksum != checksum_of(mind.body, mind.id, mind.generation, 0);
    return mind;
}

static enum row_outcome read_integer(sqlite3_stmt *row, void *result, struct fault *fault)
{
    (void)fault;
    *(int64_t *)result = sqlite3_column_int64(row, 0);
    return ROW_ENOUGH;
}

#define HAS_THE_ROW "world = ?1 AND base <= ?2 AND generation >= ?2 AND generation < ?3"

static bool find_in_saves(const struct purge *purge, struct mind_row *mind, struct fault *fault)
{
    int64_t found = 0;
    bool sound =
        sql_each(purge->from,
                 "SELECT generation FROM minds WHERE world = ?1 AND id = ?2 AND generation > ?3"
                 " ORDER BY generation",
                 SQL_VALUES({mind->world}, {.bytes = mind->id}, {mind->generation}), read_integer,
                 &mind->next_generation, fault) &&
        sql_each(purge->from, "SELECT 1 FROM checkpoints WHERE " HAS_THE_ROW,
                 SQL_VALUES({mind->world}, {mind->generation}, {mind->next_generation}),
                 read_integer, &found, fault);
    mind->is_saved = found;
    return sound;
}

typedef void erasure_step(struct identifiers *erased, struct world *world, struct entity *entity);

// Takes the row's entity through a step of each erasure, up to its own. Unless it has one, it is
// then put in `out`, which may be NULL.
static bool take_through(const struct purge *purge, const struct mind_row *mind, erasure_step *step,
                         struct buffer *out, struct fault *fault)
{
    struct world *world = world_new(purge->rules, mind->checksum);
    struct entity *entity = rebuild_lone_mind(world, mind->body);
    bool kept = entity != NULL;
    for (uint32_t i = 0; kept && i < purge->erasure_count; i++) {
        struct identifiers *erased = purge->erasures[i].identifiers;
        if (!concerns(&purge->erasures[i], mind))
            continue;
        step(erased, world, entity);
        kept = !text_equal(buffer_text(&erased->id), mind->id);
    }
    if (kept && out)
        row_put_entity(world, entity, out);
    world_free(world);
    return entity ||
           fault_set(fault, FAULT_DAMAGED, NULL,
                     "a mind in a save fails its checks; `unsave` the saves that do not load");
}

static void gather(struct identifiers *erased, struct world *world, struct entity *entity)
{
    identifiers_gather(erased, world, entity);
}

static void spare(struct identifiers *erased, struct world *world, struct entity *entity)
{
    identifiers_spare(erased, world, entity);
}

static void scrub(struct identifiers *erased, struct world *world, struct entity *entity)
{
    if (entity != world_find(world, buffer_text(&erased->id)))
        mind_erase(world, entity, erased);
}

// A save may know names and values of theirs, and namesakes, that the living world does not.
static enum row_outcome survey_mind(struct purge *purge, sqlite3_stmt *row, erasure_step *step,
                                    struct fault *fault)
{
    struct mind_row mind = mind_of(row);
    if (!mind.damaged && is_concerned(purge, &mind) && !find_in_saves(purge, &mind, fault))
        return ROW_FAILED;
    if (mind.is_saved && !take_through(purge, &mind, step, NULL, fault))
        return ROW_FAILED;
    return spend(purge, row, (mind.is_saved ? 2 : 1) * mind.body.size);
}

static enum row_outcome gather_from_mind(sqlite3_stmt *row, void *purge, struct fault *fault)
{
    return survey_mind(purge, row, gather, fault);
}

static enum row_outcome spare_from_mind(sqlite3_stmt *row, void *purge, struct fault *fault)
{
    return survey_mind(purge, row, spare, fault);
}

static bool insert_mind(const struct purge *purge, const struct mind_row *mind, struct text body,
                        uint64_t checksum, struct fault *fault)
{
    return sql_step_each(purge->insert,
                         SQL_VALUES({mind->world}, {.bytes = mind->id}, {mind->generation},
                                    {schema_migrations.count}, {(int64_t)checksum},
                                    {.bytes = body}),
                         NULL, NULL, fault);
}

// Every save that has the row gets its new checksum in place of the old.
static bool mend_sums(const struct purge *purge, const struct mind_row *mind, uint64_t checksum,
                      struct fault *fault)
{
    return sql_do(
        purge->draft,
        "UPDATE checkpoints SET mind_sum = (mind_sum | ?4) & ~(mind_sum & ?4) WHERE " HAS_THE_ROW,
        SQL_VALUES({mind->world}, {mind->generation}, {mind->next_generation},
                   {(int64_t)(checksum ^ mind->checksum)}),
        fault);
}

// A damaged row cannot be scrubbed, and was of no use. It is left without its body, which memory
// may yet supply, or is left out if it is the erased entity's own.
static bool blank_row(const struct purge *purge, const struct mind_row *mind, struct fault *fault)
{
    for (uint32_t i = 0; i < purge->erasure_count; i++) {
        const struct erasure *erasure = &purge->erasures[i];
        if (concerns(erasure, mind) && text_equal(buffer_text(&erasure->identifiers->id), mind->id))
            return mend_sums(purge, mind, 0, fault);
    }
    return insert_mind(purge, mind, text_of(""), mind->checksum, fault);
}

static enum row_outcome copy_mind(sqlite3_stmt *row, void *context, struct fault *fault)
{
    struct purge *purge = context;
    struct mind_row mind = mind_of(row);
    purge->met_damage |= mind.damaged;
    if (!is_concerned(purge, &mind))
        return copy_row(row, purge, fault);
    if (!find_in_saves(purge, &mind, fault))
        return ROW_FAILED;
    if (!mind.is_saved) // nothing will read it again
        return spend(purge, row, mind.body.size);
    if (mind.damaged)
        return blank_row(purge, &mind, fault) ? spend(purge, row, mind.body.size) : ROW_FAILED;

    struct buffer scrubbed = {0};
    bool sound = take_through(purge, &mind, scrub, &scrubbed, fault);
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

#define OF_SAVES                                                                                   \
    " AND +world IN (SELECT world FROM erasures JOIN checkpoints USING (world) WHERE name != x'')"

// In order. The first two only read. Those from the journal on change with every commit, so they
// are copied in one step.
static const struct {
    const char *select, *insert;
    row_reader *copy;
} tables[] = {
    {IN_PIECES("minds", OF_SAVES), "", gather_from_mind},
    {IN_PIECES("minds", OF_SAVES), "", spare_from_mind},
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

#define JOURNAL_TABLE 5

static enum row_outcome take_erasure(sqlite3_stmt *row, void *context, struct fault *fault)
{
    struct purge *purge = context;
    struct erasure erasure = {sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 2),
                              identifiers_load(sql_bytes(row, 1))};
    (void)fault;
    HEAP_RESERVE(NULL, purge->erasures, purge->erasure_capacity, purge->erasure_count + 1);
    purge->erasures[purge->erasure_count++] = erasure;
    return ROW_TAKEN;
}

static bool begin(struct purge *purge, struct database *database, struct fault *fault)
{
    purge->from = database->db;
    purge->rules = rules_default();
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
    for (uint32_t i = 0; i < (*purge)->erasure_count; i++)
        identifiers_free((*purge)->erasures[i].identifiers);
    heap_free(NULL, (*purge)->erasures);
    rules_release((*purge)->rules);
    heap_free(NULL, *purge);
    *purge = NULL;
    return draft;
}
