// Shares the database with Litestream, which copies the log to a replica. All of this does nothing
// to a database that Litestream has never opened.
//
// Litestream copies the log, lets go of it, and then restarts it. Version 0.5.10 misses whatever is
// committed in between, and its replica is then corrupt without an error. So the daemon holds the
// log against a restart, and lets go only when Litestream is sure to copy every commit first.
#pragma once

#include "store/disk/folder.h"
#include "store/disk/sql.h"

// The sidecar, docs/deploy/replica/replica.sh, leaves this in the data folder.
#define SUPERSEDED_FILE DATABASE_FILE "-superseded"

struct database;

struct litestream {
    bool has_opened; // the database, now or once
    int locks;       // a descriptor of the -shm file, if `has_opened`
    sqlite3 *holder; // a connection whose read transaction holds the log
    int64_t tries;   // Litestream's count of its tries to restart the log, as of our last commit
    uint64_t salt;   // the log's, as of then
    int64_t next_pause_ms, length_at_pause; // after one that was in vain
};

// False if another daemon has taken over the replica.
bool litestream_check_owner(const struct folder *folder, struct fault *fault);

// Around every run of writes. The first pauses if Litestream is about to restart the log.
bool litestream_before_writes(struct database *database, struct fault *fault);
void litestream_after_writes(struct database *database);

// Now and then between those runs, so that Litestream need not wait for the next.
void litestream_note_time(struct database *database);

// Or any other program is, once Litestream has been.
bool litestream_is_attached(const struct database *database);

// Within a run: makes the log so long that Litestream restarts it.
bool litestream_fill_log(struct database *database, struct fault *fault);

// Litestream keeps two tables of its own, and makes them only when it starts.
bool litestream_copy_tables(sqlite3 *from, sqlite3 *to, struct fault *fault);
#define LITESTREAM_DROP_TABLES                                                                     \
    "DROP TABLE IF EXISTS _litestream_seq; DROP TABLE IF EXISTS _litestream_lock"

// Closes the database's own connection too.
void litestream_close(struct database *database);
