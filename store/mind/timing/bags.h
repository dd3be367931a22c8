// Which chronobags there are, and the days of each.
#pragma once

#include "store/rules/rules.h"

enum bag_kind {
    BAG_DAY,
    BAG_PAIR,
    BAG_WEEK,
    BAG_USUAL,
    BAG_KIND_COUNT,
};

extern const char *const bag_names[BAG_KIND_COUNT];

struct bag {
    enum bag_kind kind;
    int64_t ago; // 0 is the current one
    int64_t first_day, last_day;
};

// These three are not for BAG_USUAL, which has no days.
const struct bag_rules *bag_rules_of(const struct rules *rules, enum bag_kind kind);
struct bag bag_of(const struct rules *rules, int64_t today, enum bag_kind kind, int64_t ago);

// The first day of the oldest bag that is kept.
int64_t bags_horizon(const struct rules *rules, int64_t today);
