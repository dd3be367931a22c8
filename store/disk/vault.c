#include "store/disk/vault.h"

#include "store/disk/recover.h"

// About 5 ms of a disk's time, so a checkpoint delays the journal by no more than that.
#define CHECKPOINT_BYTES_A_COMMIT ((size_t)1 << 20)
#define VISITS_A_STEP 8
#define STEPS_A_TURN 64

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

static struct shelf *add_at_row(struct vault *vault, struct text name, int64_t row)
{
    bool found;
    uint32_t place = place_of(vault, name, &found);
    HEAP_RESERVE(NULL, vault->shelves, vault->shelf_capacity, vault->shelf_count + 1);
    memmove(vault->shelves + place + 1, vault->shelves + place,
            (vault->shelf_count++ - place) * sizeof *vault->shelves);
    struct shelf *shelf =
        shelf_new(name, row, world_new(vault->default_rules, vault->hash_seed), &vault->outbox);
    shelf->round_begun = shelf->round_done = vault->checkpoint_round;
    vault->last_row = max_i64(vault->last_row, row);
    return vault->shelves[place].shelf = shelf;
}

struct shelf *vault_add(struct vault *vault, struct text name)
{
    return add_at_row(vault, name, vault->last_row + 1);
}

void vault_discard_if_unused(struct vault *vault, struct shelf *shelf)
{
    if (shelf->world->exists || shelf->world->senders.count > 0)
        return;
    bool found;
    uint32_t place = place_of(vault, shelf->name, &found);
    memmove(vault->shelves + place, vault->shelves + place + 1,
            (--vault->shelf_count - place) * sizeof *vault->shelves);
    vault->world_bytes -= shelf->world->heap.bytes;
    shelf_free(shelf);
}

static bool recover_world(sqlite3_stmt *row, void *context, struct fault *fault)
{
    struct vault *vault = context;
    struct shelf *shelf = add_at_row(vault, sql_bytes(row, 1), sqlite3_column_int64(row, 0));
    shelf->next_batch = sqlite3_column_int64(row, 2);
    return recover_shelf(vault->database.db, shelf, fault);
}

struct vault *vault_new(size_t checkpoint_bytes, uint64_t hash_seed)
{
    struct vault *vault = heap_zeroed(NULL, sizeof *vault);
    vault->default_rules = rules_default();
    vault->checkpoint_bytes = checkpoint_bytes;
    vault->hash_seed = hash_seed;
    STAILQ_INIT(&vault->outbox.batches);
    STAILQ_INIT(&vault->outbox.checkpoints);
    STAILQ_INIT(&vault->commit.changes);
    vault->database = DATABASE_CLOSED;
    return vault;
}

struct vault *vault_open(const char *folder, size_t checkpoint_bytes, uint64_t hash_seed,
                         struct fault *fault)
{
    struct vault *vault = vault_new(checkpoint_bytes, hash_seed);

    struct database *database = &vault->database;
    if (!database_open(database, folder, fault) ||
        !(sql_each(database->db, "SELECT id, name, next_batch FROM worlds", 0, 0, recover_world,
                   vault, fault) ||
          database_advise(database, fault)) ||
        !database_accept(database, fault) ||
        !(recover_tidy(database->db, fault) || database_advise(database, fault))) {
        vault_close(vault);
        return NULL;
    }
    vault->writer = writer_new(database);
    vault_measure(vault);
    return vault;
}

void vault_close(struct vault *vault)
{
    for (uint32_t i = 0; i < vault->shelf_count; i++)
        shelf_free(vault->shelves[i].shelf);
    heap_free(NULL, vault->shelves);
    changes_free(&vault->outbox.batches);
    changes_free(&vault->outbox.checkpoints);
    changes_free(&vault->commit.changes);
    buffer_close(&vault->outbox.scratch);
    writer_free(vault->writer);
    database_close(&vault->database);
    rules_release(vault->default_rules);
    heap_free(NULL, vault);
}

void vault_measure(struct vault *vault)
{
    vault->world_bytes = 0;
    for (uint32_t i = 0; i < vault->shelf_count; i++)
        vault->world_bytes += vault->shelves[i].shelf->world->heap.bytes;
}

// A checkpoint costs about as much as the world is large, so it waits for a journal of that size.
static bool is_checkpoint_due(const struct vault *vault, const struct shelf *shelf)
{
    size_t journal_bytes = shelf_journal_bytes(shelf);
    return shelf->round_begun < vault->checkpoint_round ||
           (journal_bytes >= vault->checkpoint_bytes && journal_bytes >= shelf->world->heap.bytes);
}

static bool work_on(struct vault *vault, struct shelf *shelf)
{
    struct world *world = shelf->world;
    if (shelf->cutting && shelf->entities_left == 0) {
        shelf_finish_checkpoint(shelf);
        shelf->round_done = shelf->round_begun;
        return true;
    }
    // A checkpoint goes at the disk's pace, unless the disk is failing and a query may be waiting.
    bool disk_is_behind = vault->outbox.checkpoint_bytes > 2 * CHECKPOINT_BYTES_A_COMMIT;
    if (shelf->cutting && disk_is_behind && world_is_swept(world) && !vault->failing)
        return false;
    if (!world_is_settled(world)) {
        bool long_skip = !world_is_swept(world) && world->night.to_day - world->night.from_day > 1;
        for (unsigned i = 0; i < (long_skip ? 1 : VISITS_A_STEP) && !world_is_settled(world); i++)
            world_work(world);
        return true;
    }
    if (vault->failing || !is_checkpoint_due(vault, shelf))
        return false;
    shelf->round_begun = vault->checkpoint_round;
    if (shelf_journal_bytes(shelf) > 0)
        shelf_begin_checkpoint(shelf);
    else
        shelf->round_done = shelf->round_begun;
    return true;
}

bool vault_work(struct vault *vault)
{
    // A busy world gets a run of steps, or passing the idle ones would cost more than its work.
    vault->next_to_work += ++vault->steps % STEPS_A_TURN == 0;
    for (uint32_t tried = 0; tried < vault->shelf_count; tried++, vault->next_to_work++) {
        vault->next_to_work %= vault->shelf_count;
        if (work_on(vault, vault->shelves[vault->next_to_work].shelf))
            return true;
    }
    return false;
}

uint64_t vault_request_checkpoint(struct vault *vault)
{
    return ++vault->checkpoint_round;
}

// The latest round whose checkpoints have all been posted.
static uint64_t round_posted(const struct vault *vault)
{
    uint64_t round = vault->checkpoint_round;
    for (uint32_t i = 0; i < vault->shelf_count; i++) {
        if (vault->shelves[i].shelf->round_done < round)
            round = vault->shelves[i].shelf->round_done;
    }
    return round;
}

static void take_checkpoint_changes(struct vault *vault)
{
    struct outbox *outbox = &vault->outbox;
    for (size_t taken = 0; taken < CHECKPOINT_BYTES_A_COMMIT && outbox->checkpoint_bytes > 0;) {
        struct change *change = STAILQ_FIRST(&outbox->checkpoints);
        STAILQ_REMOVE_HEAD(&outbox->checkpoints, in_order);
        STAILQ_INSERT_TAIL(&vault->commit.changes, change, in_order);
        taken += change_bytes(change);
        outbox->checkpoint_bytes -= change_bytes(change);
        vault->trim_due |= change->kind == CHANGE_CHECKPOINT;
    }
}

struct commit *vault_seal(struct vault *vault)
{
    if (vault->has_commit)
        return &vault->commit;
    if (vault->unsealed_bytes == 0 && !vault_has_checkpoint_to_write(vault)) {
        vault->round_on_disk = round_posted(vault);
        return NULL;
    }
    for (uint32_t i = 0; i < vault->shelf_count; i++) {
        shelf_post_batch(vault->shelves[i].shelf);
        senders_seal(&vault->shelves[i].shelf->world->senders);
    }
    STAILQ_CONCAT(&vault->commit.changes, &vault->outbox.batches);
    take_checkpoint_changes(vault);
    vault->commit.trim = vault->trim_due;
    vault->round_sealed = vault->outbox.checkpoint_bytes == 0 ? round_posted(vault) : 0;
    vault->unsealed_bytes = 0;
    vault->has_commit = true;
    return &vault->commit;
}

void vault_committed(struct vault *vault)
{
    vault->failing = !vault->commit.done;
    if (vault->failing) {
        vault->failure = vault->commit.fault;
        return;
    }
    const struct change *change;
    STAILQ_FOREACH (change, &vault->commit.changes, in_order)
        vault->outbox.bytes -= change_bytes(change);
    changes_free(&vault->commit.changes);
    for (uint32_t i = 0; i < vault->shelf_count; i++)
        senders_committed(&vault->shelves[i].shelf->world->senders);
    vault->trim_due = vault->commit.trim;
    if (!vault->trim_due && vault->round_sealed > vault->round_on_disk)
        vault->round_on_disk = vault->round_sealed;
    vault->has_commit = false;
    vault->commits_done++;
}
