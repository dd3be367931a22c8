// An NPC looks round. The attention filter of "What Does Your Actor Remember?" lets little through.
#pragma once

#include "store/mind/sightings/search.h"

struct thing_in_view {
    term_id id, state;
};

struct look {
    term_id npc, place;
    term_id sought_object, sought_task; // `looking_for`, as an id and as a label
    struct thing_in_view *things;
    uint32_t thing_count;
    struct lead remembered; // a result, which borrows its terms; it has no subject if there is none
};

// What it notices goes to the world's feed.
void attention_look(struct world *world, struct look *look, int64_t t);
