#include "store/rules/calendar.h"

#include <string.h>

#include <stddef.h>

int64_t calendar_days_to_ticks(const struct calendar *calendar, int64_t days)
{
    int64_t most = TICKS_FOREVER / calendar->day_length;
    return max_i64(-most, min_i64(days, most)) * calendar->day_length;
}

// The first tick at or after the hour.
static int64_t hour_to_ticks(const struct calendar *calendar, double hour)
{
    return (int64_t)ceil(hour * (double)calendar->day_length / 24 - 1e-6);
}

struct window calendar_window(const struct calendar *calendar, const struct day_part *part)
{
    int64_t overnight = part->to_hour <= part->from_hour ? calendar->day_length : 0;
    return (struct window){hour_to_ticks(calendar, part->from_hour),
                           hour_to_ticks(calendar, part->to_hour) + overnight};
}

const struct day_part *calendar_part_at(const struct calendar *calendar, int64_t t, int64_t *day)
{
    int64_t today = calendar_day(calendar, t);
    for (*day = today; *day >= today - 1; --*day) {
        int64_t since_midnight = t - *day * calendar->day_length;
        for (int64_t i = calendar->part_count; i-- > 0;) {
            struct window window = calendar_window(calendar, &calendar->parts[i]);
            if (window.from <= since_midnight && since_midnight < window.to)
                return &calendar->parts[i];
        }
    }
    *day = today; // not reached: the rules refuse parts that leave a gap
    return &calendar->parts[0];
}

bool period_overlaps(const struct period *period, const struct calendar *calendar, int64_t from,
                     int64_t to)
{
    from = max_i64(from, period->from);
    to = min_i64(to, period->to);
    if (from >= to || !period->windowed)
        return from < to;
    int64_t first_unfinished = calendar_day(calendar, from - period->window.to) + 1;
    return first_unfinished * calendar->day_length + period->window.from < to;
}

// The first tick after `tick` at which any part starts or ends, or else the day's length.
static int64_t next_edge(const struct calendar *calendar, int64_t tick)
{
    int64_t edge = calendar->day_length;
    for (int64_t i = 0; i < calendar->part_count; i++) {
        struct window window = calendar_window(calendar, &calendar->parts[i]);
        int64_t edges[] = {window.from, window.to % calendar->day_length};
        for (size_t j = 0; j < COUNT_OF(edges); j++)
            edge = edges[j] > tick ? min_i64(edge, edges[j]) : edge;
    }
    return edge;
}

struct dial calendar_dial(const struct calendar *calendar)
{
    struct dial dial = {0};
    int64_t day;
    struct dial_sector *sector = dial.sectors;
    for (int64_t tick = 0; tick < calendar->day_length; tick = sector++->to)
        *sector = (struct dial_sector){
            next_edge(calendar, tick),
            (uint8_t)(calendar_part_at(calendar, tick, &day) - calendar->parts)};
    return dial;
}

const char *calendar_difference(const struct calendar *a, const struct calendar *b)
{
    if (a->day_length != b->day_length)
        return "day_length";
    if (a->weekday_count != b->weekday_count ||
        memcmp(a->weekdays, b->weekdays, sizeof a->weekdays) != 0)
        return "weekdays";
    if (a->first_weekday != b->first_weekday)
        return "first_weekday";
    bool same = a->part_count == b->part_count;
    for (int64_t i = 0; same && i < a->part_count; i++)
        same = strcmp(a->parts[i].name, b->parts[i].name) == 0 &&
               a->parts[i].from_hour == b->parts[i].from_hour &&
               a->parts[i].to_hour == b->parts[i].to_hour;
    return same ? NULL : "parts";
}
