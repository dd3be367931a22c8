// The slow half of storage. Both calls block on the disk and touch no world, so they can run on
// other threads: one commit and one backup at a time.
#pragma once

#include "store/disk/commit.h"
#include "store/disk/database.h"

struct writer;

// Borrows an accepted database.
struct writer *writer_new(struct database *database);
void writer_free(struct writer *writer);

// Sets `commit->done` once it is all on disk, or else `commit->fault`.
void writer_commit(struct writer *writer, struct commit *commit);

// Copies what has been committed to backups/NAME.db. The name must hold no path.
bool writer_backup(struct writer *writer, const char *name, struct fault *fault);
