#include "store/rules/year.h"

#include <time.h>

#define SECONDS_A_DAY 86400
// The civil calendar repeats after this, which keeps any day within the C library's range.
#define CYCLE_DAYS 146097
#define CYCLE_MONTHS ((int64_t)400 * 12)
#define CYCLE_FIRST_MONTH ((int64_t)1970 * 12)
#define TM_FIRST_MONTH ((int64_t)1900 * 12)
#define CIVIL_YEAR_DAYS 365.2425

#define MOST_WEEKS 12
#define MOST_MONTHS_IN_WEEKS 3

static int64_t days_before(const struct calendar *calendar, int64_t month)
{
    int64_t days = 0;
    for (int64_t i = 0; i < month; i++)
        days += calendar->month_days[i];
    return days;
}

int64_t year_days(const struct calendar *calendar)
{
    return year_is_civil(calendar) ? (int64_t)CIVIL_YEAR_DAYS
                                   : days_before(calendar, calendar->month_count);
}

int64_t year_month_of(const struct calendar *calendar, int64_t day)
{
    if (year_is_civil(calendar)) {
        day += calendar->epoch_day;
        time_t seconds = floor_mod(day, CYCLE_DAYS) * SECONDS_A_DAY;
        struct tm date;
        gmtime_r(&seconds, &date);
        return floor_div(day, CYCLE_DAYS) * CYCLE_MONTHS + TM_FIRST_MONTH +
               (int64_t)date.tm_year * 12 + date.tm_mon;
    }
    day += days_before(calendar, calendar->first_month);
    int64_t length = year_days(calendar);
    int64_t month = 0;
    for (int64_t left = floor_mod(day, length); left >= calendar->month_days[month]; month++)
        left -= calendar->month_days[month];
    return (floor_div(day, length) + 1) * calendar->month_count + month; // from the year 1
}

int64_t year_month_start(const struct calendar *calendar, int64_t month)
{
    if (year_is_civil(calendar)) {
        month -= CYCLE_FIRST_MONTH;
        int64_t within = floor_mod(month, CYCLE_MONTHS) + CYCLE_FIRST_MONTH - TM_FIRST_MONTH;
        struct tm date = {
            .tm_year = (int)(within / 12), .tm_mon = (int)(within % 12), .tm_mday = 1};
        return floor_div(month, CYCLE_MONTHS) * CYCLE_DAYS + timegm(&date) / SECONDS_A_DAY -
               calendar->epoch_day;
    }
    return (floor_div(month, calendar->month_count) - 1) * year_days(calendar) +
           days_before(calendar, floor_mod(month, calendar->month_count)) -
           days_before(calendar, calendar->first_month);
}

// The seasons share the months equally, so one may start within a month.
int64_t year_season_start(const struct calendar *calendar, int64_t season)
{
    int64_t seasons = calendar->season_count;
    int64_t shares = floor_mod(season, seasons) * calendar->month_count;
    int64_t month = floor_div(season, seasons) * calendar->month_count + calendar->seasons_from +
                    shares / seasons;
    int64_t start = year_month_start(calendar, month);
    return start + (year_month_start(calendar, month + 1) - start) * (shares % seasons) / seasons;
}

int64_t year_season_of(const struct calendar *calendar, int64_t day)
{
    int64_t year =
        floor_div(year_month_of(calendar, day) - calendar->seasons_from, calendar->month_count);
    int64_t season = year * calendar->season_count;
    while (year_season_start(calendar, season + 1) <= day)
        season++;
    return season;
}

double year_unit_days(const struct calendar *calendar, enum time_unit unit)
{
    if (unit <= UNIT_WEEK)
        return unit == UNIT_DAY ? 1 : (double)calendar->weekday_count;
    double year = year_is_civil(calendar) ? CIVIL_YEAR_DAYS : (double)year_days(calendar);
    return unit == UNIT_YEAR ? year : year / (double)calendar->month_count;
}

struct rough_length year_roughly(const struct calendar *calendar, int64_t days)
{
    int64_t counts[UNIT_COUNT];
    for (enum time_unit unit = 0; unit < UNIT_COUNT; unit++)
        counts[unit] = llround((double)days / year_unit_days(calendar, unit));
    enum time_unit unit =
        counts[UNIT_WEEK] < 2 || calendar->weekday_count == 1 ? UNIT_DAY : UNIT_WEEK;
    if (counts[UNIT_MONTH] >= calendar->month_count && days * 4 >= year_days(calendar) * 3)
        unit = UNIT_YEAR;
    else if (counts[UNIT_MONTH] > MOST_MONTHS_IN_WEEKS ||
             (counts[UNIT_WEEK] > MOST_WEEKS && counts[UNIT_MONTH] >= 2))
        unit = UNIT_MONTH;
    return (struct rough_length){unit, counts[unit]};
}
