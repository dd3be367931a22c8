// What the loop hands to the writer thread: changes that reach the disk together or not at all.
#pragma once

#include "store/base/fault.h"
#include "store/names/pieces.h"

#include <sys/queue.h>

enum change_kind {
    CHANGE_BATCH,      // `body` is journal batch `batch`; `key` is the world's name
    CHANGE_MIND,       // `body` is the row of entity `key` in `generation`
    CHANGE_NAMES,      // see name_list.h
    CHANGE_CHECKPOINT, // `generation` is whole, and the journal now starts at `batch`
    CHANGE_FORGET,     // nothing is left of a dropped world
    CHANGE_WORLD,      // the world's own row again: `key` is its name and `batch` its next

    // These go with a checkpoint, and are always committed with it.
    CHANGE_SAVE,    // as a checkpoint, which is kept under the name `key`
    CHANGE_UNSAVE,  // that is no longer kept
    CHANGE_ERASURE, // the id `key` is to be purged from rows up to `generation`

    // Changes nothing. It reads the save `key`.
    CHANGE_FETCH,
};

STAILQ_HEAD(change_list, change);

// Owns its bytes, or holds them, so the thread needs nothing of any world.
struct change {
    STAILQ_ENTRY(change) in_order;
    enum change_kind kind;
    int64_t world, generation, batch;
    int64_t base; // where a checkpoint's last span starts
    int64_t day;  // that a mind has reached
    uint64_t checksum, head_checksum;
    uint64_t mind_sum; // the checksums of a checkpoint's minds XORed, so that a lost one shows
    uint64_t number;   // among the world's rows that have been posted, or 0
    size_t key_size, body_size;
    size_t head_size;      // of the body's first part: an entity's truth, or a checkpoint's spans
    struct pieces *pieces; // if it is not NULL, there is no body until change_finish
    bool is_finished;
    char bytes[];
};

struct change *change_new(enum change_kind kind, struct text key, struct text body);
// Takes the pieces.
struct change *change_of_pieces(enum change_kind kind, struct text key, struct pieces *body);
// The writer's share of the work: it joins the pieces, and gives a batch its checksum.
void change_finish(struct change *change);
// Of a finished change, which heap_free can then free.
void change_drop_pieces(struct change *change);
void change_free(struct change *change);
void changes_free(struct change_list *changes);

static inline struct text change_key(const struct change *change)
{
    return (struct text){change->bytes, change->key_size};
}

static inline struct text change_body(const struct change *change)
{
    return (struct text){change->bytes + change->key_size, change->body_size};
}

static inline struct text change_head(const struct change *change)
{
    return (struct text){change->bytes + change->key_size, change->head_size};
}

static inline struct text change_tail(const struct change *change)
{
    return (struct text){change->bytes + change->key_size + change->head_size,
                         change->body_size - change->head_size};
}

static inline size_t change_bytes(const struct change *change)
{
    return sizeof *change + change->key_size + change->body_size;
}

// The same in the disk's time, where even a tiny row costs as much as a kilobyte or two.
static inline size_t change_effort(const struct change *change)
{
    return change_bytes(change) + 2048;
}

// A checkpoint or a save, as it has been read back.
struct fetched {
    struct change *row; // NULL if there is none
    const char *damage; // what is wrong with its minds, or NULL
    bool failed;
    struct fault fault;
};

enum purge_state {
    PURGE_IDLE,
    PURGE_RUNNING, // the purge takes a step after the commit
    PURGE_DONE,
    PURGE_FAILED,
};

// Running one twice does no harm: a commit that reported a failure may have reached the disk.
struct commit {
    struct change_list changes; // a fetch can only be the last
    bool trim; // in: delete some of what checkpoints have made useless; out: more of it is left
    bool done;
    struct fault fault;
    struct fetched fetched;
    enum purge_state purge;
    struct fault purge_fault;
    bool purge_met_damage;
};

// Covers a row's place as well as its bytes, so a row that has moved is damaged too.
uint64_t checksum_of(struct text body, struct text owner, int64_t generation, int64_t batch);
uint64_t checksum_of_pieces(const struct pieces *body, struct text owner, int64_t generation,
                            int64_t batch);
