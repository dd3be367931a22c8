#include "store/mind/timing/timing.h"

#include "store/mind/timing/bags.h"
#include "store/mind/timing/context_nodes.h"
#include "store/mind/timing/usual.h"

// One write's or one night's work on one NPC.
struct recorder {
    struct world *world;
    struct entity *npc;
    struct timing *timing;
    int64_t today;
    struct timekeeper keeper;
};

struct timekeeper timing_keeper(const struct timing *timing, const struct rules *rules)
{
    return (struct timekeeper){rules, rules->timing.learn ? timing->network : NULL};
}

static struct attendant attendant_of(const struct recorder *recorder)
{
    return (struct attendant){recorder->keeper.network, &recorder->world->terms,
                              recorder->keeper.rules};
}

static void enforce_caps(const struct recorder *recorder)
{
    const struct rules *rules = recorder->keeper.rules;
    struct diary *diary = &recorder->timing->diary;
    // Each pass rewrites the diary, so it sheds a quarter at a time.
    while (diary->sealed.count > rules->limits.storings ||
           diary->activities.count > rules->limits.activities)
        habits_absorb(&recorder->timing->habits, diary, &recorder->world->terms, rules, INT64_MIN,
                      diary->sealed.count / 4 + 1);
}

static void run_course(const struct recorder *recorder, const struct activity *activity,
                       enum discretion discretion, struct course *course, int64_t until)
{
    const struct rules *rules = recorder->keeper.rules;
    struct diary *diary = &recorder->timing->diary;
    struct terms *terms = &recorder->world->terms;
    for (struct storing storing; course_next(course, &recorder->keeper, until, &storing);) {
        storing.commonplace = rules->timing.only_uncommon &&
                              usual_is_commonplace(recorder->world, recorder->npc, rules,
                                                   recorder->today, activity->task);
        storing.discretion = (uint8_t)discretion;
        diary_add(diary, terms, activity, &storing, recorder->today);
        if (diary->fresh.count >= DIARY_MAX_FRESH) {
            diary_seal(diary, terms, recorder->today);
            enforce_caps(recorder);
        }
    }
}

static void close_open(const struct recorder *recorder, int64_t t)
{
    struct timing *timing = recorder->timing;
    if (!timing->open.task)
        return;
    struct attendant attendant = attendant_of(recorder);
    if (attendant.network)
        context_nodes_end(&attendant, timing->open.task, t);
    activity_release(attendant.terms, &timing->open);
    timing->open.task = 0;
    timing->busy_until = max_i64(timing->busy_until, t);
}

// Brings the open activity and the network up to just before `until`.
static void follow(struct recorder *recorder, int64_t until)
{
    struct timing *timing = recorder->timing;
    struct network *network = recorder->keeper.network;
    const struct calendar *calendar = &recorder->keeper.rules->calendar;
    if (network)
        network->next_step =
            max_i64(network->next_step,
                    network_step_at(calendar, until - COURSE_MAX_DAYS * calendar->day_length));
    if (timing->open.task) {
        recorder->keeper.learning = true;
        run_course(recorder, &timing->open, timing->open_discretion, &timing->open_course,
                   min_i64(until, timing->open_deadline));
        recorder->keeper.learning = false;
        if (until >= timing->open_deadline)
            close_open(recorder, timing->open_deadline);
    }
    if (!network)
        return;
    int64_t rests_from = timing->open.task ? until : timing->busy_until + calendar->day_length;
    network_learn(network, recorder->keeper.rules, min_i64(until, rests_from));
    network->next_step = max_i64(network->next_step, network_step_at(calendar, until));
}

static void start_learning(struct recorder *recorder, int64_t t)
{
    struct world *world = recorder->world;
    struct network *network = heap_zeroed(&world->heap, sizeof *network);
    network_init(network, dice_for(world->rules->seed, DICE_NETWORK,
                                   terms_fingerprint(&world->terms, recorder->npc->id)));
    network->next_step = network_step_at(&world->rules->calendar, t);
    recorder->keeper.network = recorder->timing->network = network;
    struct attendant attendant = attendant_of(recorder);
    context_nodes_set_states(&attendant, context_levels(recorder->npc, CONTEXT_STATES), t);
}

// Catches up to a write at `t`.
static struct recorder recorder_at(struct world *world, struct entity *npc, int64_t t)
{
    if (!npc->mind->timing)
        npc->mind->timing = heap_zeroed(&world->heap, sizeof *npc->mind->timing);
    struct recorder recorder = {world, npc, npc->mind->timing, world->today,
                                timing_keeper(npc->mind->timing, world_rules_of(world, npc))};
    follow(&recorder, t);
    if (recorder.keeper.rules->timing.learn && !npc->mind->timing->network)
        start_learning(&recorder, t);
    npc->mind->timing->busy_until = max_i64(npc->mind->timing->busy_until, t);
    return recorder;
}

void timing_do(struct world *world, struct entity *npc, const struct episode *leaf,
               enum discretion discretion)
{
    if (!world_rules_of(world, npc)->timing.chronobags)
        return;
    struct recorder recorder = recorder_at(world, npc, leaf->start);
    struct timing *timing = recorder.timing;
    struct attendant attendant = attendant_of(&recorder);
    if (attendant.network)
        context_nodes_begin(&attendant, leaf->task, leaf->start, leaf->end);
    if (timing->last_done != leaf->id)
        timing->last_course = course_from(leaf->start);
    timing->last_done = leaf->id;
    timing->last_course.next = max_i64(timing->last_course.next, leaf->start);
    timing->busy_until = max_i64(timing->busy_until, leaf->end);
    struct activity activity;
    activity_of(&world->terms, leaf, &activity);
    run_course(&recorder, &activity, discretion, &timing->last_course,
               max_i64(leaf->end, leaf->start + 1));
}

void timing_begin(struct world *world, struct entity *npc, const struct episode *leaf,
                  enum discretion discretion)
{
    if (!world_rules_of(world, npc)->timing.chronobags) {
        timing_stop(world, npc, leaf->start);
        return;
    }
    struct recorder recorder = recorder_at(world, npc, leaf->start);
    struct timing *timing = recorder.timing;
    struct activity activity;
    activity_of(&world->terms, leaf, &activity);
    if (!timing->open.task || !activity_has_same_nodes(&activity, &timing->open))
        timing->open_course = course_from(leaf->start);
    activity_retain(&world->terms, &activity);
    close_open(&recorder, leaf->start);
    timing->open = activity;
    timing->open_discretion = (uint8_t)discretion;
    timing->open_deadline = min_i64(leaf->start + world->rules->max_jump_ticks, TICKS_FOREVER - 1);
    struct attendant attendant = attendant_of(&recorder);
    if (attendant.network)
        context_nodes_begin(&attendant, leaf->task, leaf->start, timing->open_deadline);
    run_course(&recorder, &activity, discretion, &timing->open_course, leaf->start + 1);
}

void timing_stop(struct world *world, struct entity *npc, int64_t t)
{
    if (!npc->mind->timing || !npc->mind->timing->open.task)
        return;
    struct recorder recorder = recorder_at(world, npc, t);
    close_open(&recorder, t);
}

void timing_note_states(struct world *world, struct entity *npc, int64_t t)
{
    if (!world_rules_of(world, npc)->timing.learn || !world_rules_of(world, npc)->timing.chronobags)
        return;
    struct recorder recorder = recorder_at(world, npc, t);
    struct attendant attendant = attendant_of(&recorder);
    context_nodes_set_states(&attendant, context_levels(npc, CONTEXT_STATES), t);
}

struct cut_days {
    const struct terms *terms;
    term_id task;
    int64_t first, last;
};

static bool is_below(const struct terms *terms, term_id task, term_id ancestor)
{
    term_id path[TASK_MAX_LEVELS];
    return term_list_has((struct term_list){path, task_path(terms, task, path)}, ancestor);
}

static bool is_spared(struct storing *storing, const struct activity *activity, void *context)
{
    const struct cut_days *cut = context;
    return storing->day < cut->first || storing->day > cut->last ||
           !is_below(cut->terms, activity->task, cut->task);
}

void timing_cut(struct world *world, struct entity *npc, const struct episode *episode)
{
    if (!npc->mind->timing || episode->via != VIA_SELF)
        return;
    int64_t last_tick = max_i64(episode->end - 1, episode->start);
    if (episode->flags & EPISODE_OPEN) {
        timing_stop(world, npc, world->clock);
        last_tick = max_i64(last_tick, world->clock);
    }
    const struct calendar *calendar = &world->rules->calendar;
    struct cut_days cut = {&world->terms, episode->task, calendar_day(calendar, episode->start),
                           calendar_day(calendar, last_tick)};
    diary_filter(&npc->mind->timing->diary, &world->terms, is_spared, &cut);
}

struct guard {
    struct cut_days days;
    enum discretion discretion;
};

static bool guard_storing(struct storing *storing, const struct activity *activity, void *context)
{
    struct guard *guard = context;
    if (!is_spared(storing, activity, &guard->days))
        storing->discretion = (uint8_t)discretion_max(storing->discretion, guard->discretion);
    return true;
}

void timing_guard(struct world *world, struct entity *npc, const struct episode *episode,
                  enum discretion discretion)
{
    struct timing *timing = npc->mind->timing;
    if (!timing)
        return;
    struct guard guard = {{&world->terms, episode->task,
                           calendar_day(&world->rules->calendar, episode->start), INT64_MAX},
                          discretion};
    diary_filter(&timing->diary, &world->terms, guard_storing, &guard);
    timing->open_discretion = (uint8_t)discretion_max(timing->open_discretion, discretion);
}

static bool is_sealed_or_recent(struct storing *storing, const struct activity *activity,
                                void *horizon)
{
    (void)activity;
    return storing->count > 0 || storing->day >= *(int64_t *)horizon;
}

// Nights are taken as one only in the longest skips. What was due in them is then long gone.
static void skip_to(const struct recorder *recorder, int64_t horizon)
{
    struct timing *timing = recorder->timing;
    timing->open_course.next =
        max_i64(timing->open_course.next,
                calendar_days_to_ticks(&recorder->keeper.rules->calendar, horizon));
    if (timing->diary.fresh.count > 0)
        diary_filter(&timing->diary, &recorder->world->terms, is_sealed_or_recent, &horizon);
}

bool timing_pass_nights(struct world *world, struct entity *npc, const struct rules *rules,
                        int64_t morning, int64_t nights)
{
    struct timing *timing = npc->mind->timing;
    struct diary *diary = &timing->diary;
    struct recorder recorder = {world, npc, timing, morning - 1, timing_keeper(timing, rules)};
    npc->changed |= timing->open.task || recorder.keeper.network || diary->fresh.count > 0;
    int64_t horizon = bags_horizon(rules, morning);
    if (nights > 1)
        skip_to(&recorder, horizon);
    follow(&recorder, calendar_days_to_ticks(&rules->calendar, morning));
    diary_seal(diary, &world->terms, recorder.today);
    if (!timing->open.task) // it may be idle for long
        diary->fresh.data = heap_trim(&world->heap, diary->fresh.data, &diary->fresh.capacity,
                                      diary->fresh.size, 1);

    uint32_t sealed_count = diary->sealed.count;
    enforce_caps(&recorder);

    struct storing oldest = {0};
    if (diary_next_sealed(diary, &(uint32_t){0}, &oldest) && oldest.arrival < horizon)
        habits_absorb(&timing->habits, diary, &world->terms, rules, horizon, 0);
    npc->changed |= habits_prune(&timing->habits, &world->terms, rules, horizon) ||
                    diary->sealed.count != sealed_count;
    bool learns_on = recorder.keeper.network &&
                     calendar_day(&rules->calendar, timing->busy_until) + 1 >= morning;
    return timing->open.task || diary->fresh.count > 0 || learns_on;
}
