// Deletes what checkpoints have made useless: the journal that they cover, and rows of minds that
// no checkpoint or save has any more. All at once, that would hold up the writes behind it.
#pragma once

#include "store/base/buffer.h"
#include "store/disk/sql.h"

// Zero it to start.
struct trim_queue {
    struct buffer worlds; // the ids of those whose journals may have batches to spare
    size_t left;          // of them, once the transaction under way has been committed

    // The generations that a crash left unfinished, which no checkpoint shows yet.
    struct buffer abandoned;
    bool has_swept_abandoned; // or at least has begun to
};

void trim_queue_close(struct trim_queue *queue);

static inline void trim_queue_add(struct trim_queue *queue, int64_t world)
{
    BUFFER_PUSH(&queue->worlds, world);
}

// Finds what an earlier run or a purge has left. A start calls it before it writes any row.
// `*is_due` says whether there is anything.
bool trim_find(sqlite3 *db, struct trim_queue *queue, bool is_start, bool *is_due,
               struct fault *fault);

// Inside a transaction. Once that is committed, call trim_committed.
bool trim_some(sqlite3 *db, struct trim_queue *queue, bool *more, struct fault *fault);
void trim_committed(struct trim_queue *queue);
