// The store's side of a commit: what goes into the next, and what follows from the last.
#include "store/disk/full_disk.h"
#include "store/disk/restore.h"
#include "store/disk/store.h"

uint64_t store_request_checkpoint(struct store *store)
{
    store->purge_due |= store->purge_failed;
    store->purge_failed = false;
    for (uint32_t i = 0; i < store->worlds.count; i++)
        store_wake(store, store->worlds.by_row[i].stored);
    return ++store->checkpoint_round;
}

// The latest round whose checkpoints have all been posted.
static uint64_t round_posted(const struct store *store)
{
    uint64_t round = store->checkpoint_round;
    const struct stored_world *stored;
    TAILQ_FOREACH (stored, &store->busy, among_busy)
        round = stored->round_done < round ? stored->round_done : round;
    return round;
}

static void take_checkpoint_changes(struct store *store)
{
    struct outbox *outbox = &store->outbox;
    size_t taken = 0;
    for (bool more = true; more && outbox->checkpoint_bytes > 0;) {
        struct change *change = STAILQ_FIRST(&outbox->checkpoints);
        STAILQ_REMOVE_HEAD(&outbox->checkpoints, in_order);
        STAILQ_INSERT_TAIL(&store->commit.changes, change, in_order);
        taken += change_effort(change);
        outbox->checkpoint_bytes -= change_bytes(change);
        store->trim_due |= change->kind == CHANGE_CHECKPOINT;
        bool is_extra = change->kind >= CHANGE_SAVE && change->kind <= CHANGE_ERASURE;
        more = is_extra || (taken < CHECKPOINT_BYTES_A_COMMIT && change->kind != CHANGE_FETCH);
    }
}

struct commit *store_seal(struct store *store)
{
    if (store->has_commit)
        return &store->commit;
    if (store->unsealed_bytes == 0 && !store_has_checkpoint_to_write(store) && !store->full) {
        store->round_on_disk = round_posted(store);
        return NULL;
    }
    struct stored_world *stored;
    TAILQ_FOREACH (stored, &store->busy, among_busy) {
        stored_world_post_batch(stored);
        senders_seal(&stored->world->senders);
    }
    STAILQ_CONCAT(&store->commit.changes, &store->outbox.batches);
    if (!store->full || full_disk_may_finish_checkpoint(store))
        take_checkpoint_changes(store);
    else if (!store->purge_due && !store->is_recovering)
        full_disk_take_deletions(store);
    // Until every world has been opened, it is not known which are damaged.
    store->commit.trim = store->trim_due && !store->purge_due && !store->is_recovering;
    store->commit.purge = store->purge_due && !store->is_recovering ? PURGE_RUNNING : PURGE_IDLE;
    store->round_sealed = store->outbox.checkpoint_bytes == 0 ? round_posted(store) : 0;
    store->unsealed_bytes = 0;
    store->has_commit = true;
    return &store->commit;
}

static void follow_change(struct store *store, const struct change *change)
{
    store->outbox.bytes -= change_bytes(change);
    if (change->kind == CHANGE_CHECKPOINT)
        full_disk_forget_ops(&store->outbox, change->world, change->generation);
    struct stored_world *stored = change->number ? store_world_at(store, change->world) : NULL;
    if (!stored)
        return;
    stored->rows_committed = change->number;
    name_list_committed(&stored->names, change->number);
    if (change->kind == CHANGE_ERASURE) {
        stored->erasures_on_disk++;
        store->purge_due = true;
        store->purge_failed = false;
    } else if (change->kind == CHANGE_FETCH) {
        restore_deliver(stored, change, &store->commit.fetched);
    }
}

// A purge deals with the erasures that were on disk at its first step. Later ones share the next.
static bool count_purged(struct store *store, bool has_begun, bool is_done)
{
    bool has_more = false;
    for (uint32_t i = 0; (!has_begun || is_done) && i < store->worlds.count; i++) {
        struct stored_world *stored = store->worlds.by_row[i].stored;
        if (!has_begun)
            stored->erasures_in_purge = stored->erasures_on_disk;
        if (is_done)
            stored->erasures_purged = stored->erasures_in_purge;
        has_more |= stored->erasures_purged < stored->erasures_on_disk;
    }
    return has_more;
}

static void follow_purge(struct store *store)
{
    const struct commit *commit = &store->commit;
    bool has_failed = commit->purge == PURGE_FAILED;
    bool is_done = commit->purge == PURGE_DONE;
    bool has_more = count_purged(store, store->purge_has_begun, is_done);
    store->purge_has_begun = commit->purge == PURGE_RUNNING;
    store->purge_failed = has_failed && store->purge_is_retry;
    if (commit->purge != PURGE_RUNNING)
        store->purge_is_retry = has_failed && !store->purge_is_retry;
    store->purge_due = store->purge_has_begun || store->purge_is_retry || (is_done && has_more);
    store->purge_failure = commit->purge_fault;
    store->check_due |= is_done && commit->purge_met_damage;
    store->trim_due |= is_done;
}

void store_committed(struct store *store)
{
    store->failing = !store->commit.done;
    if (store->failing) {
        store->failure = store->commit.fault;
        store->full = false;
        return;
    }
    full_disk_update(store);
    const struct change *change;
    STAILQ_FOREACH (change, &store->commit.changes, in_order)
        follow_change(store, change);
    changes_free(&store->commit.changes);
    store->commit.fetched.row = heap_resize(NULL, store->commit.fetched.row, 0);
    struct stored_world *stored;
    TAILQ_FOREACH (stored, &store->busy, among_busy)
        senders_committed(&stored->world->senders);
    eviction_look_again(store);
    if (store->commit.purge == PURGE_IDLE)
        store->trim_due = store->commit.trim;
    else
        follow_purge(store);
    if ((!store->trim_due || store->purge_due) && store->round_sealed > store->round_on_disk)
        store->round_on_disk = store->round_sealed;
    store->has_commit = false;
    store->commits_done++;
}
