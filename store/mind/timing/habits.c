#include "store/mind/timing/habits.h"

#include "store/base/keymap.h"
#include "store/base/shortlist.h"

void habits_append(struct habits *habits, struct terms *terms, struct habit habit)
{
    HEAP_RESERVE(terms->heap, habits->items, habits->capacity, habits->count + 1);
    terms_retain(terms, habit.name);
    habits->items[habits->count++] = habit;
}

static void drop_empty(struct habits *habits, struct terms *terms)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < habits->count; i++) {
        if (habits->items[i].count > 0)
            habits->items[kept++] = habits->items[i];
        else
            terms_release(terms, habits->items[i].name);
    }
    habits->count = kept;
}

bool habits_prune(struct habits *habits, struct terms *terms, const struct rules *rules,
                  int64_t day)
{
    uint32_t before = habits->count;
    for (uint32_t i = 0; i < habits->count; i++) {
        if ((float)habit_after(habits->items[i].count, day - habits->day, rules) == 0)
            habits->items[i].count = 0;
    }
    drop_empty(habits, terms);
    habits->items = heap_trim(terms->heap, habits->items, &habits->capacity, habits->count,
                              sizeof *habits->items);
    return habits->count < before;
}

void habits_drop_guarded(struct habits *habits, struct terms *terms)
{
    for (uint32_t i = 0; i < habits->count; i++) {
        struct habit *habit = &habits->items[i];
        habit->count *= (float)(UINT8_MAX - habit->guarded) / UINT8_MAX;
        habit->guarded = 0;
    }
    drop_empty(habits, terms);
}

static void enforce_cap(struct habits *habits, struct terms *terms, const struct rules *rules)
{
    if (habits->count <= rules->limits.habits)
        return;
    struct shortlist weakest = SHORTLIST(
        struct ranked, shortlist_excess(habits->count, rules->limits.habits), ranked_weakest_first);
    for (uint32_t i = 0; i < habits->count; i++)
        shortlist_offer(&weakest, &(struct ranked){habits->items[i].count, i});
    const struct ranked *ranks = shortlist_finish(&weakest);
    for (size_t i = 0; i < weakest.count; i++)
        habits->items[ranks[i].place].count = 0;
    shortlist_close(&weakest);
    drop_empty(habits, terms);
}

struct absorption {
    struct habits *habits;
    struct terms *terms;
    const struct rules *rules;
    int64_t horizon;
    uint32_t owed;
    bool begun;
    struct keymap places; // of the habits, once begun
};

static void end_day(struct absorption *absorption)
{
    if (!absorption->begun)
        return;
    keymap_close(&absorption->places);
    enforce_cap(absorption->habits, absorption->terms, absorption->rules);
}

static void begin_day(struct absorption *absorption, int64_t day)
{
    struct habits *habits = absorption->habits;
    end_day(absorption);
    for (uint32_t i = 0; i < habits->count; i++)
        habits->items[i].count =
            (float)habit_after(habits->items[i].count, day - habits->day, absorption->rules);
    drop_empty(habits, absorption->terms);
    habits->day = day;
    absorption->begun = true;
    absorption->places = keymap_of(habits->count + 64);
    for (uint32_t i = 0; i < habits->count; i++)
        keymap_add(&absorption->places, habit_key(habits->items[i]));
}

static void add_storing(struct habit *habit, const struct storing *storing)
{
    float guarded = habit->count * (float)habit->guarded +
                    (storing->discretion ? (float)storing->count * UINT8_MAX : 0);
    habit->count += (float)storing->count;
    habit->guarded = (uint8_t)lrintf(guarded / habit->count);
}

static bool absorb_unless_kept(struct storing *storing, const struct activity *activity,
                               void *context)
{
    struct absorption *absorption = context;
    struct habits *habits = absorption->habits;
    if (storing->count == 0 || (storing->arrival >= absorption->horizon && absorption->owed == 0))
        return true;
    absorption->owed -= absorption->owed > 0;
    if (!absorption->begun || storing->arrival != habits->day)
        begin_day(absorption, storing->arrival);
    struct node nodes[ACTIVITY_MAX_NODES];
    for (unsigned i = 0, count = activity_nodes(absorption->terms, activity, nodes); i < count;
         i++) {
        struct habit habit = {nodes[i].name, nodes[i].kind, .concept = storing->concept};
        uint32_t place = keymap_add(&absorption->places, habit_key(habit));
        if (place == habits->count)
            habits_append(habits, absorption->terms, habit);
        add_storing(&habits->items[place], storing);
    }
    return false;
}

void habits_absorb(struct habits *habits, struct diary *diary, struct terms *terms,
                   const struct rules *rules, int64_t horizon, uint32_t at_least)
{
    struct absorption absorption = {habits, terms, rules, horizon, at_least};
    diary_filter(diary, terms, absorb_unless_kept, &absorption);
    end_day(&absorption);
}

void habits_merge(struct habits *habits, struct terms *terms, term_id id, term_id into)
{
    for (uint32_t i = 0; i < habits->count; i++) {
        struct habit *habit = &habits->items[i];
        if (habit->name != id)
            continue;
        terms_replace(terms, &habit->name, into);
        for (struct habit *twin = habits->items; twin < habits->items + habits->count; twin++) {
            if (twin != habit && habit_key(*twin) == habit_key(*habit)) {
                twin->count += habit->count;
                twin->guarded = twin->guarded > habit->guarded ? twin->guarded : habit->guarded;
                habit->count = 0;
            }
        }
    }
    drop_empty(habits, terms);
}
