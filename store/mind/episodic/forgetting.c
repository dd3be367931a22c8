#include "store/mind/episodic/forgetting.h"

#include "store/base/shortlist.h"
#include "store/mind/belief/opinion.h"
#include "store/mind/belief/rumours.h"

#define NEVER_FORGOTTEN (EPISODE_OPEN | EPISODE_PINNED | EPISODE_HOLDS_PIN)

static int64_t fading_since(const struct episode *head, const struct calendar *calendar)
{
    return calendar_day(calendar, head->via == VIA_HEARD ? head->heard_at : head->end);
}

int64_t forgetting_age_days(const struct episode *head, const struct calendar *calendar,
                            int64_t today)
{
    return head->flags & EPISODE_OPEN ? 0 : today - fading_since(head, calendar);
}

double forgetting_retention(const struct episode *head, const struct calendar *calendar,
                            int64_t today)
{
    int64_t age_days = forgetting_age_days(head, calendar, today);
    return millionths_value(head->importance) / (head->level * sqrt((double)max_i64(age_days, 1)));
}

bool forgetting_is_landmark(const struct episode *head, const struct rules *rules)
{
    return head->level == 1 && head->importance >= rules->forgetting.landmark;
}

// i < threshold, squared and in integers, so that the last day is exact.
int64_t forgetting_last_age(int64_t importance, int64_t level, const struct rules *rules)
{
    int64_t floor = level * rules->forgetting.threshold;
    return floor == 0 || rules->forgetting.as_in_paper ? INT64_MAX
                                                       : importance * importance / (floor * floor);
}

int64_t forgetting_day(const struct episode *head, const struct rules *rules)
{
    int64_t age_days = forgetting_last_age(head->importance, head->level, rules);
    if ((head->flags & NEVER_FORGOTTEN) || forgetting_is_landmark(head, rules) ||
        age_days == INT64_MAX)
        return INT64_MAX;
    return fading_since(head, &rules->calendar) + age_days + 1;
}

// The context of every removal here starts with one.
struct loss {
    struct world *world;
    struct entity *entity;
    const struct rules *rules;
    int64_t today;
};

static void leave_residue(const struct episode *episode, const void *context)
{
    const struct loss *loss = context;
    opinion_keep_residue(loss->world, loss->entity, episode, loss->rules, loss->today);
    if (loss->entity->mind->beliefs)
        rumour_drop(loss->world, loss->entity, episode->id);
}

static void lose(const struct loss *loss, bool (*test)(const struct episode *, const void *))
{
    if (history_remove_if(loss->world, &loss->entity->mind->history,
                          &(struct removal){test, leave_residue, loss}))
        loss->entity->changed = true;
}

struct nights {
    struct loss loss;
    int64_t from_day;
};

static bool has_faded(const struct episode *head, const void *context)
{
    const struct loss *loss = context;
    return forgetting_day(head, loss->rules) <= loss->today;
}

// The paper's own experiment, from its section 6.
static bool is_bottom_level(const struct episode *head, const void *context)
{
    const struct nights *nights = context;
    const struct rules *rules = nights->loss.rules;
    int64_t day = calendar_day(&rules->calendar, head->end);
    return !(head->flags & (NEVER_FORGOTTEN | EPISODE_PARENT)) && head->level > 1 &&
           head->importance < rules->forgetting.landmark && day >= nights->from_day &&
           day < nights->loss.today;
}

void forgetting_pass(struct world *world, struct entity *entity, const struct rules *rules,
                     int64_t from_day, int64_t to_day)
{
    struct nights nights = {{world, entity, rules, to_day}, from_day};
    if (rules->forgetting.as_in_paper)
        lose(&nights.loss, is_bottom_level);
    else if (rules->forgetting.threshold > 0)
        lose(&nights.loss, has_faded);
}

struct rank {
    bool landmark;
    uint8_t level;
    double retention;
    int64_t end;
    uint64_t id;
};

struct eviction {
    struct loss loss;
    struct rank last_to_go;
};

static struct rank rank_of(const struct episode *head, const struct eviction *eviction)
{
    const struct rules *rules = eviction->loss.rules;
    return (struct rank){forgetting_is_landmark(head, rules), head->level,
                         forgetting_retention(head, &rules->calendar, eviction->loss.today),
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
    size_t excess = shortlist_excess(entity->mind->history.count, rules->limits.episodes);
    struct eviction eviction = {{world, entity, rules, today}};
    struct shortlist weakest = SHORTLIST(struct rank, excess, weakest_first);
    struct history_reader reader = history_read(&entity->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->flags & NEVER_FORGOTTEN)
            continue;
        struct rank rank = rank_of(head, &eviction);
        shortlist_offer(&weakest, &rank);
    }
    const struct rank *ranks = shortlist_finish(&weakest);
    if (weakest.count > 0) {
        eviction.last_to_go = ranks[weakest.count - 1];
        lose(&eviction.loss, is_evicted);
    }
    shortlist_close(&weakest);
}
