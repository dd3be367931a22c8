// Finds entities by name. It reads every one, so it goes in steps, and writes may come in between.
#pragma once

#include "store/base/shortlist.h"
#include "store/engine/scan.h"

struct roster_entry {
    struct text id;
    term_id name, kind;
};

struct roster {
    struct buffer wanted, after, scratch;
    struct scan scan;
    size_t total;           // of matches so far
    struct shortlist found; // of roster_entry: the first by id
    struct buffer held;     // the terms of all that were ever on that
};

// It finds those whose id or display name holds `wanted`, in any letter case, and whose id sorts
// after `after`.
void roster_init(struct roster *roster, struct text wanted, struct text after, size_t limit);
void roster_close(struct roster *roster, struct world *world);

enum scan_state roster_step(struct roster *roster, struct world *world);
