// Episode ids that came with moved minds. Each world of origin has a range of its own above the
// native ids, so two witnesses who arrive apart still share a deed, with no table of single ids.
#pragma once

#include "store/base/heap.h"

#include <stdbool.h>

#define REALMS_MAX 1024
#define REALMS_FIRST_ID ((uint64_t)1 << 52)
#define REALM_SIZE (REALMS_FIRST_ID / REALMS_MAX)

struct realms {
    uint64_t *origins; // each world's identity, in the order of their ranges
    uint32_t count;
};

static inline uint64_t realm_of(uint64_t id)
{
    return (id - REALMS_FIRST_ID) / REALM_SIZE;
}

static inline bool realms_hold(const struct realms *realms, uint64_t id)
{
    return id >= REALMS_FIRST_ID && realm_of(id) < realms->count;
}

static inline void realms_copy(struct realms *to, const struct realms *from, struct heap *heap)
{
    to->origins = heap_resize(heap, to->origins, from->count * sizeof *to->origins);
    for (to->count = 0; to->count < from->count; to->count++)
        to->origins[to->count] = from->origins[to->count];
}
