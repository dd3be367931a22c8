// Decides what a network's context nodes stand for, and keeps them up with what the NPC does.
#pragma once

#include "store/mind/context/context.h"
#include "store/mind/timing/network.h"

struct attendant {
    struct network *network;
    struct terms *terms;
    const struct rules *rules;
};

void context_nodes_set_states(const struct attendant *attendant, struct levels states, int64_t t);

// A spell of a task has begun, and is to last until `end`.
void context_nodes_begin(const struct attendant *attendant, term_id task, int64_t start,
                         int64_t end);

// An open one has ended.
void context_nodes_end(const struct attendant *attendant, term_id task, int64_t t);
