// The vault's side of a commit: what goes into the next, and what follows from the last.
#include "store/disk/restore.h"
#include "store/disk/vault.h"

uint64_t vault_request_checkpoint(struct vault *vault)
{
    vault->purge_due |= vault->purge_failed;
    vault->purge_failed = false;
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
    size_t taken = 0;
    for (bool more = true; more && outbox->checkpoint_bytes > 0;) {
        struct change *change = STAILQ_FIRST(&outbox->checkpoints);
        STAILQ_REMOVE_HEAD(&outbox->checkpoints, in_order);
        STAILQ_INSERT_TAIL(&vault->commit.changes, change, in_order);
        taken += change_effort(change);
        outbox->checkpoint_bytes -= change_bytes(change);
        vault->trim_due |= change->kind == CHANGE_CHECKPOINT;
        bool is_rider = change->kind >= CHANGE_SAVE && change->kind <= CHANGE_ERASURE;
        more = is_rider || (taken < CHECKPOINT_BYTES_A_COMMIT && change->kind != CHANGE_FETCH);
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
    if (!vault->purge_due)
        take_checkpoint_changes(vault);
    vault->commit.trim = vault->trim_due && !vault->purge_due;
    vault->commit.purge = vault->purge_due ? PURGE_RUNNING : PURGE_IDLE;
    vault->round_sealed = vault->outbox.checkpoint_bytes == 0 ? round_posted(vault) : 0;
    vault->unsealed_bytes = 0;
    vault->has_commit = true;
    return &vault->commit;
}

static void follow_change(struct vault *vault, const struct change *change)
{
    vault->outbox.bytes -= change_bytes(change);
    if (change->kind != CHANGE_ERASURE && change->kind != CHANGE_FETCH)
        return;
    struct shelf *shelf = vault_shelf_at(vault, change->world);
    if (change->kind == CHANGE_ERASURE) {
        shelf->erasures_on_disk++;
        vault->purge_due = true;
        vault->purge_failed = false;
    } else if (shelf) {
        restore_deliver(shelf, change, &vault->commit.fetched);
    }
}

static void follow_purge(struct vault *vault)
{
    const struct commit *commit = &vault->commit;
    vault->purge_due = commit->purge == PURGE_RUNNING;
    vault->purge_failed = commit->purge == PURGE_FAILED;
    vault->purge_failure = commit->purge_fault;
    vault->check_due |= commit->purge == PURGE_DONE && commit->purge_met_damage;
    for (uint32_t i = 0; commit->purge == PURGE_DONE && i < vault->shelf_count; i++)
        vault->shelves[i].shelf->erasures_purged = vault->shelves[i].shelf->erasures_on_disk;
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
        follow_change(vault, change);
    changes_free(&vault->commit.changes);
    changes_free(&vault->commit.fetched.rows);
    for (uint32_t i = 0; i < vault->shelf_count; i++)
        senders_committed(&vault->shelves[i].shelf->world->senders);
    if (vault->commit.purge == PURGE_IDLE)
        vault->trim_due = vault->commit.trim;
    else
        follow_purge(vault);
    if (!vault->trim_due && vault->round_sealed > vault->round_on_disk)
        vault->round_on_disk = vault->round_sealed;
    vault->has_commit = false;
    vault->commits_done++;
}
