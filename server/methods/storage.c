// sync, checkpoint, backup and digest: the state of the disk, and of the world as a whole.
#include "server/methods/handlers.h"
#include "server/service/job.h"
#include "server/service/progress.h"
#include "server/service/residency.h"
#include "store/store.h"

struct disk_wait {
    struct job job;
    uint64_t awaited; // a commit's ticket, or a round of checkpoints
    struct buffer name;
    struct receipt receipt; // of a `sync`
};

static void close_wait(struct job *job, struct service *service)
{
    buffer_close(&((struct disk_wait *)job)->name);
    if (service->backup.owner == job)
        backup_disown(&service->backup);
}

// Waits for every write so far, not only this connection's: one that it resent as a duplicate
// may have been applied for an earlier connection, and not be on disk yet.
static enum outcome start_commit_wait(struct call *call, const struct job_type *type,
                                      struct text name, struct receipt receipt)
{
    struct service *service = call->service;
    if (service->store->failing && !service->store->full)
        return call_refuse_for_storage(call);
    struct disk_wait *wait = job_start(call, type);
    wait->awaited = service->urgent_ticket = store_ticket(service->store);
    buffer_add(&wait->name, name);
    wait->receipt = receipt;
    return OUTCOME_WORKING;
}

static enum outcome await_disk(struct call *call, bool done)
{
    if (done)
        return OUTCOME_ANSWERED;
    return call->service->store->failing ? call_refuse_for_storage(call) : OUTCOME_WAIT;
}

// A full disk still takes the journal, so that an `unsave` or a `drop` can be synced.
static enum outcome await_commit(struct call *call, uint64_t ticket)
{
    const struct store *store = call->service->store;
    bool done = store->commits_done >= ticket;
    return !done && store->full ? OUTCOME_WAIT : await_disk(call, done);
}

static enum outcome step_sync(struct job *job, struct call *call)
{
    const struct disk_wait *wait = (struct disk_wait *)job;
    enum outcome outcome = await_commit(call, wait->awaited);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    progress_report(call, buffer_text(&wait->name), &wait->receipt);
    if (wait->receipt.given)
        progress_give_receipt(call, buffer_text(&wait->name), &wait->receipt);
    return OUTCOME_ANSWERED;
}

enum outcome handle_sync(struct call *call)
{
    static const struct job_type type = {sizeof(struct disk_wait), step_sync, close_wait};
    struct receipt receipt;
    return progress_read_receipt(call, &receipt)
               ? start_commit_wait(call, &type, call_client_name(call), receipt)
               : OUTCOME_REFUSED;
}

static enum outcome step_checkpoint(struct job *job, struct call *call)
{
    uint64_t round = ((struct disk_wait *)job)->awaited;
    return await_disk(call, store_has_checkpointed(call->service->store, round));
}

enum outcome handle_checkpoint(struct call *call)
{
    static const struct job_type type = {sizeof(struct disk_wait), step_checkpoint};
    struct disk_wait *wait = job_start(call, &type);
    wait->awaited = store_request_checkpoint(call->service->store);
    return OUTCOME_WORKING;
}

static enum outcome step_backup(struct job *job, struct call *call)
{
    const struct disk_wait *wait = (struct disk_wait *)job;
    struct backup *backup = &call->service->backup;
    enum outcome outcome = await_commit(call, wait->awaited);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    if (backup->state == BACKUP_IDLE)
        backup_request(backup, buffer_text(&wait->name), job);
    if (backup->state == BACKUP_MENDING)
        return await_disk(call, false);
    if (backup->owner != job || backup->state != BACKUP_FINISHED)
        return OUTCOME_WAIT;
    if (backup->done)
        return OUTCOME_ANSWERED;
    rpc_fail(call->error, RPC_STORAGE_FAILED, NULL, "the backup failed: %s", backup->fault.message);
    return OUTCOME_REFUSED;
}

enum outcome handle_backup(struct call *call)
{
    static const struct job_type type = {sizeof(struct disk_wait), step_backup, close_wait};
    return start_commit_wait(call, &type, call_text(call, ARG_name), (struct receipt){0});
}

struct digest_job {
    struct job job;
    struct digest digest;
};

static enum outcome step_digest(struct job *job, struct call *call)
{
    struct digest *digest = &((struct digest_job *)job)->digest;
    enum outcome outcome = residency_follow_scan(call, &digest->scan, digest_step(digest));
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    char text[DIGEST_TEXT_SIZE];
    digest_spell(digest, text);
    pack_string(pack_key(&call->result, "digest"), text);
    return OUTCOME_ANSWERED;
}

static void close_digest(struct job *job, struct service *service)
{
    (void)service;
    digest_close(&((struct digest_job *)job)->digest);
}

enum outcome handle_digest(struct call *call)
{
    static const struct job_type type = {sizeof(struct digest_job), step_digest, close_digest};
    if (!world_is_settled(call->world))
        return OUTCOME_WAIT;
    struct digest_job *job = job_start(call, &type);
    digest_begin(&job->digest, call->world);
    return OUTCOME_WORKING;
}
