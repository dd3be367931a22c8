// One NPC tells a whole group.
#pragma once

#include "store/mind/mind.h"

// An episode, or else a subject's attributes.
struct announcing {
    term_id npc, group, roster, place;
    uint64_t episode;
    term_id blame, subject;
    struct attribute *attributes;
    uint32_t attribute_count;
    int64_t until; // 0 if it is only for those who are members now
};

bool announcing_check(struct world *world, const struct announcing *announcing, int64_t t,
                      struct fault *fault);

// Returns how many members the group has.
uint64_t announcing_apply(struct world *world, const struct announcing *announcing, int64_t t);
