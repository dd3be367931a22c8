// The slow half of storage. These calls block on the disk and touch no world, so they can run on
// other threads: one commit, and one backup or check, at a time.
#pragma once

#include "store/disk/audit.h"
#include "store/disk/commit.h"
#include "store/disk/database.h"

struct writer;

// Borrows an accepted database.
struct writer *writer_new(struct database *database);
void writer_free(struct writer *writer);

// Sets `commit->done` once it is all on disk, or else `commit->fault`.
void writer_commit(struct writer *writer, struct commit *commit);

// Copies what has been committed to backups/NAME.db, if the copy passes an audit. The name must
// hold no path. With the empty name, it only audits the database itself.
bool writer_backup(struct writer *writer, const char *name, struct findings *findings,
                   struct fault *fault);
