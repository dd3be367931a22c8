#include "store/language/parse/when.h"

#include "store/language/parse/amounts.h"
#include "store/language/parse/dates.h"
#include "store/language/parse/day_parts.h"

#define WEEKEND_DAYS 2
#define MOST_END_BYTES 200

struct reading {
    struct word_reader reader;
    const struct calendar *calendar;
    int64_t clock, today;
    bool has_days;
    int64_t first_day, last_day;
    const struct day_part *part;
    bool every_day; // "evenings", with no days named
    bool is_led;    // by "in", "since" or the like
    bool is_earlier;
    bool has_ticks; // rather than days
    int64_t from, to;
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

// From so many ticks before the clock, to so many.
static bool set_ticks_ago(struct reading *reading, int64_t farthest, int64_t nearest)
{
    reading->has_days = reading->has_ticks = true;
    reading->from = reading->clock - farthest;
    reading->to = reading->clock - nearest + 1;
    return true;
}

static bool set_calendar_week(struct reading *reading, int64_t weeks_ago)
{
    int64_t length = reading->calendar->weekday_count;
    int64_t first =
        reading->today - calendar_weekday(reading->calendar, reading->today) - weeks_ago * length;
    return set_days(reading, first, first + length - 1);
}

// "This weekend" may be under way, and "last weekend" has ended.
static bool set_weekend(struct reading *reading, bool has_ended)
{
    set_calendar_week(reading, 0);
    if (has_ended || reading->last_day - reading->today >= WEEKEND_DAYS)
        set_calendar_week(reading, 1);
    return set_days(reading, reading->last_day - WEEKEND_DAYS + 1, reading->last_day);
}

// After "last" or "past": "three days", or just "week". They include today.
static bool take_recent_days(struct reading *reading)
{
    struct amount amount;
    if (!amount_take(&reading->reader, reading->calendar, &amount) || amount.most == 0)
        return false;
    if (amount.unit_days >= 1)
        return set_days(reading, reading->today - amount_days(&amount) + 1, reading->today);
    double ticks = (double)amount.most * amount.unit_days * (double)reading->calendar->day_length;
    return set_ticks_ago(reading, (int64_t)fmin(round(ticks), (double)TICKS_FOREVER), 0);
}

static bool take_ago(struct reading *reading)
{
    struct amount amount;
    int64_t nearest;
    int64_t farthest;
    if (!amount_take(&reading->reader, reading->calendar, &amount) ||
        !words_take_any(&reading->reader, "ago|back"))
        return false;
    if (amount.unit_days < 1) {
        amount_in_ticks(&amount, reading->calendar, &nearest, &farthest);
        return set_ticks_ago(reading, farthest, nearest);
    }
    amount_in_days(&amount, &nearest, &farthest);
    return set_days(reading, reading->today - farthest, reading->today - nearest);
}

static bool take_vague(struct reading *reading)
{
    struct word_reader *reader = &reading->reader;
    const struct calendar *calendar = reading->calendar;
    int64_t today = reading->today;
    int64_t week = max_i64(calendar->weekday_count, 3);
    if (words_take_any(reader, "just now|a moment ago|moments ago|a second ago"))
        return set_ticks_ago(reading, calendar->day_length / 24, 0);
    if (words_take_any(reader, "a little while ago|a short while ago"))
        return set_ticks_ago(reading, calendar->day_length / 4, 0);
    if (words_take_any(reader, "lately|recently|of late|these days|not long ago"))
        return set_days(reading, today - 2 * week + 1, today);
    if (words_take_any(reader, "a while ago|a while back|some time ago"))
        return set_days(reading, -TICKS_FOREVER, today);
    if (words_take_any(reader, "long ago|a long time ago|ages ago"))
        return set_days(reading, -TICKS_FOREVER, today - 4 * week);
    struct text start = reader->rest;
    if (word_reader_take(reader, "other") &&
        (word_reader_take(reader, "day") || (!reading->part && take_part(reading))))
        return set_days(reading, today - week, today - 1);
    reader->rest = start;
    return false;
}

static bool take_after_last(struct reading *reading)
{
    int64_t days_ago;
    if (word_reader_take(&reading->reader, "week"))
        return set_calendar_week(reading, 1);
    if (word_reader_take(&reading->reader, "weekend"))
        return set_weekend(reading, true);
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
    if (word_reader_take(&reading->reader, "weekend"))
        return set_weekend(reading, false);
    if (word_reader_take(&reading->reader, "past"))
        return take_recent_days(reading);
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

static bool take_nights_ago(struct reading *reading)
{
    struct word_reader *reader = &reading->reader;
    struct text start = reader->rest;
    int64_t count = 2;
    if (!reading->part && (word_reader_take(reader, "night before last") ||
                           (word_reader_take_number(reader, &count) && count > 0 &&
                            words_take_any(reader, "nights ago|night ago")))) {
        reading->part = parts_find(reading->calendar, text_of("night"));
        return set_days(reading, last_ended(reading) - count + 1, last_ended(reading) - count + 1);
    }
    reader->rest = start;
    return false;
}

static bool take_days(struct reading *reading)
{
    struct word_reader *reader = &reading->reader;
    int64_t number;
    struct days days;
    if (take_weekday(reading, &number))
        return set_days_ago(reading, number);
    if (dates_take(reader, reading->calendar, reading->today, reading->is_led, &days))
        return set_days(reading, days.first, days.last);
    if (take_vague(reading))
        return true;
    if (word_reader_take(reader, "week before last"))
        return set_calendar_week(reading, 2);
    if (word_reader_take(reader, "weekend"))
        return set_weekend(reading, false);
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
    if (take_nights_ago(reading))
        return true;
    if (word_reader_take(reader, "day"))
        return word_reader_take_number(reader, &number) && set_days(reading, number, number);
    return take_ago(reading);
}

// "The last month" runs up to today, and "last month" is the calendar's.
static bool take_rolling(struct reading *reading)
{
    struct word_reader *reader = &reading->reader;
    if (!word_reader_take(reader, "the last"))
        return false;
    struct text start = reader->rest;
    bool is_long = words_take_any(reader, "month|year");
    reader->rest = start;
    return is_long && take_recent_days(reading);
}

static bool take_filler(struct reading *reading)
{
    struct word_reader *reader = &reading->reader;
    if (words_take_any(reader, "earlier on|earlier"))
        return reading->is_earlier = true;
    if (words_take_any(reader, "in|back in|during|over"))
        return reading->is_led = true;
    return words_take_any(reader, "on|at|of|for|the|within|so far");
}

static bool read_all(struct reading *reading)
{
    struct word_reader *reader = &reading->reader;
    while (reader->rest.size > 0) {
        // Days come first: a calendar may have a part called "day", and "day 3" must still work.
        struct reading before = *reading;
        if (!reading->has_days && take_rolling(reading))
            continue;
        reader->rest = before.reader.rest;
        if (!reading->has_days && take_days(reading))
            continue;
        reader->rest = before.reader.rest;
        reading->part = before.part;
        if ((reading->part || !take_part(reading)) && !take_filler(reading))
            return false;
    }
    if (reading->part && !reading->has_days && !reading->every_day)
        set_current_part(reading);
    // Soon after midnight, "earlier" reaches into the evening.
    int64_t day_length = reading->calendar->day_length;
    if (reading->is_earlier && !reading->has_days && !reading->part)
        set_ticks_ago(reading, max_i64(floor_mod(reading->clock, day_length), day_length / 4), 0);
    return reading->has_ticks ? !reading->part : reading->has_days || reading->part;
}

static struct period period_of(const struct reading *reading)
{
    const struct calendar *calendar = reading->calendar;
    if (reading->has_ticks)
        return (struct period){reading->from, reading->to};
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

// A period with no "since" or the like. One end of a range must be a single stretch of time.
static bool read_plain(const struct calendar *calendar, int64_t clock, struct text words,
                       bool is_end, struct period *period)
{
    struct reading reading = {.calendar = calendar,
                              .clock = clock,
                              .today = calendar_day(calendar, clock),
                              .is_led = is_end};
    word_reader_init(&reading.reader, words);
    bool understood = read_all(&reading) && (!is_end || reading.has_days);
    word_reader_close(&reading.reader);
    if (understood)
        *period = period_of(&reading);
    return understood;
}

// "Monday and Wednesday". The first is the latest that starts before the second ends.
static bool read_ends(const struct calendar *calendar, int64_t clock, struct word_reader *reader,
                      struct period *period)
{
    struct text words = reader->rest;
    for (size_t size = 0; size < words.size && size < MOST_END_BYTES; size++) {
        reader->rest = (struct text){words.data + size + 1, words.size - size - 1};
        struct text start = {words.data, size};
        struct period first;
        struct period last;
        if (words.data[size] != ' ' || !words_take_any(reader, "and|to|until|till") ||
            !read_plain(calendar, clock, start, true, &first) ||
            !read_plain(calendar, clock, reader->rest, true, &last))
            continue;
        if (first.from >= last.to)
            read_plain(calendar, max_i64(last.to - 1, -TICKS_MAX), start, true, &first);
        *period = first.from < last.to ? (struct period){first.from, last.to}
                                       : (struct period){last.from, first.to};
        return true;
    }
    return false;
}

static bool read_range(const struct calendar *calendar, int64_t clock, struct word_reader *reader,
                       struct period *period)
{
    static const char *const leads[] = {"since|ever since", "after", "before", "until|till|up to"};
    if (words_take_any(reader, "between|from"))
        return read_ends(calendar, clock, reader, period);
    size_t lead = 0;
    while (lead < COUNT_OF(leads) && !words_take_any(reader, leads[lead]))
        lead++;
    struct period end;
    if (lead == COUNT_OF(leads) || !read_plain(calendar, clock, reader->rest, true, &end))
        return false;
    const struct period ranges[] = {{end.from, TICKS_FOREVER},
                                    {min_i64(end.to, TICKS_FOREVER), TICKS_FOREVER},
                                    {-TICKS_FOREVER, end.from},
                                    {-TICKS_FOREVER, end.to}};
    *period = ranges[lead];
    return true;
}

bool when_parse(const struct calendar *calendar, int64_t clock, struct text words,
                struct period *period, struct fault *fault)
{
    bool understood = read_plain(calendar, clock, words, false, period);
    if (!understood) {
        struct word_reader reader;
        word_reader_init(&reader, words);
        understood = read_range(calendar, clock, &reader, period);
        word_reader_close(&reader);
    }
    if (!understood)
        return fault_set(fault, FAULT_INVALID, "when",
                         "cannot read \"%.*s\" as a period; try \"today\", \"yesterday %s\", "
                         "\"three days ago\", \"last %s\", \"day 12\", \"this week\" or \"the "
                         "last 5 days\"",
                         TEXT_QUOTE(words), calendar->parts[0].name, calendar->weekdays[0]);
    return true;
}
