// The ids that a moved mind's episodes and lines get in their new world.
#pragma once

#include "store/mind/mind.h"

// How a world numbers episodes.
struct numbering {
    uint64_t identity;
    uint64_t last_id;
    struct imported_id_ranges imported_ids;
};

// A sorted table from old ids to new. Close it as a buffer.
// `to` gains what is used up, and must have room for ID_RANGES_MAX ranges. A `copy` is another
// person than the original, so its own deeds are new ones.
struct buffer renumbering_plan(const struct entity *npc, const struct numbering *from,
                               struct numbering *to, bool copy);

// 0 if the mind had no such episode.
uint64_t renumbering_find(const struct buffer *plan, uint64_t id);
