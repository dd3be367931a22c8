// Fits a mind to another world's clock and episode ids. It is done in a scratch world that holds
// nobody else.
#pragma once

#include "store/world/world.h"

struct relocation {
    int64_t days;              // by which every time moves
    int64_t clock;             // of the new world
    const struct buffer *plan; // see renumbering.h
    term_id new_id;
};

// Its task ends at the scratch world's clock, and nothing that it did there can be continued.
void relocate_mind(struct world *world, struct entity *entity, const struct relocation *relocation);
