#include "store/mind/routines/routines.h"

#include "store/base/keymap.h"
#include "store/mind/episodic/discretion.h"
#include "store/mind/episodic/forgetting.h"

#include <stdlib.h>

#define TRIAL_DAYS 16      // without a repeat, so that a weekly deed may miss a week
#define LONGEST_BREAK 400  // so that a harvest is one routine through the years
#define WORTH_OF_A_PART 4. // against what the NPC only saw
#define FIRST_DETAIL 2     // in `terms`

// The small hours belong to the night before.
static void set_time(struct routine *routine, const struct rules *rules, int64_t t)
{
    const struct calendar *calendar = &rules->calendar;
    int64_t day = calendar_day(calendar, t);
    int64_t tick = t - day * calendar->day_length;
    routine->part = dial_sector_at(&rules->dial, tick)->part;
    const struct day_part *part = &calendar->parts[routine->part];
    routine->first_day =
        day - (part->to_hour <= part->from_hour && tick < calendar_window(calendar, part).from);
}

size_t routines_of_deed(const struct world *world, const struct entity *npc,
                        const struct rules *rules, const struct episode *episode,
                        struct routine out[ROUTINE_MAX_OF_A_DEED])
{
    if (episode->via == VIA_HEARD || episode->valence < 0 || episode->true_actor ||
        discretion_of_deed(episode, npc->id) || discretion_of_steps(episode) ||
        (episode->level > 1 && !episode->target && !episode->companions))
        return 0;
    const struct terms *terms = &world->terms;
    struct routine one = {.days = 1, .lead = 1};
    one.task = task_name(terms, episode->task);
    if (episode->target && episode->target != npc->id && !terms_is_someone(terms, episode->target))
        one.target = episode->target;
    one.place = episode->place;
    one.object = episode->objects.own_size ? objects_next(&episode->objects, &(size_t){0}) : 0;
    set_time(&one, rules, episode->start);
    size_t count = 0;
    if (episode->via == VIA_SAW) {
        one.other = episode->actor;
        one.role = episode->target == npc->id ? ROUTINE_UNDERGONE : ROUTINE_SEEN;
        out[0] = one;
        return one.other != npc->id && !terms_is_someone(terms, one.other);
    }
    if (episode->level == 1)
        out[count++] = one;
    one.role = ROUTINE_TO;
    one.other = one.target;
    if (one.other)
        out[count++] = one;
    one.role = ROUTINE_WITH;
    struct term_list people = group_members(terms, episode->companions);
    for (uint32_t i = 0; i < people.count && people.count <= ROUTINE_MAX_COMPANIONS; i++) {
        one.other = people.ids[i];
        if (one.other != npc->id && !terms_is_someone(terms, one.other))
            out[count++] = one;
    }
    return count;
}

bool routine_goes_on_in(const struct routine *routine, const struct routine *more)
{
    return routine_is_same_deed(routine, more) &&
           more->first_day - routine_last_day(routine) <= LONGEST_BREAK &&
           routine->first_day - routine_last_day(more) <= LONGEST_BREAK;
}

static uint16_t capped(int64_t number)
{
    return (uint16_t)max_i64(0, min_i64(number, UINT16_MAX));
}

void routine_add(struct routine *routine, const struct routine *more, struct terms *terms)
{
    for (size_t i = FIRST_DETAIL; i < COUNT_OF(routine->terms); i++) {
        if (routine->terms[i] == more->terms[i])
            continue;
        if (terms)
            terms_release(terms, routine->terms[i]);
        routine->terms[i] = 0;
    }
    int64_t first = min_i64(routine->first_day, more->first_day);
    int64_t last = max_i64(routine_last_day(routine), routine_last_day(more));
    int64_t faded =
        max_i64(routine_last_day(routine) + routine->lag, routine_last_day(more) + more->lag);
    bool is_counted = more->span == 0 && more->first_day == routine_last_day(routine);
    routine->first_day = first;
    routine->span = (uint32_t)min_i64(last - first, UINT32_MAX);
    routine->lag = capped(faded - last);
    if (!is_counted)
        routine->days = capped(min_i64(routine->days + more->days, (int64_t)routine->span + 1));
    if (is_counted && more->part == routine->part)
        return;
    int64_t lead = routine->lead + (more->part == routine->part ? more->lead : -more->lead);
    routine->part = lead < 0 ? more->part : routine->part;
    routine->lead = capped(min_i64(llabs(lead), routine->days));
}

static void resize(struct world *world, struct entity *npc, uint32_t count)
{
    struct routines **routines = &npc->mind->routines;
    *routines =
        heap_resize(&world->heap, *routines, sizeof **routines + count * sizeof(struct routine));
    (*routines)->count = count;
}

static void hold(struct terms *terms, const struct routine *routine)
{
    for (size_t i = 0; i < COUNT_OF(routine->terms); i++)
        terms_retain(terms, routine->terms[i]);
}

static void let_go(struct terms *terms, const struct routine *routine)
{
    for (size_t i = 0; i < COUNT_OF(routine->terms); i++)
        terms_release(terms, routine->terms[i]);
}

void routines_append(struct world *world, struct entity *npc, const struct routine *routine)
{
    uint32_t count = routines_count(npc);
    resize(world, npc, count + 1);
    npc->mind->routines->items[count] = *routine;
    hold(&world->terms, routine);
}

void routines_remove(struct world *world, struct entity *npc, uint32_t place)
{
    struct routines *routines = npc->mind->routines;
    let_go(&world->terms, &routines->items[place]);
    array_close_gap(routines->items, &routines->count, place, sizeof *routines->items);
}

static bool is_on_trial(const struct routine *routine)
{
    return routine->days < ROUTINE_LEAST_DAYS;
}

static int64_t idle_days(const struct routine *routine, int64_t day)
{
    return max_i64(day - routine_last_day(routine) - routine->lag, 0);
}

// A long routine is kept for a lifetime, and a short one gives way once it has stopped.
static double worth_of(const struct routine *routine, int64_t day)
{
    double days = routine->days;
    return (routine->role == ROUTINE_SEEN ? 1 : WORTH_OF_A_PART) * days * days /
           (days + (double)idle_days(routine, day));
}

// Those on trial have room of their own, so that neither kind can crowd out the other.
struct pool {
    int64_t room; // negative if it is over its cap
    uint32_t weakest;
    double least_worth;
};

static struct pool pool_of(const struct entity *npc, const struct rules *rules, bool on_trial,
                           int64_t day)
{
    int64_t cap = rules->limits.routines;
    struct pool pool = {on_trial ? (cap + 2) / 3 : cap, 0, INFINITY};
    for (uint32_t i = 0; i < routines_count(npc); i++) {
        const struct routine *each = &npc->mind->routines->items[i];
        if (is_on_trial(each) != on_trial)
            continue;
        double worth = worth_of(each, day);
        pool = worth < pool.least_worth ? (struct pool){pool.room, i, worth} : pool;
        pool.room--;
    }
    return pool;
}

static void end_trials(struct world *world, struct entity *npc, int64_t day)
{
    for (uint32_t i = routines_count(npc); i-- > 0;) {
        const struct routine *each = &npc->mind->routines->items[i];
        if (is_on_trial(each) && idle_days(each, day) > TRIAL_DAYS)
            routines_remove(world, npc, i);
    }
}

static void meet_caps(struct world *world, struct entity *npc, const struct rules *rules,
                      int64_t day)
{
    for (int on_trial = 0; on_trial < 2; on_trial++) {
        for (struct pool pool; (pool = pool_of(npc, rules, on_trial, day)).room < 0;)
            routines_remove(world, npc, pool.weakest);
    }
}

void routines_tidy(struct world *world, struct entity *npc, const struct rules *rules, int64_t day)
{
    uint32_t count = routines_count(npc);
    end_trials(world, npc, day);
    meet_caps(world, npc, rules, day);
    npc->changed |= routines_count(npc) < count;
}

struct fading {
    struct routine routine;
    int64_t day, start;
    uint64_t id;
    uint32_t other_fingerprint;
    bool is_known;
};

// Many nights taken as one must meet them in the same order as those nights taken singly.
static int as_they_fade(const void *first, const void *second)
{
    const struct fading *a = first;
    const struct fading *b = second;
    return a->day != b->day                     ? ORDER(a->day, b->day)
           : a->start != b->start               ? ORDER(a->start, b->start)
           : a->id != b->id                     ? ORDER(a->id, b->id)
           : a->routine.role != b->routine.role ? ORDER(a->routine.role, b->routine.role)
                                                : ORDER(a->other_fingerprint, b->other_fingerprint);
}

// A step is as guarded as the tasks above it. Where one has faded first, there is no telling.
static bool is_open_step(const struct night_pass *night, struct episode step, int64_t day)
{
    int64_t first_morning = night->morning - night->nights + 1;
    while (step.parent) {
        if (!history_find(&night->npc->mind->history, step.parent, &step) ||
            max_i64(forgetting_day(&step, night->rules), first_morning) < day ||
            discretion_of_deed(&step, night->npc->id))
            return false;
    }
    return true;
}

static struct buffer list_fading(const struct night_pass *night)
{
    struct buffer all = {0};
    struct history_reader reader = history_read(&night->npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        int64_t day = head->via == VIA_HEARD ? INT64_MAX : forgetting_day(head, night->rules);
        if (day > night->morning)
            continue;
        day = max_i64(day, night->morning - night->nights + 1);
        const struct episode *episode = history_whole(&reader);
        struct routine some[ROUTINE_MAX_OF_A_DEED];
        size_t count = routines_of_deed(night->world, night->npc, night->rules, episode, some);
        if (count == 0 || (episode->parent && !is_open_step(night, *episode, day)))
            continue;
        for (size_t i = 0; i < count; i++) {
            struct fading fading = {some[i], day, episode->start, episode->id};
            fading.routine.lag = capped(day - some[i].first_day);
            if (some[i].role == ROUTINE_WITH)
                fading.other_fingerprint = terms_fingerprint(&night->world->terms, some[i].other);
            BUFFER_PUSH(&all, fading);
        }
    }
    return all;
}

static bool add_to_known(const struct night_pass *night, const struct routine *more)
{
    for (uint32_t i = routines_count(night->npc); i-- > 0;) {
        struct routine *each = &night->npc->mind->routines->items[i];
        if (routine_goes_on_in(each, more)) {
            routine_add(each, more, &night->world->terms);
            return true;
        }
    }
    return false;
}

// The day on which the last remembered deed of each kind will fade, among those that concern
// somebody else. It is made when first needed.
struct repeats {
    struct keymap places;
    struct buffer days; // a struct last_days for each place
};

struct last_days {
    int64_t of_role[ROUTINE_ROLE_COUNT];
};

static uint64_t key_of(const struct routine *routine)
{
    return (uint64_t)routine->task << 32 | routine->other;
}

static void find_repeats(const struct night_pass *night, struct repeats *repeats)
{
    repeats->places = keymap_of(0);
    struct history_reader reader = history_read(&night->npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via == VIA_HEARD)
            continue;
        const struct episode *deed = history_whole(&reader);
        bool has_other = deed->actor || deed->target || deed->companions;
        int64_t day = has_other ? forgetting_day(deed, night->rules) : INT64_MAX;
        if (day == INT64_MAX)
            continue;
        struct routine some[ROUTINE_MAX_OF_A_DEED];
        size_t count = routines_of_deed(night->world, night->npc, night->rules, deed, some);
        for (size_t i = 0; i < count; i++) {
            uint32_t place = keymap_add(&repeats->places, key_of(&some[i]));
            struct last_days none = {0};
            if (place == BUFFER_COUNT(&repeats->days, struct last_days))
                BUFFER_PUSH(&repeats->days, none);
            assert(repeats->days.data);
            int64_t *last =
                &BUFFER_ITEMS(&repeats->days, struct last_days)[place].of_role[some[i].role];
            *last = max_i64(*last, day);
        }
    }
}

// A routine is not idle while a repeat of it is still remembered.
static bool awaits_repeat(const struct repeats *repeats, struct routine *routine, int64_t day)
{
    uint32_t place = keymap_find(&repeats->places, key_of(routine));
    if (place == KEYMAP_ABSENT)
        return false;
    assert(repeats->days.data);
    int64_t last =
        BUFFER_ITEMS(&repeats->days, const struct last_days)[place].of_role[routine->role];
    if (last > day)
        routine->lag = capped(last - routine_last_day(routine));
    return last > day;
}

static void put_on_trial(const struct night_pass *night, struct fading *fresh, struct pool *trials)
{
    fresh->is_known = true;
    if ((trials->room <= 0 && trials->least_worth >= worth_of(&fresh->routine, fresh->day)) ||
        add_to_known(night, &fresh->routine))
        return;
    if (trials->room <= 0)
        routines_remove(night->world, night->npc, trials->weakest);
    routines_append(night->world, night->npc, &fresh->routine);
    *trials = pool_of(night->npc, night->rules, true, fresh->day);
}

// Among many strangers, the one who has come back since gets a place and keeps it.
static void favour_repeats(const struct night_pass *night, struct repeats *repeats,
                           struct fading *all, size_t count)
{
    if (!repeats->places.keys)
        find_repeats(night, repeats);
    for (uint32_t i = 0; i < routines_count(night->npc); i++) {
        if (is_on_trial(&night->npc->mind->routines->items[i]))
            awaits_repeat(repeats, &night->npc->mind->routines->items[i], all->day);
    }
    struct pool trials = pool_of(night->npc, night->rules, true, all->day);
    for (size_t i = 0; i < count; i++) {
        if (!all[i].is_known && awaits_repeat(repeats, &all[i].routine, all->day))
            put_on_trial(night, &all[i], &trials);
    }
}

// Known routines come first, so that the day's newcomers cannot push out what is still going on.
static void keep_one_day(const struct night_pass *night, struct repeats *repeats,
                         struct fading *all, size_t count)
{
    end_trials(night->world, night->npc, all->day);
    int64_t newcomers = 0;
    bool has_dealings = false; // only those are worth a search of the whole history
    for (size_t i = 0; i < count; i++) {
        const struct routine *routine = &all[i].routine;
        all[i].is_known = add_to_known(night, routine);
        newcomers += !all[i].is_known;
        has_dealings |= !all[i].is_known && routine->other && routine->role != ROUTINE_SEEN;
    }
    if (has_dealings && newcomers > pool_of(night->npc, night->rules, true, all->day).room)
        favour_repeats(night, repeats, all, count);
    struct pool trials = pool_of(night->npc, night->rules, true, all->day);
    for (size_t i = 0; i < count; i++) {
        if (!all[i].is_known)
            put_on_trial(night, &all[i], &trials);
    }
    meet_caps(night->world, night->npc, night->rules, all->day);
}

void routines_keep(const struct night_pass *night)
{
    const struct rules *rules = night->rules;
    // A cap may have been lowered.
    routines_tidy(night->world, night->npc, rules, night->morning - night->nights + 1);
    if (rules->limits.routines == 0 || rules->forgetting.as_in_paper ||
        rules->forgetting.threshold == 0)
        return;
    struct buffer list = list_fading(night);
    struct fading *all = BUFFER_ITEMS(&list, struct fading);
    size_t count = BUFFER_COUNT(&list, struct fading);
    if (count > 0)
        qsort(all, count, sizeof *all, as_they_fade);
    struct repeats repeats = {0};
    for (size_t i = 0, size; i < count; i += size) {
        for (size = 1; i + size < count && all[i + size].day == all[i].day;)
            size++;
        keep_one_day(night, &repeats, all + i, size);
    }
    if (repeats.places.keys)
        keymap_close(&repeats.places);
    buffer_close(&repeats.days);
    buffer_close(&list);
}
