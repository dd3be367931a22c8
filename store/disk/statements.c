#include "store/disk/statements.h"

#include "store/disk/name_list.h"
#include "store/engine/journal.h"

enum statement {
    NO_STATEMENT,
    PUT_WORLD,
    REPLACE_WORLD,
    RAISE_GENERATION,
    PUT_BATCH,
    PUT_MIND,
    PRUNE_MIND,
    PUT_CHECKPOINT,
    DELETE_CHECKPOINT,
    SWEEP,
    SWEEP_IF_NEW_BASE,
    PUT_ERASURE,
    FORGET_JOURNAL,
    FORGET_MINDS,
    FORGET_SWEEP,
    FORGET_WORLD,
    STATEMENT_COUNT,
};

_Static_assert(STATEMENT_COUNT <= STATEMENTS_MAX, "each statement needs a place");

// ?1 world, ?2 key, ?3 generation, ?4 batch, ?5 format, ?6 model, ?7 checksum, ?8 tail, ?9 base,
// ?10 the sum of the minds, ?11 head, ?12 its checksum, ?13 day
static const char *const texts[STATEMENT_COUNT] = {
    [PUT_WORLD] = ("INSERT INTO worlds VALUES (?1, ?2, ?4 + 1, 0)"
                   " ON CONFLICT (id) DO UPDATE SET next_batch = ?4 + 1"),
    [REPLACE_WORLD] = "INSERT OR REPLACE INTO worlds VALUES (?1, ?2, ?4, ?3)",
    [RAISE_GENERATION] =
        "UPDATE worlds SET last_generation = ?3 WHERE id = ?1 AND last_generation < ?3",
    [PUT_BATCH] = "INSERT OR REPLACE INTO journal VALUES (?1, ?4, ?5, ?6, ?7, ?8)",
    [PUT_MIND] = "INSERT OR REPLACE INTO minds VALUES (?1, ?2, ?3, ?13, ?5, ?7, ?12, ?11, ?8)",
    // The row that the latest checkpoint has stays, and so do those that a save may have.
    [PRUNE_MIND] = ("DELETE FROM minds WHERE world = ?1 AND id = ?2 AND generation < (SELECT "
                    "max(kept.generation)"
                    "  FROM checkpoints AS latest CROSS JOIN minds AS kept"
                    "  WHERE latest.world = ?1 AND name = x'' AND kept.world = ?1 AND id = ?2"
                    "  AND kept.generation BETWEEN base AND latest.generation)"
                    " AND generation > coalesce((SELECT generation FROM checkpoints"
                    "  WHERE world = ?1 AND name != x'' ORDER BY generation DESC LIMIT 1), 0)"),
    [PUT_CHECKPOINT] =
        "INSERT OR REPLACE INTO checkpoints VALUES (?1, ?2, ?3, ?9, ?4, ?10, ?5, ?7, ?11, ?8)",
    [DELETE_CHECKPOINT] = "DELETE FROM checkpoints WHERE world = ?1 AND name = ?2",
    [SWEEP] = "INSERT OR REPLACE INTO sweeps VALUES (?1, x'')",
    [SWEEP_IF_NEW_BASE] = ("INSERT OR REPLACE INTO sweeps SELECT ?1, x'' WHERE ?9 != coalesce("
                           " (SELECT base FROM checkpoints WHERE world = ?1 AND name = x''), 1)"),
    [PUT_ERASURE] = "INSERT INTO erasures VALUES (?1, ?2, ?3)",
    [FORGET_JOURNAL] = "DELETE FROM journal WHERE world = ?1",
    [FORGET_MINDS] = "DELETE FROM minds WHERE world = ?1",
    [FORGET_SWEEP] = "DELETE FROM sweeps WHERE world = ?1",
    [FORGET_WORLD] = "DELETE FROM worlds WHERE id = ?1",
};

#define MOST_STATEMENTS 5

// A mind is put before it is pruned, so that its rowid is higher than any that a purge has seen.
static const enum statement statements_of[][MOST_STATEMENTS] = {
    [CHANGE_BATCH] = {PUT_WORLD, PUT_BATCH},
    [CHANGE_MIND] = {RAISE_GENERATION, PUT_MIND, PRUNE_MIND},
    [CHANGE_CHECKPOINT] = {SWEEP_IF_NEW_BASE, PUT_CHECKPOINT},
    [CHANGE_FORGET] = {FORGET_JOURNAL, FORGET_MINDS, DELETE_CHECKPOINT, FORGET_SWEEP, FORGET_WORLD},
    [CHANGE_WORLD] = {REPLACE_WORLD},
    [CHANGE_SAVE] = {PUT_CHECKPOINT, SWEEP},
    [CHANGE_UNSAVE] = {DELETE_CHECKPOINT, SWEEP},
    [CHANGE_ERASURE] = {PUT_ERASURE},
    [CHANGE_FETCH] = {NO_STATEMENT},
};

bool statements_write(struct statements *statements, const struct change *change,
                      struct fault *fault)
{
    sqlite3 *db = statements->db;
    if (change->kind == CHANGE_NAMES)
        return name_list_write(db, change, fault);
    struct sql_values values = SQL_VALUES(
        {change->world}, {.bytes = change_key(change)}, {change->generation}, {change->batch},
        {CODEC_FORMAT}, {JOURNAL_MODEL_VERSION}, {(int64_t)change->checksum},
        {.bytes = change_tail(change)}, {change->base}, {(int64_t)change->mind_sum},
        {.bytes = change_head(change)}, {(int64_t)change->head_checksum}, {change->day});
    for (size_t i = 0; i < MOST_STATEMENTS && statements_of[change->kind][i]; i++) {
        enum statement which = statements_of[change->kind][i];
        sqlite3_stmt **statement = &statements->prepared[which];
        if (!*statement && sqlite3_prepare_v2(db, texts[which], -1, statement, NULL) != SQLITE_OK)
            return sql_fault(db, fault);
        if (!sql_step_each(*statement, values, NULL, NULL, fault))
            return false;
    }
    return true;
}

void statements_close(struct statements *statements)
{
    for (size_t i = 0; i < STATEMENT_COUNT; i++) {
        sqlite3_finalize(statements->prepared[i]);
        statements->prepared[i] = NULL;
    }
}
