#include "store/mind/belief/whereabouts.h"

#include <inttypes.h>

#define NAME_SIZE 48

static struct window daylight(const struct calendar *calendar)
{
    return calendar_window(calendar, &(struct day_part){.from_hour = 6, .to_hour = 18});
}

struct half_day half_day_at(const struct calendar *calendar, int64_t t)
{
    struct window hours = daylight(calendar);
    int64_t day = calendar_day(calendar, t - hours.from);
    return (struct half_day){day, t - day * calendar->day_length >= hours.to};
}

struct window half_day_ticks(const struct calendar *calendar, struct half_day half)
{
    struct window hours = daylight(calendar);
    if (half.night)
        hours = (struct window){hours.to, hours.from + calendar->day_length};
    int64_t midnight = calendar_days_to_ticks(calendar, half.day);
    return (struct window){midnight + hours.from, midnight + hours.to};
}

term_id whereabouts_name(struct terms *terms, struct half_day half)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, WHEREABOUTS ":%" PRId64 ":%s", half.day,
             half.night ? "night" : "day");
    return terms_intern(terms, TERM_LABEL, text_of(name));
}

bool whereabouts_parse(struct text name, struct half_day *half)
{
    *half = (struct half_day){0};
    if (!text_take_prefix(&name, WHEREABOUTS ":"))
        return false;
    int sign = text_take_prefix(&name, "-") ? -1 : 1;
    if (!text_take_digits(&name, &half->day))
        return false;
    half->day *= sign;
    half->night = text_equal(name, text_of(":night"));
    return half->night || text_equal(name, text_of(":day"));
}

term_id whereabouts_latest(const struct terms *terms, const struct model *model)
{
    term_id latest = 0;
    int64_t latest_place = INT64_MIN;
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        struct half_day half;
        if ((at.head.flags & FACET_WHEREABOUTS) && at.head.believed.value &&
            whereabouts_parse(terms_text(terms, at.head.attr), &half) &&
            2 * half.day + half.night > latest_place) {
            latest = at.head.attr;
            latest_place = 2 * half.day + half.night;
        }
    }
    return latest;
}

bool facet_is_named(const struct terms *terms, const struct facet_head *head, struct text attr)
{
    return text_equal(terms_text(terms, head->attr), attr) ||
           ((head->flags & FACET_WHEREABOUTS) && text_equal(attr, text_of(WHEREABOUTS)));
}
