// What a query's words ask for: its stems, whom it is about, and any period in it.
#pragma once

#include "store/english/stem_finder.h"
#include "store/mind/mind.h"

#define SOUGHT_MAX_STEMS STEM_FINDER_MAX_STEMS
#define SOUGHT_TABLE_BITS 11

// A bit for each of the query's stems, by its number.
typedef uint64_t stem_set;

struct sought {
    struct stem_finder *finder;
    const struct keymap *stems; // the finder's
    // Each stem, and in the low byte its number. The multiplier gives each a place of its own.
    uint32_t table[1 << SOUGHT_TABLE_BITS], multiplier;
    stem_set of_listener; // not typed: the name that "I" stands for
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

static inline uint32_t sought_place(const struct sought *sought, stem each)
{
    return each * sought->multiplier >> (32 - SOUGHT_TABLE_BITS);
}

// With no branch, as a search does this for every word of every line.
static inline stem_set sought_stem(const struct sought *sought, stem each)
{
    uint32_t entry = sought->table[sought_place(sought, each)];
    return (stem_set)(entry >> 8 == each) << (entry % SOUGHT_MAX_STEMS);
}

static inline stem_set sought_in_saying(const struct sought *sought, const struct saying *saying)
{
    stem_set found = 0;
    for (const char *at = saying->bytes, *end = at + saying->stems_size; at < end; at += STEM_BYTES)
        found |= sought_stem(sought, stem_load(at));
    return found;
}

stem_set sought_in_text(const struct sought *sought, struct text text);

// In a label and its phrase; or in an id, its phrase and its display name. Each is read only once.
stem_set sought_in_term(struct sought *sought, term_id term);
