// What the three characters do with a week, and the ways in which they reach each goal.
#pragma once

#define WAY_MAX_STEPS 2

struct step {
    const char *subgoal; // NULL if the goal is carried out directly
    const char *place, *object;
    int percent; // of the goal's time
};

// One of a top-level goal's alternatives.
struct way {
    const char *goal;
    struct step steps[WAY_MAX_STEPS];
};

struct plan {
    const char *goal;
    double earliest_hour, latest_hour; // of its start; from 24 on, that is after midnight
    int minutes;
    const char *weekdays; // such as "135", where 1 is Monday; NULL for every day
};

struct lifestyle {
    const char *name;
    const struct plan *plans; // the earlier have first call on the day's time; the last has no goal
};

enum {
    LIFESTYLE_STUDENT,
    LIFESTYLE_MILLIONAIRE,
    LIFESTYLE_SALESMAN,
    LIFESTYLE_COUNT
};

extern const struct lifestyle lifestyles[LIFESTYLE_COUNT];

// A goal's alternatives are adjacent. The last has no goal.
extern const struct way ways[];

// No plan leads to it: it stands in for one dinner.
extern const struct way special_dinner;
