// Episode ids that came with moved minds. Each world of origin has a range of its own above the
// native ids, so two witnesses who arrive apart still share a deed, with no table of single ids.
#pragma once

#include "store/base/heap.h"

#include <stdbool.h>

#define ID_RANGES_MAX 1024
#define FIRST_IMPORTED_ID ((uint64_t)1 << 52)
// Below those lie the ids of what the game has not sent, such as a caught lie. Each is a hash, so
// it leaves the game's own numbering alone, and is the same in every world.
#define FIRST_HASHED_ID (FIRST_IMPORTED_ID / 2)
// And below those, the questions that NPCs have been asked, which are hashes too.
#define FIRST_QUESTION_ID (FIRST_HASHED_ID / 2)
#define ID_RANGE_SIZE (FIRST_IMPORTED_ID / ID_RANGES_MAX)

struct imported_id_ranges {
    uint64_t *origins; // each world's identity, in the order of their ranges
    uint32_t count;
};

static inline bool id_is_hashed(uint64_t id)
{
    return id >= FIRST_HASHED_ID && id < FIRST_IMPORTED_ID;
}

static inline bool id_is_of_a_question(uint64_t id)
{
    return id >= FIRST_QUESTION_ID && id < FIRST_HASHED_ID;
}

static inline uint64_t id_range_of(uint64_t id)
{
    return (id - FIRST_IMPORTED_ID) / ID_RANGE_SIZE;
}

static inline bool id_ranges_hold(const struct imported_id_ranges *imported_ids, uint64_t id)
{
    return id >= FIRST_IMPORTED_ID && id_range_of(id) < imported_ids->count;
}

static inline void id_ranges_copy(struct imported_id_ranges *to,
                                  const struct imported_id_ranges *from, struct heap *heap)
{
    to->origins = heap_resize(heap, to->origins, from->count * sizeof *to->origins);
    for (to->count = 0; to->count < from->count; to->count++)
        to->origins[to->count] = from->origins[to->count];
}
