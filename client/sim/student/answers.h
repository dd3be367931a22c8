// What a character says when a part of the day is the cue.
#pragma once

#include "client/sim/student/life.h"

struct part {
    const char *name;
    int from_hour, to_hour; // past 24 if it runs over midnight
};

enum {
    CALENDAR_PARTS = 4,
    ALL_PARTS = 9
};

// The default calendar's, which cover the day, and then the daemon's finer ones.
extern const struct part parts[ALL_PARTS];

// The tasks that the cue reaches, as {task: activation} with the most active first. The caller
// owns it. If `nodes` is given, it counts there each node reached, places and objects too.
json_t *answer_to(struct sim *sim, const struct life *life, const char *bag, int ago,
                  const char *part, json_t *nodes);
