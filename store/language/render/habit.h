// What the episodes of a group have in common, and how often they came.
#pragma once

#include "store/language/render/clause.h"
#include "store/language/render/groups.h"

// Only the details that hold for every one of them.
struct deed_sketch habit_sketch(const struct episode_groups *groups,
                                const struct episode_group *group);

// The part of the day that it nearly always starts in, or NULL.
const struct day_part *habit_part(const struct voice *voice, const struct episode_group *group);

// Over several days: "every morning", "most days", "on Monday and Thursday".
const char *habit_frequency(const struct episode_groups *groups, const struct episode_group *group);

static inline bool habit_fills_the_day(const struct episode_group *group)
{
    return group->hours >= 4 * (double)group->days;
}

// Within one day: "three times", "for much of the day", or "".
const char *habit_count(struct voice *voice, const struct episode_group *group);
