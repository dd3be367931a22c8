// What the episodes of a strand have in common, and how often they came.
#pragma once

#include "store/words/clause.h"
#include "store/words/strands.h"

// Only the details that hold for every one of them.
struct deed_sketch habit_sketch(const struct strands *strands, const struct strand *strand);

// The part of the day that it nearly always starts in, or NULL.
const struct day_part *habit_part(const struct voice *voice, const struct strand *strand);

// Over several days: "every morning", "most days", "on Monday and Thursday".
const char *habit_frequency(const struct strands *strands, const struct strand *strand);

static inline bool habit_fills_the_day(const struct strand *strand)
{
    return strand->hours >= 4 * (double)strand->days;
}

// Within one day: "three times", "for much of the day", or "".
const char *habit_count(struct voice *voice, const struct strand *strand);
