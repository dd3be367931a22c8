// Every world of a data folder, and the bookkeeping that gets their changes onto the disk.
//
// It never blocks and knows no clock. Its owner drives it: vault_work for small steps of sweeps
// and checkpoints, and in turn vault_seal, writer_commit (on any thread) and vault_committed.
#pragma once

#include "store/disk/shelf.h"
#include "store/disk/writer.h"

// About 5 ms of a disk's time, so a checkpoint delays the journal by no more than that.
#define CHECKPOINT_BYTES_A_COMMIT ((size_t)1 << 20)

struct vault {
    struct database database;
    struct writer *writer;
    struct rules *default_rules;
    struct rules *file_rules; // the defaults and the rules file
    uint64_t hash_seed;
    size_t checkpoint_bytes; // the least journal that is worth a checkpoint

    struct shelf_ref {
        struct shelf *shelf;
    } * shelves; // by name
    uint32_t shelf_count, shelf_capacity, next_to_work, steps;
    int64_t last_row;
    size_t world_bytes; // as of vault_measure, and as its owner adds what writes take

    struct outbox outbox;
    struct commit commit;
    size_t unsealed_bytes; // journalled since the last seal
    bool has_commit;       // it is under way, or has failed and awaits a retry
    bool failing;          // until that retry succeeds, writes must be refused
    struct fault failure;  // a copy, as the retry writes to the commit's own
    bool trim_due;
    bool purge_due; // erased ids are on disk, and until they are purged only batches are committed
    bool purge_failed; // the next request for a checkpoint tries it again
    struct fault purge_failure;
    bool check_due; // its owner should have the database checked, and mend what is found
    uint64_t commits_done;

    // The latest request for a checkpoint; the latest that `commit` completes; the latest met.
    uint64_t checkpoint_round, round_sealed, round_on_disk;
};

// Reads every world into memory, except that a damaged one gets a shelf with `damage`. NULL with a
// fault that says what to do. With no folder, the database is a new one in memory.
struct vault *vault_open(const char *folder, size_t checkpoint_bytes, uint64_t hash_seed,
                         struct fault *fault);

// Drops whatever is not yet committed.
void vault_close(struct vault *vault);

static inline uint64_t vault_hash_name(const struct vault *vault, struct text name)
{
    return checksum_of(name, name, (int64_t)vault->hash_seed, 0);
}

struct shelf *vault_find(const struct vault *vault, struct text name);
struct shelf *vault_shelf_at(const struct vault *vault, int64_t row);

// Those that exist, or else those that are dropped or have had only refused writes.
size_t vault_count_worlds(const struct vault *vault, bool existing);

struct shelf *vault_add(struct vault *vault, struct text name);

// Takes back vault_add, if nothing came of it.
void vault_discard_if_unused(struct vault *vault, struct shelf *shelf);

// Lets go of the timeline and the clients' `seq` of the oldest dropped world, if the disk is idle.
// Returns its world, which lasts until the vault next works, or NULL.
struct world *vault_forget_dropped(struct vault *vault, const struct shelf *spared);

// Gives a world the rules file in place of the one that it had, through its journal. False, with
// the reason, if that leaves it with the old value of a rule, or with all of its old rules.
bool vault_adopt_file_rules(struct vault *vault, struct shelf *shelf, struct fault *fault);

// Differs from that of any other world or timeline, in this database or another.
uint64_t vault_identity(const struct vault *vault, const struct shelf *shelf);

// Adds up `world_bytes`.
void vault_measure(struct vault *vault);

// Does a few microseconds of work. False if there is none, or none until a commit is done.
bool vault_work(struct vault *vault);

// Asks for a checkpoint of every world that has a journal. vault_has_checkpointed then says when
// they are all on disk.
uint64_t vault_request_checkpoint(struct vault *vault);

static inline bool vault_has_checkpointed(const struct vault *vault, uint64_t round)
{
    return vault->round_on_disk >= round;
}

// Its owner calls this after each write that a world accepts. `bytes` is what it journalled.
static inline void vault_note_write(struct vault *vault, size_t bytes)
{
    vault->unsealed_bytes += bytes;
}

// Bytes that are waiting for the disk.
static inline size_t vault_backlog(const struct vault *vault)
{
    return vault->unsealed_bytes + vault->outbox.bytes;
}

// What was applied so far is on disk once `commits_done` reaches this.
static inline uint64_t vault_ticket(const struct vault *vault)
{
    return vault->commits_done + vault->has_commit + (vault->unsealed_bytes > 0);
}

static inline bool vault_has_checkpoint_to_write(const struct vault *vault)
{
    return vault->outbox.checkpoint_bytes > 0 || vault->trim_due || vault->purge_due;
}

// The next commit, or the failed one again. NULL if there is nothing to write.
struct commit *vault_seal(struct vault *vault);
void vault_committed(struct vault *vault);
