// Follows one activity through time. It is stored when it starts, and again whenever the winning
// time concept or the day changes while it lasts.
#pragma once

#include "store/mind/timing/network.h"

// One write or night follows no activity, and no network learns, for more than its last so many.
#define COURSE_MAX_DAYS 128

struct course {
    int64_t next; // the first tick at which something may have changed
    int64_t day;  // of its latest storing
    concept_id concept;
};

static inline struct course course_from(int64_t t)
{
    return (struct course){t, .concept = CONCEPT_COUNT};
}

// What tells the time of day.
struct timekeeper {
    const struct rules *rules;
    struct network *network; // NULL for the calendar's parts
    bool learning;           // the network takes its steps along the way
};

// Gives the day and concept of the next storing before `until`. False if there is none.
bool course_next(struct course *course, const struct timekeeper *keeper, int64_t until,
                 struct storing *storing);
