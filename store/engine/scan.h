// Shows each of a world's entities once, in small steps: first those in memory, and then the cold
// ones, which leave again at once. Writes may come in between.
#pragma once

#include "store/base/keymap.h"
#include "store/engine/residence.h"

enum scan_state {
    SCAN_MORE,
    SCAN_WAITING, // for the disk, or for other scans to end
    SCAN_DONE,
    SCAN_FAILED, // see `fault`. Another step tries again
};

// Rows in the order of their ids, as the keeper reads them for a scan.
struct row_page {
    struct row_list rows;
    struct buffer last_id; // of all that it read, which may be more than it gives
    bool is_last, has_failed;
};

// Zero it and set the first few fields. It must then stay where it is until it is closed.
struct scan {
    bool reads_minds;       // or else only the truth
    bool skips_damage;      // or else a damaged row makes it fail
    bool is_urgent;         // the world's own, which does not queue behind those of calls
    struct buffer mentions; // a spelling. If it has any, a cold row with none of them is left out

    struct buffer listed; // of held ids; see scan_list
    struct terms *terms;  // of those
    struct world *world;  // while it is under way
    LIST_ENTRY(scan) in_world;
    uint64_t number;
    bool is_done, needs_disk;
    uint32_t left;      // of those in memory, or of those listed
    struct keymap seen; // the hashes of ids that came before their turn on disk
    struct buffer after;

    enum {
        PAGE_IN_HAND,
        PAGE_WANTED,
        PAGE_COMING,
    } page_state;
    struct row_page page;
    struct keymap evicted; // since the page was asked for, so that it may have their older rows
    bool is_page_stale;    // it may lack an entity altogether

    struct entity *current;
    bool is_cold, is_claimed; // of that one
    struct fault *fault;      // NULL unless the last step failed
};

// It is given an entity that is up to date, and must retain any term that it keeps. It returns the
// effort that it spent.
typedef int64_t scan_visitor(void *context, struct world *world, struct entity *entity);

enum scan_state scan_step(struct scan *scan, struct world *world, scan_visitor *visit,
                          void *context);

// Makes it show only these, or those of all such calls before its first step.
void scan_list(struct scan *scan, struct world *world, struct term_list ids);

// The first step does this, unless the moment matters.
void scan_begin(struct scan *scan, struct world *world);

// It is then done. This may come at any time between steps, and more than once.
void scan_close(struct scan *scan);

// For whoever needs an entity before the scan comes to it. False if it has been had already.
bool scan_claim(struct scan *scan, struct text id);

// For the keeper. It takes the page. `fault` is read if that has failed.
void scan_deliver(struct scan *scan, struct row_page *page, const struct fault *fault);
void row_page_close(struct row_page *page);

// False if one of those that the world makes for itself is failing.
bool scans_check(const struct world *world, struct fault *fault);

void scans_note_eviction(struct world *world, const struct entity *entity);

// The rows from before a renewal can no longer be read. An entity that it has brought into memory
// may have no other yet, so each scan goes through those in memory again.
void scans_note_lost_rows(struct world *world);
