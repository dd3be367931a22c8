// `pin`: keeps a line or a deed for good once it is remembered, or lets it fade again.
#pragma once

#include "store/mind/mind.h"

struct pinning {
    term_id npc;
    uint64_t episode;
    bool is_pinned;
};

bool pinning_check(struct world *world, const struct pinning *pinning, struct fault *fault);

// Returns whether the NPC still remembers it.
bool pinning_apply(struct world *world, const struct pinning *pinning);
