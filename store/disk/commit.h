// What the loop hands to the writer thread: changes that reach the disk together or not at all.
#pragma once

#include "store/base/buffer.h"
#include "store/base/fault.h"

#include <sys/queue.h>

enum change_kind {
    CHANGE_BATCH,      // `body` is journal batch `batch`; `key` is the world's name
    CHANGE_MIND,       // `body` is the row of entity `key` in `generation`
    CHANGE_CHECKPOINT, // `generation` is whole, and the journal now starts at `batch`
};

// Owns its bytes, so the thread shares nothing with any world.
struct change {
    STAILQ_ENTRY(change) in_order;
    enum change_kind kind;
    int64_t world, generation, batch;
    uint64_t checksum;
    size_t key_size, body_size;
    char bytes[];
};

STAILQ_HEAD(change_list, change);

struct change *change_new(enum change_kind kind, struct text key, struct text body);
void changes_free(struct change_list *changes);

static inline struct text change_key(const struct change *change)
{
    return (struct text){change->bytes, change->key_size};
}

static inline struct text change_body(const struct change *change)
{
    return (struct text){change->bytes + change->key_size, change->body_size};
}

static inline size_t change_bytes(const struct change *change)
{
    return sizeof *change + change->key_size + change->body_size;
}

// Running one twice does no harm: a commit that reported a failure may have reached the disk.
struct commit {
    struct change_list changes;
    bool trim; // in: delete some of the journal that checkpoints cover; out: more of it is left
    bool done;
    struct fault fault;
};

// Covers a row's place as well as its bytes, so a row that has moved is damaged too.
uint64_t checksum_of(struct text body, struct text owner, int64_t generation, int64_t batch);
