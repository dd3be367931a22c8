// Lists a world's groups. It finds their rosters among all entities, and then reads only those. It
// goes in steps, and writes may come in between.
#pragma once

#include "store/base/shortlist.h"
#include "store/engine/scan.h"

struct group_entry {
    struct text name;
    uint32_t members, notices;
};

struct group_list {
    struct buffer after;
    struct scan scan;
    struct buffer rosters; // of held ids
    bool has_rosters;
    size_t total;           // of those whose name sorts after `after`
    struct shortlist found; // of `struct group_entry`, by name
    struct buffer held;     // the names of all that were ever on that
};

void group_list_init(struct group_list *list, struct text after, size_t limit);
void group_list_close(struct group_list *list, struct world *world);

enum scan_state group_list_step(struct group_list *list, struct world *world);
