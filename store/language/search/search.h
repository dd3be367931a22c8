// Finds the lines, notes and deeds that bear on some words, or on a vector. It reads the mind where
// it lies.
#pragma once

#include "store/base/shortlist.h"
#include "store/language/search/contenders.h"

struct search_query {
    struct text words;
    struct text vector; // of the mind's length, or else it is passed over
    term_id listener;   // who is "I", or 0
    bool is_guarded;    // it keeps back what it would from the listener, or from a stranger
    struct period period;
    size_t limit;
};

struct hit {
    double score;
    int64_t t;
    uint64_t id;
    const struct kept_line *line; // NULL for a deed
};

// Use it before the next write.
struct search {
    const struct hit *hits; // the best first
    size_t count;
    size_t total; // with those beyond the limit

    const struct entity *npc;
    struct contender_filter filter;
    struct shortlist storage;
};

// The NPC must be visited. With no words and no vector, all of the period is found.
struct search search_mind(struct world *world, const struct entity *npc,
                          const struct search_query *query);
void search_close(struct search *search);

// As far as the listener may know it.
struct episode search_episode(const struct search *search, const struct hit *hit);
