// Puts a question that names no NPC to every mind. It goes in steps, and writes may come in
// between, so it keeps no terms.
#pragma once

#include "store/engine/scan.h"
#include "store/language/parse/question.h"

struct world_search {
    struct scan scan;
    struct buffer npc;   // the id of whoever can best answer so far, or empty
    struct episode best; // only its head: the deed that is meant, or in `start` a sighting's time
};

// For QUESTION_WHERE, who saw the topic last; else who knows best the deed that it describes.
enum scan_state world_search_step(struct world_search *world_search, struct world *world,
                                  const struct question *question);

void world_search_close(struct world_search *world_search);
