// The sums of a mind's weights, by whom they are held against. Every telling needs an opinion, and
// this cache spares it reading the history. It is never stored, and holds no references.
#pragma once

#include "store/mind/opinion/weight.h"

struct tally {
    term_id subject;
    uint32_t count; // of deeds, never 0
    int64_t sums[WEIGHT_KIND_COUNT];
};

struct tallies {
    uint64_t rules_serial;
    uint32_t count, capacity;
    struct tally items[]; // by term id, which must decide nothing
};

// Under the rules that the NPC follows now. They last until its mind next changes.
const struct tallies *tallies_of(const struct world *world, const struct entity *npc);

// Zero for somebody who has none.
struct tally tallies_find(const struct tallies *tallies, term_id subject);

// Whoever adds, changes or removes another's deed must count it in with 1 or out with -1, or else
// drop the tallies. So must whoever changes a relation.
void tallies_count(struct world *world, struct entity *npc, const struct rules *rules,
                   const struct episode *episode, int step);
void tallies_drop(struct world *world, struct entity *npc);

// For the validator.
bool tallies_are_right(const struct world *world, const struct entity *npc);
