// The slow half of storage. These calls block on the disk and touch no world, so they can run on
// other threads: one commit, and one backup or check, at a time.
#pragma once

#include "store/disk/audit.h"
#include "store/disk/commit.h"
#include "store/disk/database.h"
#include "store/disk/reader.h"

struct writer;

#define WRITER_READERS 2

// Borrows the database, which must be accepted before the first commit, and its readers.
struct writer *writer_new(struct database *database, struct reader *const readers[WRITER_READERS]);
void writer_free(struct writer *writer);

// Before the first commit: whether an earlier run has left anything to trim.
bool writer_find_trimming(struct writer *writer, bool *is_due, struct fault *fault);

// Sets `commit->done` once it is all on disk, or else `commit->fault`.
void writer_commit(struct writer *writer, struct commit *commit);

// Copies what has been committed to backups/NAME.db, if the copy passes an audit. The name must
// hold no path. With the empty name, it only audits the database itself.
bool writer_backup(struct writer *writer, const char *name, struct findings *findings,
                   struct fault *fault);
