// A broadcast is a write that concerns many minds. It waits here, and reaches each mind when that
// is next visited, among its nights. So it takes no time, and no cold mind is read for it.
#pragma once

#include "store/rules/rules.h"

// With the first numbers, every mind is brought up to date. With twice as many, the next waits.
#define BROADCASTS_MANY 4096
#define BROADCAST_BYTES_MANY ((size_t)2 << 20)

// Saved in checkpoints: append only. engine/delivery.h says what each holds.
enum broadcast_kind {
    BROADCAST_ANNOUNCEMENT,
    BROADCAST_RETRACTION,
    BROADCAST_MERGER,
    BROADCAST_KIND_COUNT,
};

// It holds no terms, as that would change what the world answers.
struct broadcast {
    enum broadcast_kind kind;
    int64_t clock;       // when it was made
    struct rules *rules; // likewise
    struct text bytes;
};

// They are numbered from 0, for as long as the world lasts.
struct broadcasts {
    struct broadcast *items;
    uint32_t count, capacity;
    uint64_t end; // the number of the next. Every mind has had those before the first item
    size_t bytes;
    uint32_t rule_changes; // between one and the next, as rules_weigh_change has them

    // A pass over the entities in memory, which has no hurry.
    uint32_t left;
    bool covers_all;
};

static inline uint64_t broadcasts_first(const struct broadcasts *all)
{
    return all->end - all->count;
}

// Whether there are so many times BROADCASTS_MANY.
static inline bool broadcasts_are_many(const struct broadcasts *all, unsigned times)
{
    return all->count >= times * BROADCASTS_MANY || all->bytes >= times * BROADCAST_BYTES_MANY ||
           all->rule_changes >= times * RULE_CHANGES_MANY;
}

// It copies the bytes, and retains the rules.
void broadcasts_add(struct broadcasts *all, struct heap *heap, struct broadcast broadcast);

// Every mind has had those before that number.
void broadcasts_drop_until(struct broadcasts *all, struct heap *heap, uint64_t number);

// Whether any that waits has one of the spelling's names in it.
bool broadcasts_mention(const struct broadcasts *all, struct text spelling);
