// Checks a whole database for what would stop a start or a `load`. It holds one mind at a time,
// and so checks the journal without replaying it. It touches no world, and can run on any thread.
#pragma once

#include "store/disk/commit.h"
#include "store/disk/sql.h"

enum audit_depth {
    AUDIT_CHECKSUMS,
    AUDIT_DECODING, // each mind is also read, which takes several times as long
};

// What is damaged. Rows that no checkpoint or save uses do not count.
struct findings {
    bool file;                // SQLite's own structure, and then the rest is unknown
    struct change_list minds; // the first few hundred rows, without their bodies
    struct buffer worlds;     // the ids of those that would not start
};

void findings_open(struct findings *findings);
void findings_close(struct findings *findings);

// False with the first damage, which is a FAULT_DAMAGED, or with why the database cannot be read.
bool audit_database(sqlite3 *db, enum audit_depth depth, struct findings *findings,
                    struct fault *fault);
