// Finds entities by name. It reads every one, so it goes in steps, and writes may come in between.
#pragma once

#include "store/base/shortlist.h"
#include "store/engine/scan.h"

struct roster_entry {
    struct text id;
    unsigned rank; // the order is by this, and then by id
    term_id name, kind;
    bool is_dead, is_inanimate;
};

struct roster_query {
    struct text words; // each is in the id or the display name, but for letter case and accents
    struct text group; // no data for anybody
    bool omits_the_dead, omits_the_living;
    bool has_people_first; // or else every rank is 0
    struct roster_entry after;
    size_t limit;
};

struct roster {
    struct roster_query query;
    struct buffer texts; // blocks, for the query's
    struct buffer names, scratch;
    struct keymap kinds;     // their terms, which are held
    struct buffer inanimate; // a bool for each of those
    struct scan scan;
    size_t total;           // of matches so far
    struct shortlist found; // of roster_entry
    struct buffer held;     // the terms of all that were ever on that
};

void roster_init(struct roster *roster, const struct roster_query *query);
void roster_close(struct roster *roster, struct world *world);

enum scan_state roster_step(struct roster *roster, struct world *world);
