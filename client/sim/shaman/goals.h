// The shaman's AND-OR trees. Any one of a goal's tasks achieves it, and a task takes all of its
// sub-goals, or else all of its atomic actions.
#pragma once

#define MAX_TASKS 2
#define MAX_SUBGOALS 3
#define MAX_NEEDS 2
#define MAX_ACTIONS 3
#define MAX_TIMES_A_DAY 3
#define TOP_GOAL_COUNT 16

// A task's parameter.
struct need {
    const char *name;
    unsigned classes; // of the things that will do
};

// Every list here ends with NULL, or 0.
struct task {
    const char *name;
    int share; // of its top-level goal's time, against that goal's other actions
    const char *actions[MAX_ACTIONS + 1];
    const struct need *needs[MAX_NEEDS + 1]; // of two, the first is carried to the second
    const struct goal *subgoals[MAX_SUBGOALS + 1];
};

struct goal {
    const char *name;
    const struct task *tasks[MAX_TASKS + 1];
};

enum goal_kind {
    HOMEOSTATIC,
    PARKING,
    TYPICAL,
    UNEXPECTED,
    GOAL_KIND_COUNT
};

// A row of the paper's Table 1.
struct top_goal {
    struct goal goal;
    double activity; // at its height
    enum goal_kind kind;
    int least_minutes, most_minutes;
    int times_a_day;
    double hours[MAX_TIMES_A_DAY]; // at which it reaches that height; otherwise dice decide
};

extern const struct top_goal top_goals[TOP_GOAL_COUNT];
