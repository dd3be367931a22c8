// An NPC's storings, opened out for one query.
#pragma once

#include "store/mind/timing/links.h"
#include "store/mind/timing/timing.h"

struct graph_node {
    struct node node;
    uint8_t depth; // its least place in any activity, so that a goal wins a tie with its steps
    bool rated;
    double commonplace; // once it has been rated
};

struct graph_activity {
    double gain; // the paper's c
    unsigned count;
    uint32_t nodes[ACTIVITY_MAX_NODES]; // the top-level task first
};

// It borrows from the mind until the next write.
struct graph {
    const struct world *world;
    const struct rules *rules;
    const struct timing *timing;
    int64_t today;
    struct keymap node_numbers;
    struct buffer nodes;       // of struct graph_node
    struct buffer activities;  // of struct graph_activity
    struct buffer habit_nodes; // of uint32_t, one for each habit
    struct buffer storings;    // of struct storing, by arrival, and none still to come
};

// As of the clock. The NPC must be visited.
void graph_open(struct graph *graph, const struct world *world, const struct entity *npc);

// During a write or a night: only what has been stored so far.
void graph_open_stored(struct graph *graph, const struct world *world, const struct entity *npc,
                       const struct rules *rules, int64_t today);
void graph_close(struct graph *graph);

// The node's number, or KEYMAP_ABSENT.
uint32_t graph_find(const struct graph *graph, struct node node);

static inline const struct graph_node *graph_node(const struct graph *graph, uint32_t number)
{
    return BUFFER_ITEMS(&graph->nodes, const struct graph_node) + number;
}

static inline const struct graph_activity *graph_activity(const struct graph *graph,
                                                          const struct storing *storing)
{
    return BUFFER_ITEMS(&graph->activities, const struct graph_activity) + storing->activity;
}

#define GRAPH_FOR_EACH_STORING(each, graph)                                                        \
    for (const struct storing *(each) = BUFFER_ITEMS(&(graph)->storings, const struct storing);    \
         (each) && (const uint8_t *)(each) < (graph)->storings.data + (graph)->storings.size;      \
         (each)++)
