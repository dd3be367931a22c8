#include "store/disk/store.h"

#include "store/disk/full_disk.h"
#include "store/disk/recover.h"
#include "store/disk/restore.h"
#include "store/engine/journal.h"
#include "store/engine/sweep.h"
#include "store/engine/write.h"

#define STEPS_A_TURN 64
#define STEPS_A_SORTING 8

// Where the name is, or would go.
static uint32_t place_of(const struct store *store, struct text name, bool *found)
{
    uint32_t low = 0;
    for (uint32_t high = store->world_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = text_compare(store->worlds[middle].stored->name, name);
        if (order == 0) {
            *found = true;
            return middle;
        }
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *found = false;
    return low;
}

struct stored_world *store_find(const struct store *store, struct text name)
{
    bool found;
    uint32_t place = place_of(store, name, &found);
    return found ? store->worlds[place].stored : NULL;
}

struct stored_world *store_world_at(const struct store *store, int64_t row)
{
    for (uint32_t i = 0; i < store->world_count; i++) {
        if (store->worlds[i].stored->row == row)
            return store->worlds[i].stored;
    }
    return NULL;
}

size_t store_count_worlds(const struct store *store, bool existing)
{
    size_t count = 0;
    for (uint32_t i = 0; i < store->world_count; i++)
        count += store->worlds[i].stored->world->exists == existing;
    return count;
}

static struct stored_world *add_at_row(struct store *store, struct text name, int64_t row)
{
    bool found;
    uint32_t place = place_of(store, name, &found);
    HEAP_RESERVE(NULL, store->worlds, store->world_capacity, store->world_count + 1);
    array_open_gap(store->worlds, &store->world_count, place, sizeof *store->worlds);
    struct stored_world *stored = stored_world_new(
        name, row, world_new(store->default_rules, store->hash_seed), &store->outbox);
    stored->name_hash = store_hash_name(store, name);
    stored->round_begun = stored->round_done = store->checkpoint_round;
    store->last_row = max_i64(store->last_row, row);
    return store->worlds[place].stored = stored;
}

struct stored_world *store_add(struct store *store, struct text name)
{
    struct stored_world *stored = add_at_row(store, name, store->last_row + 1);
    store_adopt_file_rules(store, stored, &(struct fault){0});
    return stored;
}

bool store_adopt_file_rules(struct store *store, struct stored_world *stored, struct fault *fault)
{
    struct world *world = stored->world;
    if (stored->damage)
        return true;
    bool whole;
    struct write write = {.kind = WRITE_FILE_RULES, .t = world->clock};
    write.rules = rules_with_file(world->rules, store->file_rules, world->has_time, &whole, fault);
    if (write.rules && !rules_have_same_file(write.rules, world->rules)) {
        size_t journalled = world->journal.pending.size;
        journal_record(world, &write);
        write_apply(world, &write);
        store_note_write(store, world->journal.pending.size - journalled);
    }
    rules_release(write.rules);
    return whole;
}

static void remove_world(struct store *store, struct stored_world *stored)
{
    bool found;
    array_close_gap(store->worlds, &store->world_count, place_of(store, stored->name, &found),
                    sizeof *store->worlds);
    stored_world_free(stored);
}

void store_discard_if_unused(struct store *store, struct stored_world *stored)
{
    if (stored->world->exists || stored->world->senders.count > 0)
        return;
    store->world_bytes -= stored->world->heap.bytes;
    remove_world(store, stored);
}

struct world *store_forget_dropped(struct store *store, const struct stored_world *spared)
{
    struct stored_world *oldest = NULL;
    for (uint32_t i = 0; i < store->world_count; i++) {
        struct stored_world *stored = store->worlds[i].stored;
        if (stored != spared && !stored->world->exists && stored->world->timeline > 0 &&
            world_is_settled(stored->world) && !stored->checkpointing &&
            STAILQ_EMPTY(&stored->checkpoint_extras) &&
            stored->erasures_purged == stored->erasures_made &&
            (!oldest || stored->row < oldest->row))
            oldest = stored;
    }
    if (!oldest || store->outbox.checkpoint_bytes > 0 || store->purge_due)
        return NULL;
    struct change *change = change_new(CHANGE_FORGET, text_of(""), text_of(""));
    stored_world_post(oldest, change);
    store_note_write(store, change_bytes(change));
    struct world *world = oldest->world;
    outbox_discard(&store->outbox, world);
    oldest->world = NULL;
    remove_world(store, oldest);
    return world;
}

uint64_t store_identity(const struct store *store, const struct stored_world *stored)
{
    int64_t parts[] = {store->database.ledger.lineage, stored->row, stored->world->timeline};
    return checksum_of((struct text){(const char *)parts, sizeof parts}, stored->name, 0, 0);
}

static struct stored_world *add_stored(struct store *store, sqlite3_stmt *row)
{
    struct stored_world *stored =
        add_at_row(store, sql_bytes(row, 1), sqlite3_column_int64(row, 0));
    stored->next_batch = sqlite3_column_int64(row, 2);
    return stored;
}

static enum row_outcome read_world(sqlite3_stmt *row, void *context, struct fault *fault)
{
    struct store *store = context;
    sqlite3 *db = store->database.db;
    struct stored_world *stored = add_stored(store, row);
    bool sound = recover_world(db, stored, store->default_rules, fault);
    if (!sound && fault->kind == FAULT_DAMAGED) {
        outbox_withdraw(&store->outbox, stored->row);
        full_disk_forget_ops(&store->outbox, stored->row, INT64_MAX);
        remove_world(store, stored);
        stored = add_stored(store, row);
        database_set_damaged(&store->database, stored->row, true);
        sound = recover_damaged_world(db, stored, store->default_rules, fault, fault);
    }
    store->purge_due |= stored->erasures_on_disk > 0;
    return sound;
}

struct store *store_open(const char *folder, size_t checkpoint_bytes, uint64_t hash_seed,
                         struct fault *fault)
{
    struct store *store = heap_zeroed(NULL, sizeof *store);
    store->default_rules = rules_default();
    store->file_rules = rules_retain(store->default_rules);
    store->checkpoint_bytes = checkpoint_bytes;
    store->hash_seed = hash_seed;
    STAILQ_INIT(&store->outbox.batches);
    STAILQ_INIT(&store->outbox.checkpoints);
    STAILQ_INIT(&store->outbox.save_ops);
    STAILQ_INIT(&store->commit.changes);
    STAILQ_INIT(&store->commit.fetched.rows);

    struct database *database = &store->database;
    if (!database_open(database, folder, fault) ||
        !(sql_each(database->db, "SELECT id, name, next_batch FROM worlds", SQL_NO_VALUES,
                   read_world, store, fault) ||
          database_advise(database, fault)) ||
        !database_accept(database, fault) ||
        !(recover_tidy(database->db, &store->trim_due, fault) ||
          database_advise(database, fault))) {
        store_close(store);
        return NULL;
    }
    reserve_renew(database);
    full_disk_update(store);
    store->writer = writer_new(database);
    store_measure(store);
    return store;
}

static bool free_some_discarded(struct store *store)
{
    struct buffer *discarded = &store->outbox.discarded;
    if (discarded->size == 0)
        return false;
    if (world_dismantle(BUFFER_ITEMS(discarded, void *)[BUFFER_COUNT(discarded, void *) - 1]))
        discarded->size -= sizeof(void *);
    return true;
}

void store_close(struct store *store)
{
    for (uint32_t i = 0; i < store->world_count; i++) {
        restore_cancel(store->worlds[i].stored);
        stored_world_free(store->worlds[i].stored);
    }
    while (free_some_discarded(store))
        continue;
    heap_free(NULL, store->worlds);
    changes_free(&store->outbox.batches);
    changes_free(&store->outbox.checkpoints);
    changes_free(&store->outbox.save_ops);
    changes_free(&store->commit.changes);
    changes_free(&store->commit.fetched.rows);
    buffer_close(&store->outbox.scratch);
    buffer_close(&store->outbox.discarded);
    writer_free(store->writer);
    database_close(&store->database);
    rules_release(store->default_rules);
    rules_release(store->file_rules);
    heap_free(NULL, store);
}

void store_measure(struct store *store)
{
    store->world_bytes = 0;
    for (uint32_t i = 0; i < store->world_count; i++)
        store->world_bytes +=
            store->worlds[i].stored->world->heap.bytes + restore_watch(store->worlds[i].stored);
}

// A checkpoint costs about as much as the world is large, so it waits for a journal of that size.
static bool is_checkpoint_due(const struct store *store, const struct stored_world *stored)
{
    size_t journal_bytes = stored_world_journal_bytes(stored);
    return stored->round_begun < store->checkpoint_round ||
           !STAILQ_EMPTY(&stored->checkpoint_extras) ||
           (journal_bytes >= store->checkpoint_bytes && journal_bytes >= stored->world->heap.bytes);
}

static bool work_on(struct store *store, struct stored_world *stored)
{
    struct world *world = stored->world;
    if (stored->checkpointing && stored->entities_left == 0) {
        stored_world_finish_checkpoint(stored);
        return true;
    }
    if (restore_work(stored))
        return true;
    // A checkpoint goes at the disk's pace, and so does a night that falls during it, as its visits
    // encode minds too. A failing disk has no pace, and a query may be waiting.
    bool disk_is_behind = store->outbox.checkpoint_bytes > 2 * CHECKPOINT_BYTES_A_COMMIT;
    if (stored->checkpointing && disk_is_behind && !store->failing)
        return false;
    if (!world_is_settled(world)) {
        world_work(world);
        return true;
    }
    // Rows that the disk cannot take yet would only pile up, until writers had to wait.
    if (store->failing || store->purge_due || !is_checkpoint_due(store, stored))
        return false;
    stored->round_begun = store->checkpoint_round;
    if (!stored->damage && (stored_world_journal_bytes(stored) > 0 || stored->rewrite_due))
        stored_world_begin_checkpoint(stored, (struct text){0});
    else
        stored->round_done = stored->round_begun;
    return true;
}

bool store_work(struct store *store)
{
    if (++store->steps % STEPS_A_SORTING == 0)
        heap_sort_freed();
    if (free_some_discarded(store))
        return true;
    // A busy world gets a run of steps, or passing the idle ones would cost more than its work.
    store->next_to_work += store->steps % STEPS_A_TURN == 0;
    for (uint32_t tried = 0; tried < store->world_count; tried++, store->next_to_work++) {
        store->next_to_work %= store->world_count;
        if (work_on(store, store->worlds[store->next_to_work].stored))
            return true;
    }
    return false;
}
