// What a query's words ask for: its stems, whom it is about, and any period in it.
#pragma once

#include "store/english/stems.h"
#include "store/mind/mind.h"

#define SOUGHT_MAX_STEMS 64
#define SOUGHT_FILTER_SIZE 4096

// A bit for each of the query's stems, by its number.
typedef uint64_t stem_set;

struct sought {
    struct keymap stems;
    bool filter[SOUGHT_FILTER_SIZE]; // by a stem's low bits: false rules it out
    stem_set of_listener;            // not typed: the name that "I" stands for
    stem_set of_period;
    bool means_listener; // "I", "my"
    bool means_npc;      // "you", without those
    bool is_to_listener; // any of those, or "me"
    bool asks_when;
    bool has_period;
    struct period period;

    const struct world *world;
    struct keymap terms; // that have been read
    struct buffer sets;  // a stem_set for each of those
};

// `listener` may be 0.
void sought_open(struct sought *sought, const struct world *world, struct text words,
                 term_id listener);
void sought_close(struct sought *sought);

static inline stem_set sought_stem(const struct sought *sought, stem each)
{
    if (!sought->filter[each % SOUGHT_FILTER_SIZE])
        return 0;
    uint32_t number = keymap_find(&sought->stems, each);
    return number < SOUGHT_MAX_STEMS ? (stem_set)1 << number : 0;
}

stem_set sought_in_text(const struct sought *sought, struct text text);

// In a label and its phrase; or in an id, its phrase and its display name. Each is read only once.
stem_set sought_in_term(struct sought *sought, term_id term);
