// What an NPC thinks of somebody: the deeds that it blames on them, and what forgotten ones left.
#pragma once

#include "store/base/shortlist.h"
#include "store/mind/belief/beliefs.h"

struct reason {
    struct episode episode;
    double weight;
};

// Its reasons borrow the mind's terms, so use it before the next write.
struct opinion {
    double score, residue;
    const struct reason *reasons; // the weightiest first
    size_t count, total;
    struct shortlist storage;
};

// Lists at most `limit` reasons. The score counts them all.
struct opinion opinion_of(const struct world *world, const struct entity *npc, term_id subject,
                          size_t limit);
void opinion_close(struct opinion *opinion);

// The same score, without reading the history. It is 0 of the NPC itself.
double opinion_score(const struct world *world, const struct entity *npc, term_id subject);

struct scored {
    term_id subject;
    double score;
};

// A buffer of `struct scored`, for all of whom it may have one. The caller closes it before the
// next write.
struct buffer opinion_scores(struct world *world, const struct entity *npc);

// Its affinity for somebody together with its opinion, from -1 to 1.
double opinion_regard(const struct world *world, const struct entity *npc, term_id other);

// What the words of somebody of that regard are multiplied by.
double opinion_trust(const struct rules *rules, double regard);
