// An NPC who believes that the `identity` of one id is another holds the first's deeds against the
// second. The first is called a mask.
#pragma once

#include "store/mind/belief/model.h"

#define IDENTITY text_of("identity")

// The label of that attribute, or 0 if the NPC has no belief that uses it.
term_id masks_attribute(const struct world *world, const struct entity *npc);

struct mask {
    term_id id;
    bool is_certain; // it has more than somebody's word for it, so the good deeds count too
    term_id wearer;  // a label, which may spell `id` itself
};

// Each gives a buffer of `struct mask`, for the caller to close.
struct buffer masks_of(const struct world *world, const struct entity *npc, term_id wearer);
struct buffer masks_of_all(const struct world *world, const struct entity *npc);
