// Says which of many erasures a text may concern, so that it is read once for all of them. It
// leaves out none that would find anything there, and seldom adds one that would not.
#pragma once

#include "store/mind/erasure/identifiers.h"

#define ERASURES_MAX 256

// Of their numbers.
struct erasure_set {
    uint64_t bits[ERASURES_MAX / 64];
};

static inline void erasure_set_add(struct erasure_set *set, uint32_t number)
{
    set->bits[number / 64] |= (uint64_t)1 << number % 64;
}

// The least from that number on, or ERASURES_MAX.
uint32_t erasure_set_next(const struct erasure_set *set, uint32_t from);
void erasure_set_join(struct erasure_set *set, const struct erasure_set *added);

// NOLINTBEGIN(bugprone-macro-parentheses): `number` is declared
#define FOR_EACH_ERASURE(number, set)                                                              \
    for (uint32_t number = erasure_set_next(set, 0); number < ERASURES_MAX;                        \
         number = erasure_set_next(set, number + 1))
// NOLINTEND(bugprone-macro-parentheses)

struct erasure_index {
    struct keymap hashes; // of values, of names, and of the endings of names
    struct buffer sets;   // of struct erasure_set, one for each of those
    struct buffer words;  // room for the text that is being read
};

// A name that others have too is only ever sought beside another clue. The survey may still learn
// that it is a plain word, and so needs `with_shared_names`.
struct erasure_index erasure_index_of(struct identifiers *const *erased, uint32_t count,
                                      bool with_shared_names);
void erasure_index_close(struct erasure_index *index);

// Both add to `found`. The first takes the text as one id or value, and the second also looks for
// names within it.
void erasure_index_find_value(const struct erasure_index *index, struct text value,
                              struct erasure_set *found);
void erasure_index_find(struct erasure_index *index, struct text text, struct erasure_set *found);
