// Puts a question that names no NPC to every mind. It goes in steps, and writes may come in
// between, so it keeps no terms.
#pragma once

#include "store/words/question.h"
#include "store/world/world.h"

struct canvass {
    uint32_t next_entity;
    struct buffer npc;   // the id of whoever can best answer so far, or empty
    struct episode best; // only its head: the deed that is meant, or in `start` a sighting's time
};

// For QUESTION_WHERE, who saw the topic last; else who knows best the deed that it describes. True
// once it has read them all.
bool canvass_step(struct canvass *canvass, struct world *world, const struct question *question);

void canvass_close(struct canvass *canvass);
