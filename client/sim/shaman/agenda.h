// One day's top-level goals, their activity levels, and the choice among them.
#pragma once

#include "client/sim/dice.h"
#include "client/sim/shaman/goals.h"

#define MAX_DEPTH 3 // in tasks
#define MAX_CHORES 4
#define MAX_URGES 14 // Table 2: 10 homeostatic, 3 typical and 1 unexpected

// A lowest task, with the way down to it.
struct chore {
    const struct goal *goals[MAX_DEPTH];
    const struct task *tasks[MAX_DEPTH];
    int depth;
    int steps_an_action;
};

// One call of a top-level goal. It keeps its progress while another interrupts it.
struct urge {
    const struct top_goal *top;
    int height_at; // the step of the day at which its activity is at its height
    struct dice dice;
    struct chore chores[MAX_CHORES];
    int chore_count;
    int chore, steps_worked; // on that one
    bool tempting;           // a thing that caught her eye has suggested it
    bool performed;
};

struct agenda {
    struct urge urges[MAX_URGES];
    unsigned wanted; // a bit for each urge that is active or preactive
};

void agenda_draw(struct agenda *agenda, struct dice *dice);

// From 0 to 1.
double urge_activity(const struct urge *urge, int step);

// The paper's conflict resolution. It updates `wanted`. `current` may be NULL.
struct urge *agenda_choose(struct agenda *agenda, const struct urge *current, int step);

// Strengthens a preactive drive for that goal against the `current` urge.
void agenda_tempt(struct agenda *agenda, const struct urge *current, const char *goal);

void urge_finish_chore(struct urge *urge);

static inline const struct task *chore_task(const struct chore *chore)
{
    return chore->tasks[chore->depth - 1];
}

// Its actions take so many steps in all.
int chore_steps(const struct chore *chore);
