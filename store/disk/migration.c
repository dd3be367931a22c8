#include "store/disk/migration.h"

#include "store/disk/checkpoint_row.h"
#include "store/disk/mind_row.h"
#include "store/disk/name_list.h"
#include "store/disk/spans.h"
#include "store/disk/statements.h"
#include "store/engine/format_1.h"
#include "store/engine/journal.h"
#include "store/engine/jumps.h"
#include "store/engine/rows.h"
#include "store/engine/sweep.h"
#include "store/world/truth.h"

// A checkpoint or a save. Its world is NULL if its row is damaged.
struct old_checkpoint {
    struct checkpoint checkpoint;
    struct change *row;
    bool has_entity; // the one in hand
};

struct migration {
    struct statements statements;
    struct rules *rules;
    int64_t world;
    struct text world_name;
    struct buffer checkpoints;
    struct name_list names;
    struct keymap things; // see format_1_list_things
    struct buffer last_id, scratch;
};

static bool load_header(struct world *world, const struct change *row, struct text world_name)
{
    bool is_save = row->key_size > 0;
    struct codec codec = codec_reader(NULL, NULL, change_body(row));
    return row->checksum == checksum_of(change_body(row), is_save ? change_key(row) : world_name,
                                        row->generation, row->batch) &&
           row_load_header(world, codec_bytes(&codec, (struct text){0})) &&
           row_load_origins(world, codec_bytes(&codec, (struct text){0})) &&
           (is_save || row_load_senders(world, codec_bytes(&codec, (struct text){0}))) &&
           codec_finish(&codec);
}

static enum row_outcome take_checkpoint(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    (void)fault;
    struct migration *migration = context;
    struct change *row = change_new(CHANGE_SAVE, sql_bytes(columns, 0), sql_bytes(columns, 1));
    row->checksum = (uint64_t)sqlite3_column_int64(columns, 2);
    row->generation = sqlite3_column_int64(columns, 3);
    row->base = sqlite3_column_int64(columns, 4);
    row->batch = sqlite3_column_int64(columns, 5);
    struct old_checkpoint old = {{world_new(migration->rules, row->checksum),
                                  {0},
                                  row->generation,
                                  row->batch,
                                  (uint64_t)sqlite3_column_int64(columns, 6),
                                  (uint64_t)row->generation},
                                 row};
    spans_open(&old.checkpoint.spans, row->base);
    spans_end(&old.checkpoint.spans, row->generation);
    if (!load_header(old.checkpoint.world, row, migration->world_name))
        checkpoint_close(&old.checkpoint);
    BUFFER_PUSH(&migration->checkpoints, old);
    return ROW_TAKEN;
}

static bool write_names(struct migration *migration, struct fault *fault)
{
    struct change *names = name_list_take(&migration->names);
    name_list_close(&migration->names);
    if (!names)
        return true;
    names->world = migration->world;
    bool done = statements_write(&migration->statements, names, fault);
    heap_free(NULL, names);
    return done;
}

static void note_names(struct migration *migration, const struct terms *terms)
{
    for (term_id id = 1; id < terms->slot_count; id++) {
        const struct term *term = terms_get(terms, id);
        if (term && (term->kind == TERM_ID || term->kind == TERM_KEY))
            name_list_note(&migration->names, cold_name_hash(term->kind, term_text(term)), true);
    }
}

// Its truth passes through the checkpoint's world, to be counted.
static void add_to_summary(struct world *world, struct world *scratch, struct entity *entity,
                           const struct change *row)
{
    world->totals.listed += scratch->totals.listed;
    world->totals.episodes += scratch->totals.episodes;
    world->totals.facets += scratch->totals.facets;
    world->totals.sightings += scratch->totals.sightings;
    if (!world->has_time)
        jump_note_undated(world, entity);
    struct entity *twin = entity_new(world, terms_borrow(&world->terms, TERM_ID, change_key(row)));
    row_load_head(world, twin, change_head(row));
    truth_count(world, twin);
    entity_unload(world, twin);
    terms_return_loans(&world->terms);
}

// An entity's rows come newest first.
static void add_to_checkpoints(struct migration *migration, const struct change *old_row,
                               const struct change *row, struct world *scratch)
{
    bool is_newest = !text_equal(change_key(row), buffer_text(&migration->last_id));
    struct old_checkpoint *all = BUFFER_ITEMS(&migration->checkpoints, struct old_checkpoint);
    for (size_t i = 0; i < BUFFER_COUNT(&migration->checkpoints, struct old_checkpoint); i++) {
        struct checkpoint *checkpoint = &all[i].checkpoint;
        all[i].has_entity &= !is_newest;
        if (all[i].has_entity || !spans_have(buffer_text(&checkpoint->spans), row->generation))
            continue;
        all[i].has_entity = true;
        checkpoint->mind_sum ^= old_row->checksum ^ row->checksum;
        checkpoint->world->totals.entities++;
        if (scratch)
            add_to_summary(checkpoint->world, scratch, scratch->entities[0].entity, row);
    }
    migration->last_id.size = 0;
    buffer_add(&migration->last_id, change_key(row));
}

static enum row_outcome convert_mind(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    struct migration *migration = context;
    struct change *old = change_new(CHANGE_MIND, sql_bytes(columns, 0), sql_bytes(columns, 1));
    old->checksum = (uint64_t)sqlite3_column_int64(columns, 2);
    old->generation = sqlite3_column_int64(columns, 3);
    struct world *scratch = world_new(migration->rules, old->checksum);
    scratch->last_episode_id = EPISODE_MAX_ID;
    bool is_intact =
        old->checksum == checksum_of(change_body(old), change_key(old), old->generation, 0);
    struct entity *entity = is_intact ? row_load_entity(scratch, change_body(old)) : NULL;
    // Each checkpoint says which day its minds have reached, so the row need not.
    struct change *row =
        entity ? mind_row_put(scratch, entity, old->generation, 0, &migration->scratch) : old;
    row->world = migration->world;
    add_to_checkpoints(migration, old, row, entity ? scratch : NULL);
    note_names(migration, &scratch->terms);
    if (entity)
        format_1_list_things(scratch, entity, &migration->things);
    world_free(scratch);
    // Deleting as it goes lets the new rows take the old ones' room.
    bool done =
        sql_do(migration->statements.db, "DELETE FROM format_1_minds WHERE rowid = ?1",
               SQL_VALUES({sqlite3_column_int64(columns, 4)}), fault) &&
        statements_write(&migration->statements, row, fault) &&
        (migration->names.recent.is_named.size < NAME_LIST_FULL || write_names(migration, fault));
    if (row != old)
        heap_free(NULL, row);
    heap_free(NULL, old);
    return done;
}

// An entity is known by its rows, and only in the saves that have one, unless it is a thing too.
static enum row_outcome unname_entity(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    struct migration *migration = context;
    uint64_t hash = cold_name_hash(TERM_ID, sql_bytes(columns, 0));
    name_list_note(&migration->names, hash, keymap_find(&migration->things, hash) != KEYMAP_ABSENT);
    return migration->names.recent.is_named.size < NAME_LIST_FULL || write_names(migration, fault);
}

static bool write_checkpoints(struct migration *migration, bool sound, struct fault *fault)
{
    struct old_checkpoint *all = BUFFER_ITEMS(&migration->checkpoints, struct old_checkpoint);
    for (size_t i = 0; i < BUFFER_COUNT(&migration->checkpoints, struct old_checkpoint); i++) {
        struct change *row = all[i].row;
        if (all[i].checkpoint.world) {
            row = checkpoint_put(&all[i].checkpoint, change_key(row), migration->world_name);
            heap_free(NULL, all[i].row);
        }
        row->world = migration->world;
        sound = sound && statements_write(&migration->statements, row, fault);
        heap_free(NULL, row);
        checkpoint_close(&all[i].checkpoint);
    }
    buffer_close(&migration->checkpoints);
    return sound;
}

static enum row_outcome convert_world(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    struct migration *migration = context;
    sqlite3 *db = migration->statements.db;
    migration->world = sqlite3_column_int64(columns, 0);
    migration->world_name = sql_bytes(columns, 1);
    migration->last_id.size = 0;
    migration->things = keymap_of(0);
    struct sql_values world = SQL_VALUES({migration->world});
    bool sound = sql_each(db,
                          "SELECT name, body, checksum, generation, base, first_batch, mind_sum"
                          " FROM format_1_checkpoints WHERE world = ?1",
                          world, take_checkpoint, migration, fault) &&
                 sql_each(db,
                          "SELECT id, body, checksum, generation, rowid FROM format_1_minds"
                          " WHERE world = ?1 ORDER BY id DESC, generation DESC",
                          world, convert_mind, migration, fault) &&
                 sql_each(db, "SELECT DISTINCT id FROM minds WHERE world = ?1", world,
                          unname_entity, migration, fault) &&
                 write_names(migration, fault);
    keymap_close(&migration->things);
    return write_checkpoints(migration, sound, fault);
}

bool migration_to_format_2(sqlite3 *db, struct fault *fault)
{
    struct migration migration = {{db}, rules_default()};
    bool done = sql_each(db, "SELECT id, CAST(name AS BLOB) FROM worlds", SQL_NO_VALUES,
                         convert_world, &migration, fault);
    statements_close(&migration.statements);
    name_list_close(&migration.names);
    buffer_close(&migration.last_id);
    buffer_close(&migration.scratch);
    rules_release(migration.rules);
    return done && sql_run(db, "DROP TABLE format_1_minds; DROP TABLE format_1_checkpoints", fault);
}
