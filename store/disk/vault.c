#include "store/disk/vault.h"

#include "store/disk/recover.h"
#include "store/disk/restore.h"
#include "store/world/write.h"

#define STEPS_A_TURN 64
#define STEPS_A_SORTING 8

// Where the name is, or would go.
static uint32_t place_of(const struct vault *vault, struct text name, bool *found)
{
    uint32_t low = 0;
    for (uint32_t high = vault->shelf_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = text_compare(vault->shelves[middle].shelf->name, name);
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

struct shelf *vault_find(const struct vault *vault, struct text name)
{
    bool found;
    uint32_t place = place_of(vault, name, &found);
    return found ? vault->shelves[place].shelf : NULL;
}

struct shelf *vault_shelf_at(const struct vault *vault, int64_t row)
{
    for (uint32_t i = 0; i < vault->shelf_count; i++) {
        if (vault->shelves[i].shelf->row == row)
            return vault->shelves[i].shelf;
    }
    return NULL;
}

size_t vault_count_worlds(const struct vault *vault, bool existing)
{
    size_t count = 0;
    for (uint32_t i = 0; i < vault->shelf_count; i++)
        count += vault->shelves[i].shelf->world->exists == existing;
    return count;
}

static struct shelf *add_at_row(struct vault *vault, struct text name, int64_t row)
{
    bool found;
    uint32_t place = place_of(vault, name, &found);
    HEAP_RESERVE(NULL, vault->shelves, vault->shelf_capacity, vault->shelf_count + 1);
    array_open_gap(vault->shelves, &vault->shelf_count, place, sizeof *vault->shelves);
    struct shelf *shelf =
        shelf_new(name, row, world_new(vault->default_rules, vault->hash_seed), &vault->outbox);
    shelf->name_hash = vault_hash_name(vault, name);
    shelf->round_begun = shelf->round_done = vault->checkpoint_round;
    vault->last_row = max_i64(vault->last_row, row);
    return vault->shelves[place].shelf = shelf;
}

struct shelf *vault_add(struct vault *vault, struct text name)
{
    struct shelf *shelf = add_at_row(vault, name, vault->last_row + 1);
    vault_adopt_file_rules(vault, shelf, &(struct fault){0});
    return shelf;
}

bool vault_adopt_file_rules(struct vault *vault, struct shelf *shelf, struct fault *fault)
{
    struct world *world = shelf->world;
    if (shelf->damage)
        return true;
    bool whole;
    struct write write = {.kind = WRITE_FILE_RULES, .t = world->clock};
    write.rules = rules_with_file(world->rules, vault->file_rules, world->has_time, &whole, fault);
    if (write.rules && !rules_have_same_file(write.rules, world->rules)) {
        size_t journalled = world->journal.pending.size;
        journal_record(world, &write);
        write_apply(world, &write);
        vault_note_write(vault, world->journal.pending.size - journalled);
    }
    rules_release(write.rules);
    return whole;
}

static void remove_shelf(struct vault *vault, struct shelf *shelf)
{
    bool found;
    array_close_gap(vault->shelves, &vault->shelf_count, place_of(vault, shelf->name, &found),
                    sizeof *vault->shelves);
    shelf_free(shelf);
}

void vault_discard_if_unused(struct vault *vault, struct shelf *shelf)
{
    if (shelf->world->exists || shelf->world->senders.count > 0)
        return;
    vault->world_bytes -= shelf->world->heap.bytes;
    remove_shelf(vault, shelf);
}

struct world *vault_forget_dropped(struct vault *vault, const struct shelf *spared)
{
    struct shelf *oldest = NULL;
    for (uint32_t i = 0; i < vault->shelf_count; i++) {
        struct shelf *shelf = vault->shelves[i].shelf;
        if (shelf != spared && !shelf->world->exists && shelf->world->timeline > 0 &&
            world_is_settled(shelf->world) && !shelf->cutting && STAILQ_EMPTY(&shelf->riders) &&
            shelf->erasures_purged == shelf->erasures_made && (!oldest || shelf->row < oldest->row))
            oldest = shelf;
    }
    if (!oldest || vault->outbox.checkpoint_bytes > 0 || vault->purge_due)
        return NULL;
    struct change *change = change_new(CHANGE_FORGET, text_of(""), text_of(""));
    shelf_post(oldest, change);
    vault_note_write(vault, change_bytes(change));
    struct world *world = oldest->world;
    outbox_discard(&vault->outbox, world);
    oldest->world = NULL;
    remove_shelf(vault, oldest);
    return world;
}

uint64_t vault_identity(const struct vault *vault, const struct shelf *shelf)
{
    int64_t parts[] = {vault->database.ledger.lineage, shelf->row, shelf->world->timeline};
    return checksum_of((struct text){(const char *)parts, sizeof parts}, shelf->name, 0, 0);
}

static struct shelf *add_stored(struct vault *vault, sqlite3_stmt *row)
{
    struct shelf *shelf = add_at_row(vault, sql_bytes(row, 1), sqlite3_column_int64(row, 0));
    shelf->next_batch = sqlite3_column_int64(row, 2);
    return shelf;
}

static enum row_outcome recover_world(sqlite3_stmt *row, void *context, struct fault *fault)
{
    struct vault *vault = context;
    sqlite3 *db = vault->database.db;
    struct shelf *shelf = add_stored(vault, row);
    bool sound = recover_shelf(db, shelf, vault->default_rules, fault);
    if (!sound && fault->kind == FAULT_DAMAGED) {
        outbox_withdraw(&vault->outbox, shelf->row);
        remove_shelf(vault, shelf);
        shelf = add_stored(vault, row);
        database_set_damaged(&vault->database, shelf->row, true);
        sound = recover_damaged_shelf(db, shelf, vault->default_rules, fault, fault);
    }
    vault->purge_due |= shelf->erasures_on_disk > 0;
    return sound;
}

struct vault *vault_open(const char *folder, size_t checkpoint_bytes, uint64_t hash_seed,
                         struct fault *fault)
{
    struct vault *vault = heap_zeroed(NULL, sizeof *vault);
    vault->default_rules = rules_default();
    vault->file_rules = rules_retain(vault->default_rules);
    vault->checkpoint_bytes = checkpoint_bytes;
    vault->hash_seed = hash_seed;
    STAILQ_INIT(&vault->outbox.batches);
    STAILQ_INIT(&vault->outbox.checkpoints);
    STAILQ_INIT(&vault->commit.changes);
    STAILQ_INIT(&vault->commit.fetched.rows);

    struct database *database = &vault->database;
    if (!database_open(database, folder, fault) ||
        !(sql_each(database->db, "SELECT id, name, next_batch FROM worlds", SQL_NO_VALUES,
                   recover_world, vault, fault) ||
          database_advise(database, fault)) ||
        !database_accept(database, fault) ||
        !(recover_tidy(database->db, &vault->trim_due, fault) ||
          database_advise(database, fault))) {
        vault_close(vault);
        return NULL;
    }
    vault->writer = writer_new(database);
    vault_measure(vault);
    return vault;
}

static bool free_some_discarded(struct vault *vault)
{
    struct buffer *discarded = &vault->outbox.discarded;
    if (discarded->size == 0)
        return false;
    if (world_dismantle(BUFFER_ITEMS(discarded, void *)[BUFFER_COUNT(discarded, void *) - 1]))
        discarded->size -= sizeof(void *);
    return true;
}

void vault_close(struct vault *vault)
{
    for (uint32_t i = 0; i < vault->shelf_count; i++) {
        restore_cancel(vault->shelves[i].shelf);
        shelf_free(vault->shelves[i].shelf);
    }
    while (free_some_discarded(vault))
        continue;
    heap_free(NULL, vault->shelves);
    changes_free(&vault->outbox.batches);
    changes_free(&vault->outbox.checkpoints);
    changes_free(&vault->commit.changes);
    changes_free(&vault->commit.fetched.rows);
    buffer_close(&vault->outbox.scratch);
    buffer_close(&vault->outbox.discarded);
    writer_free(vault->writer);
    database_close(&vault->database);
    rules_release(vault->default_rules);
    rules_release(vault->file_rules);
    heap_free(NULL, vault);
}

void vault_measure(struct vault *vault)
{
    vault->world_bytes = 0;
    for (uint32_t i = 0; i < vault->shelf_count; i++)
        vault->world_bytes +=
            vault->shelves[i].shelf->world->heap.bytes + restore_watch(vault->shelves[i].shelf);
}

// A checkpoint costs about as much as the world is large, so it waits for a journal of that size.
static bool is_checkpoint_due(const struct vault *vault, const struct shelf *shelf)
{
    size_t journal_bytes = shelf_journal_bytes(shelf);
    return shelf->round_begun < vault->checkpoint_round || !STAILQ_EMPTY(&shelf->riders) ||
           (journal_bytes >= vault->checkpoint_bytes && journal_bytes >= shelf->world->heap.bytes);
}

static bool work_on(struct vault *vault, struct shelf *shelf)
{
    struct world *world = shelf->world;
    if (shelf->cutting && shelf->entities_left == 0) {
        shelf_finish_checkpoint(shelf);
        return true;
    }
    if (restore_work(shelf))
        return true;
    // A checkpoint goes at the disk's pace, and so does a night that falls during it, as its visits
    // encode minds too. A failing disk has no pace, and a query may be waiting.
    bool disk_is_behind = vault->outbox.checkpoint_bytes > 2 * CHECKPOINT_BYTES_A_COMMIT;
    if (shelf->cutting && disk_is_behind && !vault->failing)
        return false;
    if (!world_is_settled(world)) {
        world_work(world);
        return true;
    }
    // Rows that the disk cannot take yet would only pile up, until writers had to wait.
    if (vault->failing || vault->purge_due || !is_checkpoint_due(vault, shelf))
        return false;
    shelf->round_begun = vault->checkpoint_round;
    if (!shelf->damage && (shelf_journal_bytes(shelf) > 0 || shelf->rewrite_due))
        shelf_begin_checkpoint(shelf, (struct text){0});
    else
        shelf->round_done = shelf->round_begun;
    return true;
}

bool vault_work(struct vault *vault)
{
    if (++vault->steps % STEPS_A_SORTING == 0)
        heap_sort_freed();
    if (free_some_discarded(vault))
        return true;
    // A busy world gets a run of steps, or passing the idle ones would cost more than its work.
    vault->next_to_work += vault->steps % STEPS_A_TURN == 0;
    for (uint32_t tried = 0; tried < vault->shelf_count; tried++, vault->next_to_work++) {
        vault->next_to_work %= vault->shelf_count;
        if (work_on(vault, vault->shelves[vault->next_to_work].shelf))
            return true;
    }
    return false;
}
