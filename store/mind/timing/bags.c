#include "store/mind/timing/bags.h"

const char *const bag_names[BAG_KIND_COUNT] = {"day", "pair", "week", "usual"};

const struct bag_rules *bag_rules_of(const struct rules *rules, enum bag_kind kind)
{
    if (kind == BAG_DAY)
        return &rules->timing.day;
    return kind == BAG_PAIR ? &rules->timing.pair : &rules->timing.week;
}

struct bag bag_of(const struct rules *rules, int64_t today, enum bag_kind kind, int64_t ago)
{
    int64_t length = kind == BAG_PAIR ? 2 : 1;
    int64_t start = today - floor_mod(today, length);
    if (kind == BAG_WEEK) {
        length = rules->calendar.weekday_count;
        start = today - calendar_weekday(&rules->calendar, today);
    }
    return (struct bag){kind, ago, start - ago * length, start - ago * length + length - 1};
}

int64_t bags_horizon(const struct rules *rules, int64_t today)
{
    int64_t horizon = today;
    for (enum bag_kind kind = BAG_DAY; kind <= BAG_WEEK; kind++)
        horizon = min_i64(
            horizon, bag_of(rules, today, kind, bag_rules_of(rules, kind)->kept - 1).first_day);
    return horizon;
}
