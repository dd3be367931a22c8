// The stuff of a story: a period's episodes, with those that repeat twisted into one strand.
#pragma once

#include "store/episodic/recall.h"
#include "store/timing/blends.h"
#include "store/words/times.h"
#include "store/words/topic.h"

struct story_query {
    struct period period;
    const struct topic *topic;     // NULL for everything
    unsigned vias;                 // a bit for each enum via; 0 for all
    const struct period *heard_in; // or NULL: only what the NPC was told then, whenever it happened
    size_t sentences;
    term_id actor;   // somebody else, whose deeds alone are told; or 0
    bool standalone; // no sentence leans on another, so that any may be dropped
};

// An episode, and where it stands among the others.
struct knot {
    const struct episode *episode;
    struct knot *parent, *first_child, *last_child, *next_sibling;
    struct knot *next_in_strand;
    bool wanted;
    bool mixed;  // some step within it matters less than it does
    bool lifted; // it only matters because one of its steps does
    bool apart;  // a step that is told without its parent
};

struct strand {
    struct knot *first, *last;  // NULL for a blend
    const struct episode *best; // the most important
    const struct blend *blend;
    term_id task; // its name
    uint32_t count;
    int64_t times;       // with the repeats that its episodes have counted
    int64_t days;        // on which it began
    double hours, score; // the score is how much it deserves telling
    bool notable, dull;
    bool scattered; // over several days, or parts of one
};

struct strands {
    struct voice *voice;
    const struct story_query *query;
    struct recollection episodes;
    struct knot *knots;
    struct shortlist blends;
    struct buffer items;         // of struct strand, the best first
    int64_t first_day, last_day; // of the period, as far as the NPC could remember it
};

void strands_gather(struct strands *strands, struct voice *voice, const struct story_query *query);
void strands_close(struct strands *strands);

bool strands_is_notable(const struct rules *rules, const struct episode *episode);
