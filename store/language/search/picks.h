// What a brief takes of a mind's speech. It is chosen where the mind lies, and only those few lines
// follow the rest of the mind into the copy.
#pragma once

#include "store/engine/mind_copy.h"

struct pick {
    uint64_t id;
    double score;        // of the same order as an episode's importance
    bool is_line;        // or a deed that the query found
    uint32_t from, size; // the part of a line's text that is quoted
};

struct pick_query {
    struct text about, words, vector; // each has no data if it was not given
    term_id listener;                 // or 0 for a stranger
    size_t recent, max_bytes;
};

struct picks {
    struct retouch retouch; // gives the copy the lines
    struct buffer lines;    // for that
    struct buffer recent;   // of struct pick, the latest first
    struct buffer best;     // of struct pick, the best first
    size_t passed_over;     // as there could be no room for them
    bool is_by_query;
};

// Straight after mind_copy_begin. The picks must stay where they are until the copy is disclosed.
void picks_make(struct picks *picks, struct mind_copy *copy, struct world *world,
                const struct entity *npc, const struct pick_query *query);
void picks_close(struct picks *picks);
