// A calendar's months, seasons and years. Months and seasons are numbered on through the years, so
// the one before is always one less.
#pragma once

#include "store/rules/calendar.h"

int64_t year_month_of(const struct calendar *calendar, int64_t day);
int64_t year_month_start(const struct calendar *calendar, int64_t month);

int64_t year_season_of(const struct calendar *calendar, int64_t day);
int64_t year_season_start(const struct calendar *calendar, int64_t season);

// Whether the months are the real ones, and the years have their real numbers.
static inline bool year_is_civil(const struct calendar *calendar)
{
    return calendar->has_epoch && calendar->month_count == 12;
}

// Without leap days.
int64_t year_days(const struct calendar *calendar);

enum time_unit {
    UNIT_DAY,
    UNIT_WEEK,
    UNIT_MONTH,
    UNIT_YEAR,
    UNIT_COUNT,
};

// On average.
double year_unit_days(const struct calendar *calendar, enum time_unit unit);

struct rough_length {
    enum time_unit unit;
    int64_t count;
};

// So many days as a person would put it. Only days and years come singly.
struct rough_length year_roughly(const struct calendar *calendar, int64_t days);
