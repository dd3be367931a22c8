// The copies of minds that were last disclosed. A player asks one question after another, and
// disclosing takes longer than answering.
#pragma once

#include "store/store.h"

#define RECENT_COPIES 16
#define RECENT_COPY_MAX_BYTES ((size_t)128 << 10) // of its row; it takes about five times that

struct recent_copies {
    struct recent_copy {
        struct mind_copy copy; // it has no rules if the place is free
        struct buffer listener;
    } all[RECENT_COPIES];
    unsigned next;
    uint64_t last_number;
};

void recent_copies_close(struct recent_copies *recent);

// As mind_copy_begin without the lines, but from a recent copy if the NPC has not changed since.
void recent_copies_begin(struct recent_copies *recent, struct mind_copy *copy, struct world *world,
                         struct entity *npc);

// Gives a whole copy what was disclosed from its like, if that is here.
void recent_copies_draw(struct recent_copies *recent, struct mind_copy *copy, struct text listener);

static inline bool recent_copies_would_keep(const struct mind_copy *copy)
{
    return copy->disclosed && copy->size <= RECENT_COPY_MAX_BYTES;
}

// Takes both over.
void recent_copies_keep(struct recent_copies *recent, struct mind_copy copy,
                        struct buffer listener);
