#include "store/disk/audit.h"

#include "store/disk/database.h"
#include "store/disk/fetch.h"
#include "store/disk/rebuild.h"
#include "store/disk/schema.h"
#include "store/engine/journal.h"
#include "store/engine/sweep.h"

// The loop encodes each of them again in one turn.
#define MOST_MINDS_FOUND 256

// A checkpoint or a save, and what has been seen of its minds.
struct tally {
    struct buffer name;
    struct rebuild rebuild;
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
    struct buffer tallies;
    struct buffer last_id;
    int64_t last_generation, next_batch;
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

static void fail_tally(struct audit *audit, struct tally *tally, const char *what)
{
    note_damage(audit, buffer_text(&tally->name), what);
}

// No checksum covers it.
static bool has_known_format(sqlite3_stmt *row)
{
    int64_t format = sqlite3_column_int64(row, sqlite3_column_count(row) - 1);
    return format >= 1 && format <= schema_migrations.count;
}

static enum row_outcome check_checkpoint(sqlite3_stmt *row, void *context, struct fault *fault)
{
    struct audit *audit = context;
    struct change_list rows = STAILQ_HEAD_INITIALIZER(rows);
    struct change *header = fetch_checkpoint(row);
    STAILQ_INSERT_TAIL(&rows, header, in_order);
    struct tally tally = {
        .rebuild = {world_new(audit->rules, header->checksum), audit->world_name}};
    buffer_add(&tally.name, change_key(header));
    if (!rebuild_take(&tally.rebuild, &rows, fault) || !has_known_format(row))
        fail_tally(audit, &tally, "the checkpoint fails its checks");
    world_free(tally.rebuild.world);
    if (tally.name.size == 0)
        audit->next_batch = tally.rebuild.first_batch;
    BUFFER_PUSH(&audit->tallies, tally);
    return ROW_TAKEN;
}

static bool is_sound(const struct audit *audit, const struct change *mind)
{
    if (mind->checksum != checksum_of(change_body(mind), change_key(mind), mind->generation, 0))
        return false;
    if (audit->depth == AUDIT_CHECKSUMS)
        return true;
    struct world *world = world_new(audit->rules, mind->checksum);
    bool sound = rebuild_lone_mind(world, change_body(mind)) != NULL;
    world_free(world);
    return sound;
}

static void report_mind(struct audit *audit, const struct change *mind)
{
    if (audit->minds_found++ >= MOST_MINDS_FOUND)
        return;
    struct change *found = change_new(CHANGE_MIND, change_key(mind), text_of(""));
    found->world = audit->world;
    found->generation = mind->generation;
    found->checksum = mind->checksum;
    STAILQ_INSERT_TAIL(&audit->findings->minds, found, in_order);
}

// An entity's rows come newest first. Each is read once, however many saves share it.
static enum row_outcome check_mind(sqlite3_stmt *row, void *context, struct fault *fault)
{
    (void)fault;
    struct audit *audit = context;
    struct change *mind = fetch_mind(row);
    bool is_newest = !text_equal(change_key(mind), buffer_text(&audit->last_id));
    bool sound = has_known_format(row) && is_sound(audit, mind);
    bool missed = false;
    for (size_t i = 0; i < BUFFER_COUNT(&audit->tallies, struct tally); i++) {
        struct tally *tally = &BUFFER_ITEMS(&audit->tallies, struct tally)[i];
        struct rebuild *rebuild = &tally->rebuild;
        if (mind->generation < rebuild->base || mind->generation > rebuild->generation ||
            (!is_newest && audit->last_generation <= rebuild->generation))
            continue;
        rebuild->mind_sum ^= mind->checksum;
        missed |= !sound;
        if (!sound)
            fail_tally(audit, tally, "a mind fails its checks");
    }
    if (missed)
        report_mind(audit, mind);
    audit->last_id.size = 0;
    buffer_add(&audit->last_id, change_key(mind));
    audit->last_generation = mind->generation;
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

static void close_tallies(struct audit *audit)
{
    for (size_t i = 0; i < BUFFER_COUNT(&audit->tallies, struct tally); i++) {
        struct tally *tally = &BUFFER_ITEMS(&audit->tallies, struct tally)[i];
        if (tally->rebuild.mind_sum != tally->rebuild.expected_mind_sum)
            fail_tally(audit, tally, "minds are missing from the checkpoint");
        buffer_close(&tally->name);
    }
    buffer_close(&audit->tallies);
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
                 "SELECT " FETCH_MIND_COLUMNS ", format FROM minds WHERE world = ?1"
                 " ORDER BY id DESC, generation DESC",
                 SQL_VALUES({audit->world}), check_mind, audit, fault) &&
        sql_each(
            audit->db,
            "SELECT checksum, body, model, format FROM journal WHERE world = ?1 AND batch >= ?2"
            " ORDER BY batch",
            SQL_VALUES({audit->world}, {audit->next_batch}), check_batch, audit, fault);
    close_tallies(audit);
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
