// Finds, among the subjects that an NPC knows, the one that it believes to be most like another.
#pragma once

#include "store/base/keymap.h"
#include "store/mind/belief/model.h"

// For each believed value, the models that hold it. Start with `beliefs` alone: the rest is made by
// the first search, and the models must not change from then on.
struct lookalikes {
    const struct beliefs *beliefs;
    struct keymap features;
    uint32_t *starts;   // for each feature, and one more: where its holders start
    uint32_t *holders;  // the places of models
    uint32_t *overlaps; // for each model; 0 between searches
};

void lookalikes_close(struct lookalikes *lookalikes);

struct lookalike_filter {
    bool (*admits)(term_id subject, const void *context); // NULL admits all
    const void *context;
};

// The other model that shares the most believed values with this one, whereabouts aside, or NULL if
// none shares any. `dice` settles a tie.
const struct model *lookalikes_find(struct lookalikes *lookalikes, const struct model *model,
                                    struct lookalike_filter filter, dice_key dice);
