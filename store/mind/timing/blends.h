// Blending: what an NPC's longer bags still hold of days whose episodes are gone.
#pragma once

#include "store/base/shortlist.h"
#include "store/mind/timing/chronobag.h"

struct blend {
    struct text task;
    const struct day_part *part;
    double activation;
    struct bag bag;
};

// Both give a finished shortlist of `struct blend`.

// The top-level tasks of a period, each with each part once, the most active first. With `about`,
// only those that are that task or are linked to it.
struct shortlist blends_of_period(const struct graph *graph, const struct entity *npc,
                                  const struct period *period, struct text about, size_t limit);

// The times of one task, object, person or place, the latest first. For anything but a task, `task`
// is the top-level one that it is most strongly linked to.
struct shortlist blends_of_subject(const struct graph *graph, const struct entity *npc,
                                   struct text about, size_t limit);
