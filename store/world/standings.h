// What other minds' nights read of an entity, in editions.
#pragma once

#include "store/base/heap.h"
#include "store/world/editions.h"

struct standing {
    int64_t first_day;
    double prestige;
    uint32_t kind; // a hash, which an erasure need not change; 0 for none
};

// NULL stands for an entity that has never had a kind or prestige.
struct standings {
    uint32_t count;
    struct standing editions[]; // the oldest first
};

struct standing standings_on(const struct standings *standings, int64_t day);
struct standings *standings_add(struct standings *standings, struct heap *heap,
                                struct standing edition);

// From tomorrow, or as soon after that as editions allow.
struct standings *standings_change(struct standings *standings, struct heap *heap,
                                   struct standing standing, int64_t today);
