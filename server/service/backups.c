#include "server/service/backups.h"

#include "store/store.h"

#include <stdio.h>

// One finds damage to the file, the next finds the rows that this hid, and the last finds none.
#define MOST_TRIES 3

void backup_request(struct backup *backup, struct text name, struct job *owner)
{
    backup->state = BACKUP_WANTED;
    backup->owner = owner;
    backup->tries = 0;
    snprintf(backup->name, sizeof backup->name, "%.*s", (int)name.size, name.data);
}

void backup_disown(struct backup *backup)
{
    backup->owner = NULL;
    if (backup->state == BACKUP_WANTED || backup->state == BACKUP_FINISHED)
        backup->state = BACKUP_IDLE;
}

static void finish(struct backup *backup)
{
    backup->state = backup->owner ? BACKUP_FINISHED : BACKUP_IDLE;
}

bool backup_begin_try(struct backup *backup, struct store *store)
{
    if (backup->state == BACKUP_IDLE && store->check_due) {
        store->check_due = false;
        backup_request(backup, text_of(""), NULL);
    }
    bool is_mending = backup->state == BACKUP_MENDING;
    if (backup->state == BACKUP_WANTED ||
        (is_mending && store_has_checkpointed(store, backup->round) && !store->purge_due)) {
        backup->state = BACKUP_RUNNING;
        return true;
    }
    return false;
}

void backup_run_try(struct backup *backup, const struct store *store)
{
    findings_close(&backup->findings);
    findings_open(&backup->findings);
    backup->done = writer_backup(store->writer, backup->name, &backup->findings, &backup->fault);
}

void backup_end_try(struct backup *backup, struct store *store)
{
    if (backup->done || backup->fault.kind != FAULT_DAMAGED) {
        finish(backup);
        return;
    }
    bool is_mending = ++backup->tries < MOST_TRIES && mending_begin(store, &backup->findings);
    // Even without that, a start must not have to replay the `load` of a damaged save.
    backup->round = store_request_checkpoint(store);
    if (is_mending)
        backup->state = BACKUP_MENDING;
    else
        finish(backup);
}
