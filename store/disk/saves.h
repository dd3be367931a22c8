// The names of a world's saves. What they hold is only on disk.
#pragma once

#include "store/base/buffer.h"

struct save {
    struct buffer name;
    int64_t clock;
    int64_t generation;
    bool damaged; // as far as the start could tell, which does not read its minds
};

// Zero it to start.
struct saves {
    struct save *items; // the oldest first
    uint32_t count, capacity;
};

void saves_close(struct saves *saves);
const struct save *saves_find(const struct saves *saves, struct text name);

// As the newest, in place of any with that name.
struct save *saves_add(struct saves *saves, struct text name, int64_t clock, int64_t generation);
void saves_remove(struct saves *saves, struct text name);
