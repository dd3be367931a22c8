// The high-water mark: how many commits the database is known to have had.
//
// SQLite takes a damaged or missing write-ahead log for one that a crash cut short, and opens
// without the commits that were in it. This small file notices. It is written after each commit
// and never synced, so it can lag the database but never lead it.
#pragma once

#include "store/disk/folder.h"

#define MARK_FILE DATABASE_FILE "-mark"

struct ledger {
    int64_t lineage; // random; a backup gets its own, so a mark never applies to one
    int64_t commits;
};

// False if there is no mark, or it is not whole.
bool mark_read(const struct folder *folder, struct ledger *ledger);

// Returns a descriptor for mark_write, or -1. Without a mark only the check is lost.
int mark_open(const struct folder *folder);
void mark_write(int file, struct ledger ledger);
