// A world's days, weeks and parts of the day. Hours are on a 24-hour dial, whatever a day's length.
#pragma once

#include "store/base/number.h"

#include <stdbool.h>

#define CALENDAR_MAX_WEEKDAYS 32
#define CALENDAR_MAX_PARTS 12
#define CALENDAR_MAX_MONTHS 32
#define CALENDAR_MAX_SEASONS 8
#define CALENDAR_NAME_SIZE 64

#define TICKS_MAX ((int64_t)1 << 53)
// Beyond any time or span that a game can name, and small enough that sums cannot overflow.
#define TICKS_FOREVER ((int64_t)1 << 56)

static inline int64_t ticks_shifted(int64_t t, int64_t by)
{
    return max_i64(-TICKS_FOREVER, min_i64(t + by, TICKS_FOREVER));
}

// A part whose end is not after its start runs past midnight, and belongs to the day it starts on.
struct day_part {
    char name[CALENDAR_NAME_SIZE];
    double from_hour, to_hour;
};

static inline double day_part_hours(const struct day_part *part)
{
    return part->to_hour - part->from_hour + (part->to_hour <= part->from_hour ? 24 : 0);
}

static inline bool day_part_holds(const struct day_part *part, double hour)
{
    return fmod(hour - part->from_hour + 24, 24) < day_part_hours(part);
}

struct calendar {
    int64_t day_length;
    int64_t first_weekday;
    int64_t weekday_count;
    char weekdays[CALENDAR_MAX_WEEKDAYS][CALENDAR_NAME_SIZE];
    int64_t part_count;
    struct day_part parts[CALENDAR_MAX_PARTS]; // by `from_hour`; together they cover the day

    // Only words depend on these; see year.h.
    int64_t month_count, first_month;
    char months[CALENDAR_MAX_MONTHS][CALENDAR_NAME_SIZE];
    int64_t month_days[CALENDAR_MAX_MONTHS];
    int64_t season_count, seasons_from; // the month in which the first starts
    char seasons[CALENDAR_MAX_SEASONS][CALENDAR_NAME_SIZE];
    bool has_epoch;
    int64_t epoch_day; // of t = 0, counted from 1 January 1970
};

// Ticks from midnight. `to` is excluded, and is over a day's length if it is past midnight.
struct window {
    int64_t from, to;
};

// One day, from midnight to midnight, by the part that each stretch of it is in.
struct dial {
    struct dial_sector {
        int64_t to; // ticks from midnight
        uint8_t part;
    } sectors[2 * CALENDAR_MAX_PARTS + 1];
};

// A stretch of time, or the same window of each day in it.
struct period {
    int64_t from, to; // `to` is excluded
    bool windowed;
    struct window window;
};

#define PERIOD_ALL_TIME ((struct period){.from = -TICKS_FOREVER, .to = TICKS_FOREVER})

static inline int64_t calendar_day(const struct calendar *calendar, int64_t t)
{
    return floor_div(t, calendar->day_length);
}

// An index into `weekdays`. A calendar week starts on weekday 0.
static inline int64_t calendar_weekday(const struct calendar *calendar, int64_t day)
{
    return floor_mod(day + calendar->first_weekday, calendar->weekday_count);
}

// Also the first tick of day number `days`. Stops at TICKS_FOREVER.
int64_t calendar_days_to_ticks(const struct calendar *calendar, int64_t days);

struct window calendar_window(const struct calendar *calendar, const struct day_part *part);

// Where parts overlap, the one that began last. `*day` is the day on which it began.
const struct day_part *calendar_part_at(const struct calendar *calendar, int64_t t, int64_t *day);

// Whether the period shares a tick with [from, to).
bool period_overlaps(const struct period *period, const struct calendar *calendar, int64_t from,
                     int64_t to);

// The name of a field in which they differ, or NULL.
const char *calendar_difference(const struct calendar *a, const struct calendar *b);

struct dial calendar_dial(const struct calendar *calendar);

static inline const struct dial_sector *dial_sector_at(const struct dial *dial,
                                                       int64_t since_midnight)
{
    const struct dial_sector *sector = dial->sectors;
    while (sector->to <= since_midnight)
        sector++;
    return sector;
}
