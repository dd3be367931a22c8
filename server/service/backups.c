#include "server/service/backups.h"

#include "store/disk/mending.h"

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

bool backup_begin_try(struct backup *backup, struct vault *vault)
{
    if (backup->state == BACKUP_IDLE && vault->check_due) {
        vault->check_due = false;
        backup_request(backup, text_of(""), NULL);
    }
    bool is_mending = backup->state == BACKUP_MENDING;
    if (backup->state == BACKUP_WANTED ||
        (is_mending && vault_has_checkpointed(vault, backup->round) && !vault->purge_due)) {
        backup->state = BACKUP_RUNNING;
        return true;
    }
    return false;
}

void backup_run_try(struct backup *backup, const struct vault *vault)
{
    findings_close(&backup->findings);
    findings_open(&backup->findings);
    backup->done = writer_backup(vault->writer, backup->name, &backup->findings, &backup->fault);
}

void backup_end_try(struct backup *backup, struct vault *vault)
{
    if (backup->done || backup->fault.kind != FAULT_DAMAGED) {
        finish(backup);
        return;
    }
    bool is_mending = ++backup->tries < MOST_TRIES && mending_begin(vault, &backup->findings);
    // Even without that, a start must not have to replay the `load` of a damaged save.
    backup->round = vault_request_checkpoint(vault);
    if (is_mending)
        backup->state = BACKUP_MENDING;
    else
        finish(backup);
}
