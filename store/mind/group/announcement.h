// What a speaker said to a group: a deed with any amends for it, or else facts about one subject.
// It is kept as bytes until a member hears it.
#pragma once

#include "store/codec/codec.h"
#include "store/mind/belief/hearing.h"

struct announcement {
    term_id speaker, subject;
    struct tale tales[2];
    struct remark *remarks;
    uint32_t tale_count, remark_count;

    // Of one that has been opened.
    struct dictionary dictionary;
    struct buffer arrays;
};

void announcement_put(struct world *world, struct announcement *announcement, struct buffer *out);

// False if the bytes are damaged. Close it either way.
bool announcement_open(struct world *world, struct text bytes, struct announcement *announcement);
void announcement_close(struct world *world, struct announcement *announcement);

// The member must be up to date, and hears it at `t`.
void announcement_hear(struct world *world, struct entity *member, struct text bytes, int64_t t);
