#include "store/language/parse/when.h"

#include "store/language/parse/day_parts.h"

struct reading {
    struct word_reader reader;
    const struct calendar *calendar;
    int64_t clock, today;
    bool has_days;
    int64_t first_day, last_day;
    const struct day_part *part;
    bool every_day; // "evenings", with no days named
};

static bool set_days(struct reading *reading, int64_t first, int64_t last)
{
    reading->has_days = true;
    reading->first_day = first;
    reading->last_day = last;
    return true;
}

static bool set_days_ago(struct reading *reading, int64_t days)
{
    return set_days(reading, reading->today - days, reading->today - days);
}

static bool take_part(struct reading *reading)
{
    const struct day_part *part =
        parts_take(&reading->reader, reading->calendar, &reading->every_day);
    reading->part = part ? part : reading->part;
    return part != NULL;
}

static int64_t last_ended(const struct reading *reading)
{
    return parts_last_ended(reading->calendar, reading->part, reading->clock);
}

// In the small hours, "tonight" is the night that is under way.
static bool set_current_part(struct reading *reading)
{
    int64_t day = min_i64(last_ended(reading) + 1, reading->today);
    return set_days(reading, day, day);
}

static bool take_weekday(struct reading *reading, int64_t *days_ago)
{
    const struct calendar *calendar = reading->calendar;
    for (int64_t i = 0; i < calendar->weekday_count; i++) {
        if (word_reader_take(&reading->reader, calendar->weekdays[i])) {
            *days_ago =
                floor_mod(calendar_weekday(calendar, reading->today) - i, calendar->weekday_count);
            return true;
        }
    }
    return false;
}

// "day", "days", "week" or "weeks", as a number of days.
static bool take_unit(struct reading *reading, int64_t *days)
{
    struct word_reader *reader = &reading->reader;
    *days = 1;
    if (word_reader_take(reader, "day") || word_reader_take(reader, "days"))
        return true;
    *days = reading->calendar->weekday_count;
    return word_reader_take(reader, "week") || word_reader_take(reader, "weeks");
}

static bool set_calendar_week(struct reading *reading, int64_t weeks_ago)
{
    int64_t length = reading->calendar->weekday_count;
    int64_t first =
        reading->today - calendar_weekday(reading->calendar, reading->today) - weeks_ago * length;
    return set_days(reading, first, first + length - 1);
}

// After "last" or "past": "three days", or just "week". They include today.
static bool take_recent_days(struct reading *reading)
{
    int64_t count;
    int64_t unit;
    if (!word_reader_take_number(&reading->reader, &count))
        count = 1;
    return count > 0 && take_unit(reading, &unit) &&
           set_days(reading, reading->today - count * unit + 1, reading->today);
}

static bool take_after_last(struct reading *reading)
{
    int64_t days_ago;
    if (word_reader_take(&reading->reader, "week"))
        return set_calendar_week(reading, 1);
    if (take_weekday(reading, &days_ago))
        return set_days_ago(reading, days_ago > 0 ? days_ago : reading->calendar->weekday_count);
    if (!reading->part && take_part(reading))
        return set_days(reading, last_ended(reading), last_ended(reading));
    return take_recent_days(reading);
}

static bool take_after_this(struct reading *reading)
{
    if (word_reader_take(&reading->reader, "week"))
        return set_calendar_week(reading, 0);
    return !reading->part && take_part(reading) && set_current_part(reading);
}

static bool take_tonight(struct reading *reading)
{
    struct text rest = reading->reader.rest;
    reading->reader.rest = text_of("night");
    bool taken = take_after_this(reading);
    reading->reader.rest = rest;
    return taken;
}

static bool take_days(struct reading *reading)
{
    struct word_reader *reader = &reading->reader;
    int64_t number;
    int64_t unit;
    if (take_weekday(reading, &number))
        return set_days_ago(reading, number);
    if (word_reader_take(reader, "today"))
        return set_days_ago(reading, 0);
    if (word_reader_take(reader, "yesterday"))
        return set_days_ago(reading, 1);
    if (word_reader_take(reader, "day before yesterday"))
        return set_days_ago(reading, 2);
    if (word_reader_take(reader, "tonight"))
        return take_tonight(reading);
    if (word_reader_take(reader, "this"))
        return take_after_this(reading);
    if (word_reader_take(reader, "last"))
        return take_after_last(reading);
    if (word_reader_take(reader, "past"))
        return take_recent_days(reading);
    if (word_reader_take(reader, "day"))
        return word_reader_take_number(reader, &number) && set_days(reading, number, number);
    return word_reader_take_number(reader, &number) && take_unit(reading, &unit) &&
           word_reader_take(reader, "ago") && set_days_ago(reading, number * unit);
}

static bool take_filler(struct word_reader *reader)
{
    static const char *const fillers[] = {"on", "in", "at", "of", "during", "over", "for", "the"};
    for (size_t i = 0; i < COUNT_OF(fillers); i++) {
        if (word_reader_take(reader, fillers[i]))
            return true;
    }
    return false;
}

static bool read_all(struct reading *reading)
{
    struct word_reader *reader = &reading->reader;
    while (reader->rest.size > 0) {
        // Days come first: a calendar may have a part called "day", and "day 3" must still work.
        struct reading before = *reading;
        if (!reading->has_days && take_days(reading))
            continue;
        reader->rest = before.reader.rest;
        reading->part = before.part;
        if ((reading->part || !take_part(reading)) && !take_filler(reader))
            return false;
    }
    if (reading->part && !reading->has_days && !reading->every_day)
        set_current_part(reading);
    return reading->has_days || reading->part;
}

static struct period period_of(const struct reading *reading)
{
    const struct calendar *calendar = reading->calendar;
    struct period period = PERIOD_ALL_TIME;
    period.windowed = reading->part != NULL;
    period.window = reading->part ? calendar_window(calendar, reading->part)
                                  : (struct window){0, calendar->day_length};
    if (reading->has_days) {
        period.from = calendar_days_to_ticks(calendar, reading->first_day) + period.window.from;
        period.to = calendar_days_to_ticks(calendar, reading->last_day) + period.window.to;
    }
    return period;
}

bool when_parse(const struct calendar *calendar, int64_t clock, struct text words,
                struct period *period, struct fault *fault)
{
    struct reading reading = {
        .calendar = calendar, .clock = clock, .today = calendar_day(calendar, clock)};
    word_reader_init(&reading.reader, words);
    bool understood = read_all(&reading);
    word_reader_close(&reading.reader);
    if (!understood)
        return fault_set(fault, FAULT_INVALID, "when",
                         "cannot read \"%.*s\" as a period; try \"today\", \"yesterday %s\", "
                         "\"three days ago\", \"last %s\", \"day 12\", \"this week\" or \"the "
                         "last 5 days\"",
                         TEXT_QUOTE(words), calendar->parts[0].name, calendar->weekdays[0]);
    *period = period_of(&reading);
    return true;
}
