// Where somebody was on one day or night. Each is an attribute, `whereabouts:DAY:day` for hours 6
// to 18 or `whereabouts:DAY:night`, so that it is told, lied about and forgotten like any other.
#pragma once

#include "store/mind/belief/model.h"

// As an argument, it stands for all of them, or for the latest.
#define WHEREABOUTS "whereabouts"

// A night belongs to the day on which it starts.
struct half_day {
    int64_t day;
    bool night;
};

struct half_day half_day_at(const struct calendar *calendar, int64_t t);
struct window half_day_ticks(const struct calendar *calendar, struct half_day half);

// The caller gets one reference.
term_id whereabouts_name(struct terms *terms, struct half_day half);

// False if the attribute is not one of these.
bool whereabouts_parse(struct text name, struct half_day *half);

// Nobody knows where somebody will be, either.
static inline bool whereabouts_expired(struct half_day half, const struct rules *rules,
                                       int64_t today)
{
    return half.day > today || today - half.day >= rules->beliefs.whereabouts_days;
}

// The attribute of the latest that the model holds, or 0. `model` may be NULL.
term_id whereabouts_latest(const struct terms *terms, const struct model *model);

// Whether an `attr` argument means this facet.
bool facet_is_named(const struct terms *terms, const struct facet_head *head, struct text attr);
