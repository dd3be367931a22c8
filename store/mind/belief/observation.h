// An NPC looks at somebody or something.
#pragma once

#include "store/mind/mind.h"

struct observation {
    term_id npc, subject, place;
    bool sure;      // nothing escapes notice
    bool disguised; // it sees the attributes below in place of the true ones
    struct attribute *attributes;
    uint32_t attribute_count;
};

void observation_make(struct world *world, const struct observation *observation, int64_t t);
