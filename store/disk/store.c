#include "store/disk/store.h"

#include "store/disk/full_disk.h"
#include "store/disk/recover.h"
#include "store/disk/restore.h"
#include "store/engine/journal.h"
#include "store/engine/sweep.h"
#include "store/engine/write.h"

// A start checks this much of its worlds' minds, however many worlds there are.
#define CHECKED_BYTES_A_START (2 * FETCH_CHECKED_BYTES)

static size_t bytes_with_its_file(const struct rules *rules)
{
    return rules->shared.bytes + rules->file->shared.bytes;
}

// Worlds share them, so none is charged. Every daemon has the defaults and its file.
static void measure_rules(struct store *store)
{
    size_t bytes = shared_total_bytes() - bytes_with_its_file(store->default_rules);
    if (store->file_rules != store->default_rules)
        bytes -= bytes_with_its_file(store->file_rules);
    store->world_bytes += bytes - store->rule_bytes;
    store->rule_bytes = bytes;
}

void store_measure_world(struct store *store, struct stored_world *stored)
{
    measure_rules(store);
    const struct world *world = stored->world;
    store->world_bytes += world->heap.bytes - stored->measured_bytes;
    store->dropped_bytes -= stored->is_dropped ? stored->measured_bytes : 0;
    stored->measured_bytes = world->heap.bytes;
    store->existing_count += (uint32_t)(world->exists - stored->is_counted);
    stored->is_counted = world->exists;
    bool is_dropped = !world->exists && world->timeline > 0;
    if (stored->is_dropped && !is_dropped)
        TAILQ_REMOVE(&store->dropped, stored, among_dropped);
    else if (is_dropped && !stored->is_dropped)
        TAILQ_INSERT_TAIL(&store->dropped, stored, among_dropped);
    stored->is_dropped = is_dropped;
    store->dropped_bytes += is_dropped ? stored->measured_bytes : 0;
}

static struct stored_world *add_at_row(struct store *store, struct text name, int64_t row)
{
    struct stored_world *stored =
        stored_world_new(name, row, world_new(store->default_rules, store->hash_seed),
                         &store->outbox, &store->cache);
    stored->name_hash = store_hash_name(store, name);
    stored->round_begun = stored->round_done = store->checkpoint_round;
    store->last_row = max_i64(store->last_row, row);
    world_table_add(&store->worlds, stored);
    store_wake(store, stored);
    return stored;
}

struct stored_world *store_add(struct store *store, struct text name)
{
    struct stored_world *stored = add_at_row(store, name, store->last_row + 1);
    store_adopt_file_rules(store, stored, &(struct fault){0});
    return stored;
}

void store_apply_own(struct store *store, struct stored_world *stored, struct write *write)
{
    struct world *world = stored->world;
    size_t journalled = journal_size(&world->journal);
    journal_record(world, write);
    write_apply(world, write);
    store_note_write(store, stored, journal_size(&world->journal) - journalled);
    store_wake(store, stored);
}

bool store_adopt_file_rules(struct store *store, struct stored_world *stored, struct fault *fault)
{
    struct world *world = stored->world;
    stored->file_state = FILE_TAKEN;
    if (stored->damage)
        return true;
    bool whole;
    struct write write = {.kind = WRITE_FILE_RULES, .t = world->clock};
    write.rules = rules_with_file(world->rules, store->file_rules, world->has_time, &whole, fault);
    if (!write.rules)
        stored->file_state = FILE_UNFIT;
    else if (write.rules != world->rules)
        store_apply_own(store, stored, &write);
    rules_release(write.rules);
    return whole;
}

static void remove_world(struct store *store, struct stored_world *stored)
{
    world_table_remove(&store->worlds, stored);
    if (stored->is_busy)
        TAILQ_REMOVE(&store->busy, stored, among_busy);
    if (stored->is_dropped)
        TAILQ_REMOVE(&store->dropped, stored, among_dropped);
    store->existing_count -= stored->is_counted;
    store->world_bytes -= stored->measured_bytes;
    store->dropped_bytes -= stored->is_dropped ? stored->measured_bytes : 0;
    restore_cancel(stored);
    stored_world_free(stored);
}

void store_discard_if_unused(struct store *store, struct stored_world *stored)
{
    if (!stored->world->exists && stored->world->senders.count == 0)
        remove_world(store, stored);
}

void store_renew_dropped(struct store *store, struct stored_world *stored)
{
    TAILQ_REMOVE(&store->dropped, stored, among_dropped);
    TAILQ_INSERT_TAIL(&store->dropped, stored, among_dropped);
}

bool store_forget_dropped(struct store *store)
{
    struct stored_world *oldest = TAILQ_FIRST(&store->dropped);
    if (!oldest || !TAILQ_NEXT(oldest, among_dropped) || !world_is_settled(oldest->world) ||
        !STAILQ_EMPTY(&oldest->checkpoint_extras) || oldest->rows_committed < oldest->rows_posted ||
        oldest->erasures_purged < oldest->erasures_made || store->purge_due)
        return false;
    struct change *change = change_new(CHANGE_FORGET, text_of(""), text_of(""));
    stored_world_post(oldest, change);
    store_note_write(store, oldest, change_bytes(change));
    cache_detach(oldest);
    outbox_discard(&store->outbox, oldest->world);
    oldest->world = NULL;
    remove_world(store, oldest);
    return true;
}

uint64_t store_identity(const struct store *store, const struct stored_world *stored)
{
    int64_t parts[] = {store->database.ledger.lineage, stored->row, stored->world->timeline};
    return checksum_of((struct text){(const char *)parts, sizeof parts}, stored->name, 0, 0);
}

static enum row_outcome add_stored(sqlite3_stmt *row, void *store, struct fault *fault)
{
    (void)fault;
    struct stored_world *stored =
        add_at_row(store, sql_bytes(row, 1), sqlite3_column_int64(row, 0));
    stored->next_batch = sqlite3_column_int64(row, 2);
    stored->generation = sqlite3_column_int64(row, 3);
    return ROW_TAKEN;
}

static struct stored_world *replace_with_stand_in(struct store *store, struct stored_world *stored,
                                                  int64_t next_batch)
{
    int64_t row = stored->row;
    struct buffer name = {0};
    buffer_add(&name, stored->name);
    outbox_withdraw(&store->outbox, row);
    full_disk_forget_ops(&store->outbox, row, INT64_MAX);
    remove_world(store, stored);
    stored = add_at_row(store, buffer_text(&name), row);
    stored->next_batch = next_batch;
    buffer_close(&name);
    return stored;
}

static bool recover_all(struct store *store, struct fault *fault)
{
    size_t checked_bytes = CHECKED_BYTES_A_START;
    for (uint32_t i = 0; i < store->worlds.count; i++) {
        struct stored_world *stored = store->worlds.by_row[i].stored;
        int64_t next_batch = stored->next_batch;
        size_t allowed = checked_bytes < FETCH_CHECKED_BYTES ? checked_bytes : FETCH_CHECKED_BYTES;
        checked_bytes -= allowed;
        if (!recover_world(store, stored, &allowed, fault)) {
            if (fault->kind != FAULT_DAMAGED)
                return false;
            stored = replace_with_stand_in(store, stored, next_batch);
            database_set_damaged(&store->database, stored->row, true);
            if (!recover_damaged_world(store, stored, fault, fault))
                return false;
        }
        checked_bytes += allowed;
        store_measure_world(store, stored);
        store_wake(store, stored);
        store->purge_due |= stored->erasures_on_disk > 0;
    }
    return true;
}

struct store *store_open(const char *folder, struct store_limits limits, uint64_t hash_seed,
                         struct fault *fault)
{
    struct store *store = heap_zeroed(NULL, sizeof *store);
    store->default_rules = rules_default();
    store->file_rules = rules_retain(store->default_rules);
    store->checkpoint_bytes = limits.checkpoint_bytes;
    store->hash_seed = hash_seed;
    TAILQ_INIT(&store->busy);
    TAILQ_INIT(&store->dropped);
    STAILQ_INIT(&store->outbox.batches);
    STAILQ_INIT(&store->outbox.checkpoints);
    STAILQ_INIT(&store->outbox.save_ops);
    STAILQ_INIT(&store->commit.changes);

    struct database *database = &store->database;
    struct cache *cache = &store->cache;
    *cache =
        (struct cache){reader_new(database), reader_new(database), .max_bytes = limits.cache_bytes};
    store->writer =
        writer_new(database, (struct reader *[]){cache->off_the_loop, cache->on_the_loop});
    store->is_recovering = true;
    bool trim_due = false;
    if (!database_open(database, folder, fault) ||
        !((sql_each(database->db,
                    "SELECT id, name, next_batch, last_generation FROM worlds ORDER BY id",
                    SQL_NO_VALUES, add_stored, store, fault) &&
           writer_find_trimming(store->writer, &trim_due, fault) && recover_all(store, fault)) ||
          database_advise(database, fault)) ||
        !(database->writable || database_accept(database, fault))) {
        store_close(store);
        return NULL;
    }
    store->is_recovering = cache->ignores_backlog = false;
    store->eviction = (struct eviction){0}; // the worlds have grown since it last went round
    store->trim_due = trim_due || store->commits_done > 0;
    cache->counts = (struct cold_counts){0};
    reserve_renew(database);
    if (!store->has_commit)
        full_disk_update(store);
    return store;
}

void store_close(struct store *store)
{
    while (store->worlds.count > 0)
        remove_world(store, store->worlds.by_row[store->worlds.count - 1].stored);
    world_table_close(&store->worlds);
    struct outbox *outbox = &store->outbox;
    for (size_t i = 0; i < BUFFER_COUNT(&outbox->discarded, void *); i++)
        world_free(BUFFER_ITEMS(&outbox->discarded, void *)[i]);
    changes_free(&outbox->batches);
    changes_free(&outbox->checkpoints);
    changes_free(&outbox->save_ops);
    changes_free(&store->commit.changes);
    heap_free(NULL, store->commit.fetched.row);
    buffer_close(&outbox->scratch);
    buffer_close(&outbox->discarded);
    reading_list_close(&store->cache.list);
    reader_free(store->cache.on_the_loop);
    reader_free(store->cache.off_the_loop);
    writer_free(store->writer);
    database_close(&store->database);
    rules_release(store->default_rules);
    rules_release(store->file_rules);
    heap_free(NULL, store);
}
