#include "store/episodic/forgetting.h"

#include "store/base/shortlist.h"

#define NEVER_FORGOTTEN (EPISODE_OPEN | EPISODE_PINNED | EPISODE_HOLDS_PIN)

// Making room reads the whole mind, so a large one sheds a hundredth more and then rests.
#define LARGE_CAP 1024
#define LARGE_CAP_SLACK 100

double forgetting_retention(const struct episode *head, const struct calendar *calendar,
                            int64_t today)
{
    int64_t age_days = head->flags & EPISODE_OPEN ? 0 : today - calendar_day(calendar, head->end);
    return millionths_value(head->importance) / (head->level * sqrt((double)max_i64(age_days, 1)));
}

bool forgetting_is_landmark(const struct episode *head, const struct rules *rules)
{
    return head->level == 1 && head->importance >= rules->forgetting.landmark;
}

struct nights {
    const struct rules *rules;
    int64_t from_day, to_day;
};

// i < threshold, squared and in integers, so that the last day is exact.
static bool has_faded(const struct episode *head, const void *context)
{
    const struct nights *nights = context;
    const struct rules *rules = nights->rules;
    if ((head->flags & NEVER_FORGOTTEN) || forgetting_is_landmark(head, rules))
        return false;
    int64_t importance = head->importance;
    int64_t floor = (int64_t)head->level * rules->forgetting.threshold;
    int64_t age_days = nights->to_day - calendar_day(&rules->calendar, head->end);
    return age_days > importance * importance / (floor * floor);
}

// The paper's own experiment, from its section 6.
static bool is_bottom_level(const struct episode *head, const void *context)
{
    const struct nights *nights = context;
    int64_t day = calendar_day(&nights->rules->calendar, head->end);
    return !(head->flags & (NEVER_FORGOTTEN | EPISODE_PARENT)) && head->level > 1 &&
           head->importance < nights->rules->forgetting.landmark && day >= nights->from_day &&
           day < nights->to_day;
}

void forgetting_pass(struct world *world, struct entity *entity, const struct rules *rules,
                     int64_t from_day, int64_t to_day)
{
    bool paper = rules->forgetting.mode == FORGETTING_PAPER;
    if (!paper && rules->forgetting.threshold == 0)
        return;
    struct nights nights = {rules, from_day, to_day};
    if (history_remove_if(world, &entity->history, paper ? is_bottom_level : has_faded, &nights))
        entity->changed = true;
}

struct rank {
    bool landmark;
    uint8_t level;
    double retention;
    int64_t end;
    uint64_t id;
};

struct eviction {
    const struct rules *rules;
    int64_t today;
    struct rank last_to_go;
};

static struct rank rank_of(const struct episode *head, const struct eviction *eviction)
{
    return (struct rank){forgetting_is_landmark(head, eviction->rules), head->level,
                         forgetting_retention(head, &eviction->rules->calendar, eviction->today),
                         head->end, head->id};
}

static int weakest_first(const void *first, const void *second)
{
    const struct rank *a = first;
    const struct rank *b = second;
    if (a->landmark != b->landmark)
        return ORDER(a->landmark, b->landmark);
    if (a->retention != b->retention)
        return ORDER(a->retention, b->retention);
    if (a->level != b->level)
        return ORDER(b->level, a->level);
    return a->end != b->end ? ORDER(a->end, b->end) : ORDER(a->id, b->id);
}

static bool is_evicted(const struct episode *head, const void *context)
{
    const struct eviction *eviction = context;
    if (head->flags & NEVER_FORGOTTEN)
        return false;
    struct rank rank = rank_of(head, eviction);
    return weakest_first(&rank, &eviction->last_to_go) <= 0;
}

void forgetting_make_room(struct world *world, struct entity *entity, const struct rules *rules,
                          int64_t today)
{
    int64_t cap = rules->limits.episodes;
    int64_t excess = entity->history.count - cap + (cap > LARGE_CAP ? cap / LARGE_CAP_SLACK : 0);
    struct eviction eviction = {.rules = rules, .today = today};
    struct shortlist weakest = SHORTLIST(struct rank, (size_t)excess, weakest_first);
    struct history_reader reader = history_read(&entity->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->flags & NEVER_FORGOTTEN)
            continue;
        struct rank rank = rank_of(head, &eviction);
        shortlist_offer(&weakest, &rank);
    }
    const struct rank *ranks = shortlist_finish(&weakest);
    if (weakest.count > 0) {
        eviction.last_to_go = ranks[weakest.count - 1];
        history_remove_if(world, &entity->history, is_evicted, &eviction);
        entity->changed = true;
    }
    shortlist_close(&weakest);
}
