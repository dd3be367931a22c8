// One NPC's learnt times of day: the two-layer Hebbian network of "Timing in Episodic Memory for
// Virtual Characters", equations 2 to 5.
#pragma once

#include "store/base/dice.h"
#include "store/mind/timing/diary.h"
#include "store/rules/rules.h"

#define NETWORK_CLOCK_NODES 24
#define NETWORK_CONTEXT_NODES 19
#define NETWORK_INPUTS (NETWORK_CLOCK_NODES + NETWORK_CONTEXT_NODES)
#define NETWORK_STEPS_A_DAY 96
#define NETWORK_RECORDED_STEPS 672 // a week of them
#define NETWORK_NO_WINNER 0xff

// Saved in checkpoints.
enum context_kind {
    CONTEXT_STATE,
    CONTEXT_DURING,
    CONTEXT_AFTER,
    CONTEXT_KIND_COUNT,
};

struct context_node {
    term_id name; // of a state or a task, and held; 0 while the node is free
    uint8_t kind;
    float level;        // of a state
    int64_t start, end; // of the task's latest spell, or when the state was last given
};

struct network {
    // By input and then by concept, so that one input's row is one run of vector operations.
    float weights[NETWORK_INPUTS][NETWORK_CONCEPTS];
    float initial[NETWORK_INPUTS][NETWORK_CONCEPTS];
    dice_key dice; // of the initial weights
    struct context_node contexts[NETWORK_CONTEXT_NODES];
    int64_t next_step; // counted in quarter hours from t = 0

    // The latest week of steps, by their number: which concept won, and which contexts were on.
    uint8_t winners[NETWORK_RECORDED_STEPS];
    uint32_t settings[NETWORK_RECORDED_STEPS];
};

void network_init(struct network *network, dice_key dice);

// The number of the first step at or after `t`, and the tick of a step.
int64_t network_step_at(const struct calendar *calendar, int64_t t);
int64_t network_step_tick(const struct calendar *calendar, int64_t step);

// Takes every step that comes before `until`.
void network_learn(struct network *network, const struct rules *rules, int64_t until);

// The most active concept, counted from 0. It learns nothing.
unsigned network_winner(const struct network *network, const struct rules *rules, int64_t t);

// Frees a context node, and undoes what was learnt through it.
void network_clear_context(struct network *network, struct terms *terms, unsigned node);
