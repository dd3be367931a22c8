#include "store/disk/audit.h"

#include "store/disk/checkpoint_row.h"
#include "store/disk/database.h"
#include "store/disk/fetch.h"
#include "store/disk/mind_row.h"
#include "store/disk/schema.h"
#include "store/disk/spans.h"
#include "store/engine/journal.h"
#include "store/engine/sweep.h"

// The loop encodes each of them again in one turn.
#define MOST_MINDS_FOUND 256

// A checkpoint or a save, and what has been seen of its minds.
struct inventory {
    struct buffer name;
    struct checkpoint checkpoint; // its `mind_sum` comes to 0 once they have all been seen
    bool has_entity;              // the one in hand
};

struct audit {
    sqlite3 *db;
    enum audit_depth depth;
    struct rules *rules; // its own, as those of the loop's worlds are not for this thread
    struct findings *findings;
    size_t minds_found;
    struct fault damage; // the first
    bool found_damage;

    // Of the world in hand.
    int64_t world;
    struct text world_name;
    bool would_start;
    struct buffer inventories;
    struct buffer last_id;
    int64_t next_batch;
};

void findings_open(struct findings *findings)
{
    *findings = (struct findings){0};
    STAILQ_INIT(&findings->minds);
}

void findings_close(struct findings *findings)
{
    changes_free(&findings->minds);
    buffer_close(&findings->worlds);
}

// `save` is empty for the latest checkpoint and its journal.
static void note_damage(struct audit *audit, struct text save, const char *what)
{
    audit->would_start &= save.size > 0;
    if (audit->found_damage)
        return;
    audit->found_damage = true;
    struct fault *damage = &audit->damage;
    if (save.size > 0)
        fault_set(damage, FAULT_DAMAGED, NULL, "the save \"%.*s\" cannot be read: %s",
                  TEXT_QUOTE(save), what);
    world_damaged(audit->world_name, save.size > 0 ? damage->message : what, damage);
}

// No checksum covers it.
static bool has_known_format(sqlite3_stmt *row)
{
    int64_t format = sqlite3_column_int64(row, sqlite3_column_count(row) - 1);
    return format >= 1 && format <= schema_migrations.count;
}

static enum row_outcome check_checkpoint(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    struct audit *audit = context;
    struct change *row = fetch_checkpoint_from(columns);
    struct inventory inventory = {.checkpoint.world = world_new(audit->rules, row->checksum)};
    buffer_add(&inventory.name, change_key(row));
    if (!checkpoint_load(&inventory.checkpoint, row, audit->world_name, fault) ||
        !has_known_format(columns))
        note_damage(audit, change_key(row), "the checkpoint fails its checks");
    world_free(inventory.checkpoint.world);
    inventory.checkpoint.world = NULL;
    if (row->key_size == 0)
        audit->next_batch = row->batch;
    BUFFER_PUSH(&audit->inventories, inventory);
    heap_free(NULL, row);
    return ROW_TAKEN;
}

static bool is_sound(const struct audit *audit, const struct stored_row *mind)
{
    if (mind->is_damaged || audit->depth == AUDIT_CHECKSUMS)
        return !mind->is_damaged;
    struct world *world = world_new(audit->rules, mind->checksum);
    bool sound = mind_row_open_alone(world, mind) != NULL;
    world_free(world);
    return sound;
}

static void report_mind(struct audit *audit, const struct stored_row *mind)
{
    if (audit->minds_found++ >= MOST_MINDS_FOUND)
        return;
    struct change *found = mind_row_blank(stored_row_id(mind), mind->generation);
    found->world = audit->world;
    found->day = mind->day;
    found->checksum = mind->checksum;
    STAILQ_INSERT_TAIL(&audit->findings->minds, found, in_order);
}

// An entity's rows come newest first. Each is read once, however many saves share it.
static enum row_outcome check_mind(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    struct audit *audit = context;
    struct stored_row *mind = mind_row_read(columns, true);
    struct text id = stored_row_id(mind);
    bool is_newest = !text_equal(id, buffer_text(&audit->last_id));
    bool sound = has_known_format(columns) && is_sound(audit, mind);
    bool missed = false;
    for (size_t i = 0; i < BUFFER_COUNT(&audit->inventories, struct inventory); i++) {
        struct inventory *each = &BUFFER_ITEMS(&audit->inventories, struct inventory)[i];
        each->has_entity &= !is_newest;
        if (each->has_entity || !spans_have(buffer_text(&each->checkpoint.spans), mind->generation))
            continue;
        each->has_entity = true;
        each->checkpoint.mind_sum ^= mind->checksum;
        missed |= !sound;
        if (sound)
            continue;
        fault_set(fault, FAULT_DAMAGED, NULL, "a mind fails its checks, that of \"%.*s\"",
                  TEXT_QUOTE(id));
        note_damage(audit, buffer_text(&each->name), fault->message);
    }
    if (missed)
        report_mind(audit, mind);
    audit->last_id.size = 0;
    buffer_add(&audit->last_id, id);
    heap_free(NULL, mind);
    return ROW_TAKEN;
}

static enum row_outcome check_batch(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)fault;
    struct audit *audit = context;
    if ((uint64_t)sqlite3_column_int64(row, 0) !=
            checksum_of(sql_bytes(row, 1), audit->world_name, 0, audit->next_batch++) ||
        sqlite3_column_int64(row, 2) > JOURNAL_MODEL_VERSION || !has_known_format(row))
        note_damage(audit, text_of(""), "a journal batch is missing or fails its checks");
    return ROW_TAKEN;
}

static void close_inventories(struct audit *audit)
{
    for (size_t i = 0; i < BUFFER_COUNT(&audit->inventories, struct inventory); i++) {
        struct inventory *each = &BUFFER_ITEMS(&audit->inventories, struct inventory)[i];
        if (each->checkpoint.mind_sum != 0)
            note_damage(audit, buffer_text(&each->name), "minds are missing from the checkpoint");
        buffer_close(&each->name);
        checkpoint_close(&each->checkpoint);
    }
    buffer_close(&audit->inventories);
    buffer_close(&audit->last_id);
}

static enum row_outcome check_world(sqlite3_stmt *row, void *context, struct fault *fault)
{
    struct audit *audit = context;
    audit->world = sqlite3_column_int64(row, 0);
    audit->world_name = sql_bytes(row, 1);
    audit->would_start = true;
    audit->next_batch = 0;
    bool was_read =
        sql_each(audit->db,
                 "SELECT " FETCH_CHECKPOINT_COLUMNS ", format FROM checkpoints WHERE world = ?1"
                 " ORDER BY name",
                 SQL_VALUES({audit->world}), check_checkpoint, audit, fault) &&
        sql_each(audit->db,
                 "SELECT " MIND_ROW_COLUMNS ", format FROM minds WHERE world = ?1"
                 " ORDER BY id DESC, generation DESC",
                 SQL_VALUES({audit->world}), check_mind, audit, fault) &&
        sql_each(
            audit->db,
            "SELECT checksum, body, model, format FROM journal WHERE world = ?1 AND batch >= ?2"
            " ORDER BY batch",
            SQL_VALUES({audit->world}, {audit->next_batch}), check_batch, audit, fault);
    close_inventories(audit);
    if (audit->next_batch != sqlite3_column_int64(row, 2))
        note_damage(audit, text_of(""), "the end of the journal is missing");
    if (was_read && !audit->would_start)
        BUFFER_PUSH(&audit->findings->worlds, audit->world);
    return was_read;
}

bool audit_database(sqlite3 *db, enum audit_depth depth, struct findings *findings,
                    struct fault *fault)
{
    struct audit audit = {db, depth, rules_default(), findings};
    // One transaction, so that commits meanwhile do not show.
    bool was_read = sql_run(db, "BEGIN", fault) && database_check(db, fault) &&
                    sql_each(db, "SELECT id, name, next_batch FROM worlds", SQL_NO_VALUES,
                             check_world, &audit, fault);
    sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL);
    rules_release(audit.rules);
    findings->file = !was_read && fault->kind == FAULT_DAMAGED;
    if (was_read && audit.found_damage)
        *fault = audit.damage;
    return was_read && !audit.found_damage;
}
