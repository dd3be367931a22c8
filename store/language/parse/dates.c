#include "store/language/parse/dates.h"

#include "store/language/parse/amounts.h"

#include <ctype.h>

#define MOST_YEARS 1000000000
#define LEAST_CIVIL_YEAR 1000 // a smaller number by itself is not taken for one
#define MOST_LEAP_GAP 8

// The months, or the seasons.
struct cycle {
    const char *unit;
    const char (*names)[CALENDAR_NAME_SIZE];
    int64_t count;
    int64_t (*of)(const struct calendar *, int64_t day);
    int64_t (*start)(const struct calendar *, int64_t number);
};

struct dater {
    struct word_reader *reader;
    const struct calendar *calendar;
    int64_t today;
    struct days days;
};

static bool set_turn(struct dater *dater, const struct cycle *cycle, int64_t number)
{
    dater->days = (struct days){cycle->start(dater->calendar, number),
                                cycle->start(dater->calendar, number + 1) - 1};
    return true;
}

static bool take_name(struct word_reader *reader, const struct cycle *cycle, bool plural,
                      int64_t *place)
{
    for (*place = 0; *place < cycle->count; ++*place) {
        const char *name = cycle->names[*place];
        if (word_reader_take(reader, name) || (plural && word_reader_take_plural(reader, name)) ||
            (strcmp(name, "autumn") == 0 && word_reader_take(reader, "fall")))
            return true;
    }
    return false;
}

// The latest turn at that place in the cycle, up to `last`.
static int64_t latest(const struct cycle *cycle, int64_t place, int64_t last)
{
    return last - floor_mod(last - place, cycle->count);
}

static bool take_year(struct dater *dater, bool may_be_bare, int64_t *year)
{
    struct word_reader *reader = dater->reader;
    const struct calendar *calendar = dater->calendar;
    struct text start = reader->rest;
    *year = floor_div(year_month_of(calendar, dater->today), calendar->month_count);
    if (word_reader_take(reader, "this year"))
        return true;
    int64_t back = word_reader_take(reader, "last year")          ? 1
                   : word_reader_take(reader, "year before last") ? 2
                                                                  : 0;
    *year -= back;
    if (back)
        return true;
    bool is_named = word_reader_take(reader, "year");
    if ((is_named || (may_be_bare && year_is_civil(calendar))) &&
        word_reader_take_number(reader, year) && *year <= MOST_YEARS &&
        (is_named || *year >= LEAST_CIVIL_YEAR))
        return true;
    reader->rest = start;
    return false;
}

// "3" or "3rd". 0 if there is none.
static int64_t take_day_of_month(struct word_reader *reader)
{
    struct text rest = reader->rest;
    size_t size = 0;
    int64_t day = 0;
    for (; size < rest.size && size < 3 && isdigit((unsigned char)rest.data[size]); size++)
        day = day * 10 + (rest.data[size] - '0');
    if (day == 0)
        return 0;
    reader->rest = (struct text){rest.data + size, rest.size - size};
    if (reader->rest.size == 0 || words_take_any(reader, "st|nd|rd|th"))
        return day;
    bool is_whole = *reader->rest.data == ' ';
    reader->rest = is_whole ? (struct text){reader->rest.data + 1, reader->rest.size - 1} : rest;
    return is_whole ? day : 0;
}

// "March", "3 March", "March 3rd 2012", "winter of last year".
static bool take_named(struct dater *dater, const struct cycle *cycle, bool is_led)
{
    struct word_reader *reader = dater->reader;
    bool has_days = cycle->of == year_month_of;
    int64_t day = has_days ? take_day_of_month(reader) : 0;
    if (day)
        word_reader_take(reader, "of");
    int64_t place;
    if (!take_name(reader, cycle, false, &place))
        return false;
    day = day || !has_days ? day : take_day_of_month(reader);
    word_reader_take(reader, "of");
    int64_t year;
    bool has_year = take_year(dater, true, &year);
    int64_t number = has_year ? year * cycle->count + place
                              : latest(cycle, place, cycle->of(dater->calendar, dater->today));
    set_turn(dater, cycle, number);
    for (int tries = has_year ? 0 : MOST_LEAP_GAP; day; tries--) {
        int64_t meant = dater->days.first + day - 1;
        if (meant <= dater->days.last && (has_year || meant <= dater->today)) {
            dater->days = (struct days){meant, meant};
            return true;
        }
        if (tries == 0)
            return false;
        set_turn(dater, cycle, number -= cycle->count);
    }
    return is_led || has_year;
}

// "This month", "last winter", "two winters ago", "the summer before last".
static bool take_relative(struct dater *dater, const struct cycle *cycle)
{
    struct word_reader *reader = dater->reader;
    int64_t now = cycle->of(dater->calendar, dater->today);
    int64_t back = words_take_any(reader, "this past|last") ? 1
                   : word_reader_take(reader, "this")       ? 0
                                                            : -1;
    struct text start = reader->rest;
    bool is_counted = back < 0 && word_reader_take_number(reader, &back);
    if (!is_counted)
        reader->rest = start;
    int64_t place;
    bool is_named = take_name(reader, cycle, is_counted, &place);
    if (!is_named && (is_counted || !word_reader_take(reader, cycle->unit)))
        return false;
    if (is_counted && (back < 1 || back > MOST_YEARS || !word_reader_take(reader, "ago")))
        return false;
    if (back < 0 && word_reader_take(reader, "before last"))
        back = 2;
    if (back < 0)
        return false;
    return set_turn(dater, cycle,
                    !is_named   ? now - back
                    : back == 0 ? latest(cycle, place, now)
                                : latest(cycle, place, now - 1) - (back - 1) * cycle->count);
}

static bool take_any(struct dater *dater, bool is_led)
{
    const struct calendar *calendar = dater->calendar;
    const struct cycle cycles[] = {
        {"month", calendar->months, calendar->month_count, year_month_of, year_month_start},
        {"season", calendar->seasons, calendar->season_count, year_season_of, year_season_start}};
    struct text start = dater->reader->rest;
    for (const struct cycle *cycle = cycles; cycle < cycles + COUNT_OF(cycles); cycle++) {
        if (take_relative(dater, cycle))
            return true;
        dater->reader->rest = start;
        if (take_named(dater, cycle, is_led))
            return true;
        dater->reader->rest = start;
    }
    int64_t year;
    if (!take_year(dater, is_led, &year))
        return false;
    dater->days = (struct days){year_month_start(calendar, year * calendar->month_count),
                                year_month_start(calendar, (year + 1) * calendar->month_count) - 1};
    return true;
}

bool dates_take(struct word_reader *reader, const struct calendar *calendar, int64_t today,
                bool is_led, struct days *days)
{
    struct dater dater = {reader, calendar, today};
    bool taken = take_any(&dater, is_led);
    *days = dater.days;
    return taken;
}
