// A backup, or a check of the database itself, one at a time. If it finds damage that memory can
// mend, it is tried again once that is on disk. Its host runs each try on another thread.
#pragma once

#include "store/store.h"

struct job;

struct backup {
    enum {
        BACKUP_IDLE,
        BACKUP_WANTED,
        BACKUP_RUNNING,
        BACKUP_MENDING,
        BACKUP_FINISHED, // until its owner has read the outcome
    } state;
    struct job *owner; // NULL if nobody is waiting for it
    char name[128];    // empty for a check
    unsigned tries;
    uint64_t round; // of the checkpoints that end the mending
    bool done;
    struct fault fault;
    struct findings findings;
};

// It must be idle.
void backup_request(struct backup *backup, struct text name, struct job *owner);

// Whoever asked for it has its outcome, or has gone.
void backup_disown(struct backup *backup);

// The host calls these in turn: the first at every chance until it is true, and the second on any
// thread.
bool backup_begin_try(struct backup *backup, struct store *store);
void backup_run_try(struct backup *backup, const struct store *store);
void backup_end_try(struct backup *backup, struct store *store);
