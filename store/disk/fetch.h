// Reads checkpoints, saves and runs of their rows. It blocks on the disk, and touches no world.
#pragma once

#include "store/disk/commit.h"
#include "store/disk/sql.h"
#include "store/engine/scan.h"

// One world as a checkpoint, a save or the living world has it.
struct view {
    int64_t world;
    struct text spans;
};

struct page_request {
    struct text after, mentions; // see struct scan
    bool is_whole;
    size_t bytes; // it stops once it has read so many
};

// The page must be empty. The connection must know spans_have.
void fetch_page(sqlite3 *db, struct view view, const struct page_request *request,
                struct row_page *page, struct fault *fault);

// From the columns FETCH_CHECKPOINT_COLUMNS. The caller frees it.
#define FETCH_CHECKPOINT_COLUMNS                                                                   \
    "name, body, checksum, generation, base, first_batch, mind_sum, spans"
struct change *fetch_checkpoint_from(sqlite3_stmt *columns);

// How much of a checkpoint or a save is checked when it is opened. For most games that is all.
#define FETCH_CHECKED_BYTES ((size_t)1 << 20)

// The latest checkpoint has the empty name. It checks the first `*checked_bytes` of its minds, and
// takes what it read from that.
void fetch_checkpoint(sqlite3 *db, int64_t world, struct text name, size_t *checked_bytes,
                      struct fetched *fetched);
