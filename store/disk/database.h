// The SQLite file in a data folder. One thread at a time may use it.
#pragma once

#include "store/base/buffer.h"
#include "store/disk/litestream.h"
#include "store/disk/mark.h"
#include "store/disk/reserve.h"
#include "store/disk/sql.h"

#define DATABASE_BUSY_TIMEOUT_MS 2000
// The log is folded in every 2 MB, because the commit that does so holds up the next.
#define DATABASE_LOG_FRAMES 256

struct database {
    struct folder folder;
    sqlite3 *db;
    struct ledger ledger;
    int mark;
    struct reserve reserve;
    struct litestream litestream;
    bool writable;
    struct buffer damaged_worlds; // their ids, for which `is_damaged(world)` is true in SQL
};

#define DATABASE_CLOSED ((struct database){.folder.lock = -1, .mark = -1, .reserve.file = -1})

// Locks the folder, makes a database if it has none, and checks and migrates the one that it has.
// No other row changes until database_accept. Close it even if this fails.
// With no folder, it is a new one in memory.
bool database_open(struct database *database, const char *folder, struct fault *fault);

static inline bool database_is_in_memory(const struct database *database)
{
    return database->folder.lock < 0;
}

// Another connection, for reading. Close `*db` either way, unless the database is in memory, which
// has only the one.
bool database_connect(const struct database *database, sqlite3 **db, struct fault *fault);

// Checks all that belongs to no one world: the pages, the indexes and the keys.
bool database_check(sqlite3 *db, struct fault *fault);

// No row of a damaged world is deleted as useless, since what says so may be the damaged part.
void database_set_damaged(struct database *database, int64_t world, bool damaged);

// Its contents have been read.
bool database_accept(struct database *database, struct fault *fault);

// A new, empty database under another name, in place of any earlier one. Close `*db` either way.
bool database_draft(const struct folder *folder, sqlite3 **db, struct fault *fault);
void database_discard_draft(const struct folder *folder);

// Folds the log into the database and frees its room, unless somebody is reading it.
void database_empty_log(const struct database *database);

// False if another program has it open, or Litestream may at any moment. No statement may be
// prepared, and no reader connected. If it is true, database_adopt must follow.
bool database_take_alone(struct database *database);

// Takes the draft and puts it in the database's place, with no log left behind. Whether or not it
// succeeds, call database_reopen before the next use.
bool database_adopt(struct database *database, sqlite3 *draft, struct fault *fault);
bool database_reopen(struct database *database, struct fault *fault);

void database_close(struct database *database);

// Adds what to do about it, if the fault is damage. Returns false.
bool database_advise(const struct database *database, struct fault *fault);
