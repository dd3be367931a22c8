// Finds entities by name. It reads every one, so it goes in steps, and writes may come in between.
#pragma once

#include "store/base/shortlist.h"
#include "store/world/world.h"

enum roster_match {
    ROSTER_PART,  // the id or the display name holds the text
    ROSTER_WHOLE, // one of them is the text
};

struct roster_entry {
    struct text id;
    struct entity *entity;
};

struct roster {
    enum roster_match match;
    struct buffer wanted, after, scratch;
    uint32_t next_entity;
    size_t total;           // of matches so far
    struct shortlist found; // of roster_entry: the first by id
};

// Letter case does not matter in `wanted`. Only ids that sort after `after` are found.
void roster_init(struct roster *roster, enum roster_match match, struct text wanted,
                 struct text after, size_t limit);
void roster_close(struct roster *roster);

// True once it has read them all.
bool roster_step(struct roster *roster, const struct world *world);
