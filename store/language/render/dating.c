#include "store/language/render/dating.h"

#include "store/language/parse/day_parts.h"
#include "store/rules/year.h"

static void put_words(struct buffer *out, const char *first, const char *second)
{
    buffer_add(out, text_of(first));
    buffer_add(out, text_of(second));
}

static void put_distant(const struct calendar *calendar, int64_t days_ago, struct buffer *out)
{
    int64_t week = calendar->weekday_count;
    struct rough_length length = year_roughly(calendar, days_ago);
    if (length.unit == UNIT_YEAR && length.count == 1) {
        put_words(out, "about a year", " ago");
    } else if (length.unit >= UNIT_MONTH) {
        buffer_add(out, text_of("about "));
        words_put_number(out, length.count);
        put_words(out, length.unit == UNIT_YEAR ? " years" : " months", " ago");
    } else if (week > 1 && days_ago == week) {
        put_words(out, "a week", " ago");
    } else if (week == 1 || days_ago < 2 * week) {
        words_put_number(out, days_ago);
        put_words(out, " days", " ago");
    } else {
        buffer_add(out, text_of(days_ago % week == 0 ? "" : "about "));
        words_put_number(out, (days_ago + week / 2) / week);
        put_words(out, " weeks", " ago");
    }
}

struct dating dating_of(const struct calendar *calendar, int64_t clock, int64_t t,
                        struct buffer *scratch)
{
    int64_t today = calendar_day(calendar, clock);
    int64_t day = calendar_day(calendar, t);
    int64_t part_day; // two in the morning belongs to the night before
    const struct day_part *part = calendar_part_at(calendar, t, &part_day);
    bool is_night = strcmp(part->name, "night") == 0;
    int64_t last_ended = parts_last_ended(calendar, part, clock);

    scratch->size = 0;
    if (is_night && part_day >= last_ended) {
        buffer_add(scratch, text_of(part_day == last_ended ? "last night" : "tonight"));
    } else if (today - part_day <= 1) {
        put_words(scratch, part_day >= today ? "this " : "yesterday ", part->name);
    } else if (today - part_day < calendar->weekday_count) {
        put_words(scratch, calendar->weekdays[calendar_weekday(calendar, part_day)], " ");
        buffer_add(scratch, text_of(part->name));
    } else {
        put_distant(calendar, max_i64(today - day, 2), scratch);
    }
    return (struct dating){today - day, calendar->weekdays[calendar_weekday(calendar, day)],
                           part->name, buffer_text(scratch)};
}

void dating_put_hour(const struct calendar *calendar, int64_t t, struct buffer *out)
{
    int minutes = (int)(floor_mod(t, calendar->day_length) * 24 * 60 / calendar->day_length);
    buffer_print(out, "%02d:%02d", minutes / 60, minutes % 60);
}

struct text dating_of_blend(const struct calendar *calendar, int64_t today, struct bag bag,
                            const struct day_part *part, struct buffer *out)
{
    out->size = 0;
    put_words(out, "some ", part->name);
    if (bag.kind != BAG_WEEK) {
        bool in_days = today - bag.first_day < 2 * calendar->weekday_count;
        buffer_add(out, text_of(in_days ? " about " : " "));
        put_distant(calendar, max_i64(today - bag.first_day, 2), out);
    } else if (bag.ago <= 1) {
        put_words(out, bag.ago == 0 ? "s this" : "s last", " week");
    } else {
        buffer_add(out, text_of("s "));
        words_put_number(out, bag.ago);
        put_words(out, " weeks", " ago");
    }
    return buffer_text(out);
}
