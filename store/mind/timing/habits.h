// What `usual` keeps of the storings that have left the diary: a count for each node and concept.
#pragma once

#include "store/mind/timing/diary.h"
#include "store/rules/rules.h"

struct habit {
    term_id name; // held
    uint8_t kind;
    uint8_t guarded; // the share of its count that needs discretion, out of UINT8_MAX
    concept_id concept;
    float count;
};

static inline uint64_t habit_key(struct habit habit)
{
    return (uint64_t)habit.name << 24 | (uint64_t)habit.kind << 16 | habit.concept;
}

// Zero it to start.
struct habits {
    struct habit *items;
    uint32_t count, capacity;
    int64_t day; // on which the counts are as given
};

// What is left of a count after some nights.
static inline double habit_after(double count, int64_t nights, const struct rules *rules)
{
    count *= compound(rules->timing.usual.factor, nights);
    return nights > 0 && count < rules->timing.usual.threshold ? 0 : count;
}

// Moves the diary's oldest storings into the habits: those that arrived before `horizon`, and at
// least `at_least` of them.
void habits_absorb(struct habits *habits, struct diary *diary, struct terms *terms,
                   const struct rules *rules, int64_t horizon, uint32_t at_least);

// Drops those that are gone by that day, and leaves the others as they are. True if any went.
bool habits_prune(struct habits *habits, struct terms *terms, const struct rules *rules,
                  int64_t day);

// Leaves of each only the share that needs no discretion.
void habits_drop_guarded(struct habits *habits, struct terms *terms);

void habits_append(struct habits *habits, struct terms *terms, struct habit habit);

void habits_merge(struct habits *habits, struct terms *terms, term_id id, term_id into);
