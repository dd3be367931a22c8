#include "store/mind/episodic/forgetting.h"

#include "store/base/shortlist.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/episodic/discretion.h"
#include "store/mind/episodic/stack.h"
#include "store/mind/opinion/amends.h"
#include "store/mind/opinion/residues.h"
#include "store/mind/opinion/tallies.h"
#include "store/mind/timing/timing.h"
#include <stdlib.h>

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
    struct new_residues *residues; // while they are being lost
};

static void leave_residue(const struct episode *episode, const void *context)
{
    const struct loss *loss = context;
    residues_keep(loss->residues, loss->world, loss->entity, episode, loss->rules, loss->today);
    tallies_count(loss->world, loss->entity, loss->rules, episode, -1);
    if (loss->entity->mind->beliefs)
        rumour_drop(loss->world, loss->entity, episode->id);
}

static void lose(struct loss *loss, bool (*test)(const struct episode *, const void *))
{
    struct new_residues residues = {0};
    loss->residues = &residues;
    if (history_remove_if(loss->world, &loss->entity->mind->history,
                          &(struct removal){test, leave_residue, loss}))
        loss->entity->changed = true;
    residues_settle(&residues, loss->world, loss->entity, loss->rules, loss->today);
    loss->residues = NULL;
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

struct cutting {
    struct world *world;
    struct entity *entity;
    struct buffer ids; // sorted
    struct objects objects;
    millionths importance;
    bool was_guarded;
};

static int by_id(const void *a, const void *b)
{
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

static bool lists(const struct buffer *ids, size_t count, uint64_t id)
{
    return bsearch(&id, ids->data, count, sizeof id, by_id) != NULL;
}

struct buffer forgetting_list_cut(const struct history *history, const struct episode *top)
{
    struct buffer ids = {0};
    unsigned top_level = top->level;
    BUFFER_PUSH(&ids, top->id);
    for (size_t count = 0; count < BUFFER_COUNT(&ids, uint64_t); top_level++) {
        count = BUFFER_COUNT(&ids, uint64_t);
        struct history_reader reader = history_read(history);
        for (const struct episode *head; (head = history_next(&reader));) {
            if (head->level == top_level + 1 && lists(&ids, count, history_whole(&reader)->parent))
                BUFFER_PUSH(&ids, head->id);
        }
        qsort(ids.data, BUFFER_COUNT(&ids, uint64_t), sizeof(uint64_t), by_id);
    }
    return ids;
}

static bool is_cut(const struct episode *head, const void *context)
{
    const struct cutting *cutting = context;
    return lists(&cutting->ids, BUFFER_COUNT(&cutting->ids, uint64_t), head->id);
}

static void drop_rumour(const struct episode *episode, const void *context)
{
    const struct cutting *cutting = context;
    rumour_drop(cutting->world, cutting->entity, episode->id);
}

// What the children that are left give their parent.
struct legacy {
    bool holds_pin;
    enum discretion discretion;
    millionths importance; // -1 if there are none
    struct objects objects;
};

static struct legacy legacy_of(const struct history *history, const struct episode *parent)
{
    struct legacy legacy = {.importance = -1};
    struct history_reader reader = history_read(history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->level != parent->level + 1 || history_whole(&reader)->parent != parent->id)
            continue;
        legacy.holds_pin |= (head->flags & (EPISODE_PINNED | EPISODE_HOLDS_PIN)) != 0;
        legacy.discretion =
            discretion_max(legacy.discretion,
                           discretion_max(discretion_of_deed(head, 0), discretion_of_steps(head)));
        legacy.importance = (millionths)max_i64(legacy.importance, head->importance);
        for (size_t offset = 0; offset < head->objects.size;)
            objects_add(&legacy.objects, NULL, objects_next(&head->objects, &offset), OBJECTS_MAX);
    }
    return legacy;
}

static void mend_parent(const struct cutting *cutting, struct episode parent)
{
    struct world *world = cutting->world;
    struct history *history = &cutting->entity->mind->history;
    struct legacy legacy = legacy_of(history, &parent);
    if (!legacy.holds_pin)
        parent.flags &= (uint16_t)~EPISODE_HOLDS_PIN;
    if (cutting->was_guarded) {
        parent.flags &= (uint16_t) ~(EPISODE_HOLDS_SECRET | EPISODE_HOLDS_PRIVATE);
        discretion_note_step(&parent, legacy.discretion);
    }
    if (parent.importance == cutting->importance && !(parent.flags & EPISODE_RATED) &&
        !episode_has_own_details(&parent))
        parent.importance =
            legacy.importance >= 0
                ? legacy.importance
                : (millionths)min_i64(parent.importance, world->rules->episodes.importance);

    struct objects kept = {0};
    for (size_t offset = 0; offset < parent.objects.size;) {
        bool is_own = offset < parent.objects.own_size;
        term_id object = objects_next(&parent.objects, &offset);
        if (is_own || !objects_have(&cutting->objects, object) ||
            objects_have(&legacy.objects, object))
            objects_add(&kept, NULL, object, OBJECTS_MAX);
    }
    kept.own_size = parent.objects.own_size;
    parent.objects = kept;
    history_replace(world, history, &parent);
    objects_free(&kept, NULL);
    objects_free(&legacy.objects, NULL);
}

size_t forgetting_cut(struct world *world, struct entity *entity, uint64_t id)
{
    struct history *history = &entity->mind->history;
    struct episode episode;
    if (!history_find(history, id, &episode))
        return 0;
    timing_cut(world, entity, &episode);
    tallies_drop(world, entity);
    term_id amended = terms_retain(&world->terms, episode.amends);
    struct cutting cutting = {world, entity, .objects = objects_copy(&episode.objects, NULL),
                              .importance = episode.importance,
                              .was_guarded =
                                  discretion_of_deed(&episode, 0) || discretion_of_steps(&episode)};
    cutting.ids = forgetting_list_cut(history, &episode);
    size_t count =
        history_remove_if(world, history, &(struct removal){is_cut, drop_rumour, &cutting});

    uint32_t open[TASK_MAX_LEVELS];
    if (episode.flags & EPISODE_OPEN)
        history->stack.signature = 0;
    if (stack_levels(history, open) == 0)
        history->stack = (struct task_stack){.deadline = TICKS_FOREVER};
    while (episode.parent && history_find(history, episode.parent, &episode))
        mend_parent(&cutting, episode);
    amends_unlink(world, entity, amended);
    terms_release(&world->terms, amended);
    buffer_close(&cutting.ids);
    objects_free(&cutting.objects, NULL);
    return count;
}

static void set_flag(struct world *world, struct history *history, struct episode episode,
                     uint16_t flag, bool is_set)
{
    episode.flags = (uint16_t)(is_set ? episode.flags | flag : episode.flags & ~flag);
    history_replace(world, history, &episode);
}

bool forgetting_pin(struct world *world, struct entity *entity, uint64_t id, bool is_pinned)
{
    struct history *history = &entity->mind->history;
    struct episode episode;
    if (!history_find(history, id, &episode))
        return false;
    set_flag(world, history, episode, EPISODE_PINNED, is_pinned);
    while (episode.parent && history_find(history, episode.parent, &episode)) {
        struct legacy legacy = legacy_of(history, &episode);
        objects_free(&legacy.objects, NULL);
        set_flag(world, history, episode, EPISODE_HOLDS_PIN, legacy.holds_pin);
    }
    return true;
}
