// Takes erased ids out of saves, for a purge that shows it their rows. It blocks on the disk.
#pragma once

#include "store/disk/mind_row.h"
#include "store/rules/rules.h"

// Zero it to start.
struct save_scrubber {
    sqlite3 *db;
    struct rules *rules; // its own, as those of the loop's worlds are not for this thread
    struct buffer erasures, saves;
    int64_t last_erasure; // its rowid
    bool is_surveyed;     // the first two stages are over
    struct buffer scratch;
};

// It deals with the erasures and the saves that there are now.
bool save_scrubber_open(struct save_scrubber *scrubber, sqlite3 *db, struct fault *fault);
void save_scrubber_close(struct save_scrubber *scrubber);

// Whether it is older than an erasure in its world.
bool save_scrubber_concerns(const struct save_scrubber *scrubber, int64_t world,
                            int64_t generation);

// A save may know names and values of theirs, and namesakes, that the living world does not. So
// show every row that it concerns to each stage in turn.
enum scrub_stage {
    SCRUB_GATHER,
    SCRUB_SPARE,
    SCRUB_REWRITE,
};

// For the last, `*result` is the row that takes its place, or NULL. The caller frees it.
bool save_scrubber_show(struct save_scrubber *scrubber, enum scrub_stage stage, int64_t world,
                        const struct stored_row *row, struct change **result, struct fault *fault);

// After all the minds. Takes a save's own row, and gives the one that replaces it.
struct change *save_scrubber_finish(struct save_scrubber *scrubber, struct change *save);
