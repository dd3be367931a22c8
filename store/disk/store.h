// Every world of a data folder, and the bookkeeping that gets their changes onto the disk.
//
// It knows no clock. Its owner drives it: store_work for small steps of sweeps, checkpoints and
// evictions; in turn store_seal, writer_commit (on any thread) and store_committed; and in turn
// store_begin_reading, reader_run (on any thread) and store_end_reading.
#pragma once

#include "store/disk/cache.h"
#include "store/disk/eviction.h"
#include "store/disk/world_table.h"
#include "store/disk/writer.h"

struct write;

struct store_limits {
    size_t checkpoint_bytes; // the least journal that is worth a checkpoint
    size_t cache_bytes;      // see struct cache
};

TAILQ_HEAD(stored_world_list, stored_world);

struct store {
    struct database database;
    struct writer *writer;
    struct rules *default_rules;
    struct rules *file_rules; // the defaults and the rules file
    uint64_t hash_seed;
    size_t checkpoint_bytes; // see replay_cost.c

    struct world_table worlds;
    struct stored_world_list busy;    // those that may have work, or something for the next commit
    struct stored_world_list dropped; // the oldest first
    uint32_t existing_count, steps;
    int64_t last_row;
    size_t world_bytes, dropped_bytes, rule_bytes; // the first includes the others
    bool is_recovering;

    struct cache cache;
    struct eviction eviction;

    struct outbox outbox;
    struct commit commit;
    size_t unsealed_bytes; // journalled since the last seal
    bool has_commit;       // it is under way, or has failed and awaits a retry
    bool failing;          // that, or the disk is full: writes must be refused
    bool full;             // it is `failing` for want of room alone, so deletions can be committed
    struct fault failure;  // a copy, as the retry writes to the commit's own
    bool trim_due;
    bool purge_due; // erased ids are on disk
    bool purge_has_begun;
    bool purge_is_retry; // one passing fault should not get a waiting `load` refused
    bool purge_failed;   // twice running. The next request for a checkpoint tries it again
    struct fault purge_failure;
    bool check_due; // its owner should have the database checked, and mend what is found
    uint64_t commits_done;
    size_t looks; // at the clock, by store_note_time

    // The latest request for a checkpoint; the latest that `commit` completes; the latest met.
    uint64_t checkpoint_round, round_sealed, round_on_disk;
};

// Opens every world, except that a damaged one gets a stored world with `damage`. NULL with a fault
// that says what to do. With no folder, the database is a new one in memory.
struct store *store_open(const char *folder, struct store_limits limits, uint64_t hash_seed,
                         struct fault *fault);

// Drops whatever is not yet committed.
void store_close(struct store *store);

static inline uint64_t store_hash_name(const struct store *store, struct text name)
{
    return checksum_of(name, name, (int64_t)store->hash_seed, 0);
}

static inline struct stored_world *store_find(const struct store *store, struct text name)
{
    return world_table_named(&store->worlds, name);
}

static inline struct stored_world *store_world_at(const struct store *store, int64_t row)
{
    return world_table_at(&store->worlds, row);
}

// NULL for a scratch world, or one that has been replaced.
static inline struct stored_world *stored_world_of(const struct world *world)
{
    return world->cold.keeper;
}

// Those that exist, or else those that are dropped or have had only refused writes.
static inline size_t store_count_worlds(const struct store *store, bool existing)
{
    return existing ? store->existing_count : store->worlds.count - store->existing_count;
}

struct stored_world *store_add(struct store *store, struct text name);

// Takes back store_add, if nothing came of it.
void store_discard_if_unused(struct store *store, struct stored_world *stored);

// Somebody still asks about it, so it is the last to be forgotten.
void store_renew_dropped(struct store *store, struct stored_world *stored);

// Lets go of the timeline and the clients' `seq` of the oldest dropped world. False if that is the
// latest too, or the disk is busy with it.
bool store_forget_dropped(struct store *store);

// Gives a world the rules file in place of the one that it had, through its journal. False, with
// the reason, if that leaves it with the old value of a rule, or with all of its old rules.
bool store_adopt_file_rules(struct store *store, struct stored_world *stored, struct fault *fault);

// Differs from that of any other world or timeline, in this database or another.
uint64_t store_identity(const struct store *store, const struct stored_world *stored);

// Journals and applies a write that no client sent.
void store_apply_own(struct store *store, struct stored_world *stored, struct write *write);

// Gives effect to the erasures that the world has surveyed.
void store_scrub(struct store *store, struct stored_world *stored);

// Whoever has used a world calls both, so that its work is done and its size is counted.
void store_wake(struct store *store, struct stored_world *stored);
void store_measure_world(struct store *store, struct stored_world *stored);

// Begins to take every cold mind through its nights and broadcasts, which frees what those keep.
void store_bring_up_to_date(struct store *store);

// Does a few microseconds of work. False if there is none, or none until the disk has moved on.
bool store_work(struct store *store);

// Once every waiting call has been tried again. True if another turn should follow at once.
bool store_end_turn(struct store *store);

// Four times a second, so that a world which has gone quiet gets a checkpoint.
void store_note_time(struct store *store);

// The rows that some world wants. NULL if there are none, or others are being read.
struct reading_list *store_begin_reading(struct store *store);
void store_end_reading(struct store *store);

// Asks for a checkpoint of every world that has a journal. store_has_checkpointed then says when
// they are all on disk.
uint64_t store_request_checkpoint(struct store *store);

static inline bool store_has_checkpointed(const struct store *store, uint64_t round)
{
    return store->round_on_disk >= round;
}

// Bytes that are waiting for the disk.
static inline size_t store_backlog(const struct store *store)
{
    return store->unsealed_bytes + store->outbox.bytes;
}

// What was applied so far is on disk once `commits_done` reaches this.
static inline uint64_t store_ticket(const struct store *store)
{
    return store->commits_done + store->has_commit + (store->unsealed_bytes > 0);
}

// Its owner calls this after each write that a world accepts. `bytes` is what it journalled.
static inline void store_note_write(struct store *store, struct stored_world *stored, size_t bytes)
{
    store->unsealed_bytes += bytes;
    stored->ticket = store_ticket(store);
    stored->write_count++;
}

static inline bool store_has_checkpoint_to_write(const struct store *store)
{
    return store->outbox.checkpoint_bytes > 0 || store->trim_due || store->purge_due;
}

// The next commit, or the failed one again. NULL if there is nothing to write, except that on a
// full disk even an empty commit looks for room.
struct commit *store_seal(struct store *store);
void store_committed(struct store *store);
