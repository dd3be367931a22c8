#include "store/disk/full_disk.h"

#include "store/engine/sweep.h"

#include <stdlib.h>

#define RESERVE_SHARE 8

void full_disk_update(struct store *store)
{
    int64_t missing = store->database.reserve.missing_bytes;
    store->full = store->failing = missing > 0;
    if (store->full)
        fault_set(
            &store->failure, FAULT_STORAGE, NULL,
            "the disk is full; free %.1f MiB or more on it, `unsave` a save or `drop` a world",
            (double)missing / (1 << 20) + 0.05);
}

void full_disk_note_op(struct stored_world *stored, const struct write *write)
{
    if (write->kind != WRITE_LOAD && write->kind != WRITE_UNSAVE)
        return;
    struct change *op = change_new(write->kind == WRITE_LOAD ? CHANGE_FETCH : CHANGE_UNSAVE,
                                   write->name, text_of(""));
    op->world = stored->row;
    op->generation = stored->generation;
    STAILQ_INSERT_TAIL(&stored->outbox->save_ops, op, in_order);
}

static struct change *take_first(struct change_list *list)
{
    struct change *change = STAILQ_FIRST(list);
    if (change)
        STAILQ_REMOVE_HEAD(list, in_order);
    return change;
}

void full_disk_forget_ops(struct outbox *outbox, int64_t world, int64_t generation)
{
    struct change_list all = STAILQ_HEAD_INITIALIZER(all);
    STAILQ_CONCAT(&all, &outbox->save_ops);
    for (struct change *op; (op = take_first(&all));) {
        if (op->world == world && op->generation < generation)
            heap_free(NULL, op);
        else
            STAILQ_INSERT_TAIL(&outbox->save_ops, op, in_order);
    }
}

bool full_disk_may_finish_checkpoint(const struct store *store)
{
    const struct outbox *outbox = &store->outbox;
    if (store->is_recovering ||
        (int64_t)outbox->checkpoint_bytes > store->database.reserve.bytes / RESERVE_SHARE)
        return false;
    const struct change *change;
    STAILQ_FOREACH (change, &outbox->checkpoints, in_order) {
        if (change->kind == CHANGE_CHECKPOINT)
            return true;
    }
    return false;
}

static bool has_op_on_same_save(const struct change_list *ops, const struct change *unsave)
{
    const struct change *op;
    STAILQ_FOREACH (op, ops, in_order) {
        if (op->world == unsave->world && text_equal(change_key(op), change_key(unsave)))
            return true;
    }
    return false;
}

// A save that a replay would `load` has to stay. The next checkpoint deletes each of these again,
// which does no harm.
static void take_unsaves(struct store *store)
{
    struct outbox *outbox = &store->outbox;
    struct change_list all = STAILQ_HEAD_INITIALIZER(all);
    STAILQ_CONCAT(&all, &outbox->save_ops);
    for (struct change *op; (op = take_first(&all));) {
        if (op->kind != CHANGE_UNSAVE || has_op_on_same_save(&outbox->save_ops, op)) {
            STAILQ_INSERT_TAIL(&outbox->save_ops, op, in_order);
            continue;
        }
        STAILQ_INSERT_TAIL(&store->commit.changes, op, in_order);
        outbox->bytes += change_bytes(op);
        store->trim_due = true;
    }
}

// Such a world has no minds, so its checkpoint is one small row.
static void checkpoint_dropped(struct stored_world *stored)
{
    stored_world_finish_checkpoint(stored);
    if (STAILQ_EMPTY(&stored->checkpoint_extras))
        return;
    stored_world_begin_checkpoint(stored, (struct text){0});
    stored_world_finish_checkpoint(stored);
}

static int by_row(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a;
    int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

// What is queued for a dropped world ends by deleting it all, so its minds need not be written.
static void take_changes_of(struct store *store, int64_t *dropped, size_t count)
{
    struct outbox *outbox = &store->outbox;
    qsort(dropped, count, sizeof *dropped, by_row);
    struct change_list all = STAILQ_HEAD_INITIALIZER(all);
    STAILQ_CONCAT(&all, &outbox->checkpoints);
    for (struct change *change; (change = take_first(&all));) {
        if (!bsearch(&change->world, dropped, count, sizeof *dropped, by_row)) {
            STAILQ_INSERT_TAIL(&outbox->checkpoints, change, in_order);
            continue;
        }
        outbox->checkpoint_bytes -= change_bytes(change);
        if (change->kind == CHANGE_MIND || change->kind == CHANGE_FETCH) {
            outbox->bytes -= change_bytes(change);
            change_free(change);
        } else {
            STAILQ_INSERT_TAIL(&store->commit.changes, change, in_order);
            store->trim_due = true;
        }
    }
}

static void take_drops(struct store *store)
{
    struct buffer rows = {0};
    struct stored_world *stored;
    TAILQ_FOREACH (stored, &store->dropped, among_dropped) {
        if (!stored->checkpointing && !world_is_settled(stored->world))
            continue;
        checkpoint_dropped(stored);
        BUFFER_PUSH(&rows, stored->row);
    }
    if (rows.size > 0)
        take_changes_of(store, BUFFER_ITEMS(&rows, int64_t), BUFFER_COUNT(&rows, int64_t));
    buffer_close(&rows);
}

void full_disk_take_deletions(struct store *store)
{
    take_unsaves(store);
    take_drops(store);
}
