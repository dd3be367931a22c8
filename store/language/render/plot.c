#include "store/language/render/plot.h"

#include "store/language/render/habit.h"
#include "store/language/render/lies.h"
#include "store/language/render/steps.h"

#define CANDIDATES_A_SENTENCE 8
#define MOST_STEPS_OF_A_ROUTINE 6
#define SENTENCE_LABEL_BYTES 130

struct planner {
    const struct episode_groups *groups;
    struct plot plot;
    size_t budget;
    bool by_day; // there is no room to give each part of a day its own sentence
    struct buffer steps;
};

// The regular by time of day, then the occasional, then the dull, and last what others do.
static int64_t routine_order(const struct episode_groups *groups, const struct beat *beat)
{
    const struct calendar *calendar = &groups->voice->world->rules->calendar;
    const struct episode *last = beat->group->last->episode;
    int64_t group = beat->moment.part ? beat->moment.part - calendar->parts : CALENDAR_MAX_PARTS;
    bool is_occasional = beat->group->days * 2 <= groups->last_day - groups->first_day;
    group += (CALENDAR_MAX_PARTS + 1) * (int64_t)(last->via != VIA_SELF ? 3
                                                  : beat->group->dull   ? 2
                                                                        : is_occasional);
    return group * calendar->day_length + floor_mod(last->start, calendar->day_length);
}

// Asked about an evening, one dates the tail of the afternoon's work by that evening.
static struct moment moment_within(const struct episode_groups *groups,
                                   const struct episode *episode)
{
    const struct calendar *calendar = &groups->voice->world->rules->calendar;
    const struct period *period = &groups->query->period;
    if (!period->windowed || period_overlaps(period, calendar, episode->start, episode->start + 1))
        return moment_of(groups->voice, episode);
    int64_t day =
        calendar_day(calendar, max_i64(episode->start, period->from - 1) - period->window.from) + 1;
    return moment_at(groups->voice, calendar_days_to_ticks(calendar, day) + period->window.from);
}

static struct beat beat_of(const struct planner *planner, const struct episode_group *group)
{
    const struct voice *voice = planner->groups->voice;
    const struct calendar *calendar = &voice->world->rules->calendar;
    if (group->blend)
        return (struct beat){group,
                             BEAT_BLEND,
                             {group->blend->bag.first_day, group->blend->part},
                             calendar_days_to_ticks(calendar, group->blend->bag.first_day)};
    const struct episode *first = group->first->episode;
    struct beat beat = {group, BEAT_EVENT, moment_within(planner->groups, first), first->start};
    if (group->scattered && group->days > 1) {
        beat.kind = BEAT_ROUTINE;
        beat.moment = (struct moment){0, habit_part(voice, group)};
        beat.order = routine_order(planner->groups, &beat);
    } else if (group->scattered) {
        beat.kind = BEAT_REPEATS;
        beat.moment = (struct moment){calendar_day(calendar, first->start)};
        if (planner->by_day || !habit_fills_the_day(group))
            beat.order = min_i64(calendar_days_to_ticks(calendar, beat.moment.day + 1) - 1,
                                 voice->world->clock);
    } else if (first->via == VIA_SELF && episode_is_under_way(voice->world, group->last->episode) &&
               period_overlaps(&planner->groups->query->period, calendar, voice->world->clock,
                               voice->world->clock + 1)) {
        beat.kind = BEAT_NOW;
        beat.order = TICKS_FOREVER;
    }
    return beat;
}

static bool comes_before(const struct beat *a, const struct beat *b)
{
    if ((a->kind == BEAT_ROUTINE) != (b->kind == BEAT_ROUTINE))
        return a->kind == BEAT_ROUTINE;
    if (a->order != b->order || a->kind != b->kind)
        return a->order != b->order ? a->order < b->order : a->kind < b->kind;
    return a->kind == BEAT_BLEND ? a->moment.part < b->moment.part
                                 : a->kind == BEAT_EVENT && a->group->first < b->group->first;
}

static bool can_share(const struct planner *planner, const struct beat *a, const struct beat *b)
{
    if (a->kind != b->kind || a->sentences || b->sentences || a->moment.day != b->moment.day)
        return false;
    if (a->kind == BEAT_BLEND)
        return a->group->blend->bag.kind == b->group->blend->bag.kind;
    const struct episode *one = a->group->best;
    const struct episode *other = b->group->best;
    const struct voice *voice = planner->groups->voice;
    return one->via == other->via && one->actor == other->actor &&
           lies_is_caught(one) == lies_is_caught(other) &&
           clause_teller(voice, one) == clause_teller(voice, other) &&
           (a->kind != BEAT_EVENT || a->moment.part == b->moment.part ||
            (planner->by_day && !a->group->notable && !b->group->notable));
}

// Marks where sentences start, and counts them.
static size_t lay_out(struct planner *planner)
{
    const struct terms *terms = &planner->groups->voice->world->terms;
    size_t sentences = 0;
    size_t clauses = 0;
    size_t bytes = 0;
    for (size_t i = 0; i < planner->plot.count; i++) {
        struct beat *beat = &planner->plot.beats[i];
        size_t size = terms_text(terms, beat->group->task).size;
        size_t most = beat->kind == BEAT_ROUTINE ? PLOT_MAX_CLAUSES : PLOT_MAX_CLAUSES - 1;
        beat->opens = i == 0 || clauses == most || bytes + size > SENTENCE_LABEL_BYTES ||
                      !can_share(planner, beat - 1, beat);
        clauses = beat->opens ? 1 : clauses + 1;
        bytes = beat->opens ? size : bytes + size;
        sentences += !beat->opens ? 0 : beat->sentences ? beat->sentences : 1;
    }
    return sentences;
}

static size_t count_steps(struct planner *planner, const struct episode_group *group)
{
    steps_of(planner->groups, group, &planner->steps);
    size_t count = BUFFER_COUNT(&planner->steps, struct episode_group);
    return group->days > 1 && count > MOST_STEPS_OF_A_ROUTINE ? MOST_STEPS_OF_A_ROUTINE : count;
}

static bool try_adding(struct planner *planner, const struct episode_group *group)
{
    struct beat beat = beat_of(planner, group);
    if (group->notable && beat.kind != BEAT_ROUTINE) {
        beat.step_count = count_steps(planner, group);
        size_t share = planner->groups->query->standalone ? 1 : 1 + planner->budget / 5;
        beat.sentences =
            (size_t)min_i64((int64_t)plot_sentences_for(beat.step_count), (int64_t)share);
    }
    bool is_quoted = group->count == 1 && group->best->text;
    bool stands_alone = planner->groups->query->standalone && beat.kind == BEAT_EVENT;
    if (!beat.sentences && (stands_alone || (is_quoted && group->notable)))
        beat.sentences = 1;
    struct plot *plot = &planner->plot;
    uint32_t count = (uint32_t)plot->count;
    size_t place = 0;
    while (place < count && !comes_before(&beat, &plot->beats[place]))
        place++;
    array_open_gap(plot->beats, &count, place, sizeof beat);
    plot->beats[place] = beat;
    plot->count = count;
    if (lay_out(planner) <= planner->budget)
        return true;
    array_close_gap(plot->beats, &count, place, sizeof beat);
    plot->count = count;
    return false;
}

static bool is_own_routine(const struct episode_group *group)
{
    return group->blend || (group->days > 1 && group->scattered && group->best->via == VIA_SELF);
}

// A story is what stood out, against what was usual. So the routine comes second, whatever its
// score.
static size_t choose(struct planner *planner, size_t most)
{
    const struct episode_group *all =
        BUFFER_ITEMS(&planner->groups->items, const struct episode_group);
    size_t count = BUFFER_COUNT(&planner->groups->items, struct episode_group);
    size_t usual = 0;
    while (usual < count && !is_own_routine(&all[usual]))
        usual++;
    size_t missed = 0;
    planner->plot.count = 0;
    size_t next = count > 0 && usual > 0 && all[0].notable && try_adding(planner, &all[0]);
    if (usual < count && !all[usual].dull &&
        (!all[usual].blend || planner->budget > 2 || count == 1))
        try_adding(planner, &all[usual]);
    else
        usual = count;
    for (; next < count && next < most; next++) {
        if (next != usual && !all[next].dull && !try_adding(planner, &all[next]))
            missed += next < 2 * planner->budget;
    }
    return missed;
}

static struct beat *beat_for(const struct plot *plot, const struct episode_group *group)
{
    for (size_t i = 0; i < plot->count; i++) {
        if (plot->beats[i].group == group)
            return &plot->beats[i];
    }
    return NULL;
}

// Sentences that are left over go to the best groups, a round at a time.
static bool widen(struct planner *planner, size_t most)
{
    const struct episode_group *all =
        BUFFER_ITEMS(&planner->groups->items, const struct episode_group);
    size_t count = BUFFER_COUNT(&planner->groups->items, struct episode_group);
    bool widened = false;
    for (size_t i = 0; i < count && i < most && lay_out(planner) < planner->budget; i++) {
        struct beat *beat = all[i].blend || all[i].dull ? NULL : beat_for(&planner->plot, &all[i]);
        if (!beat)
            continue;
        if (!beat->sentences)
            beat->step_count = count_steps(planner, &all[i]);
        struct deed_sketch sketch = habit_sketch(planner->groups, &all[i]);
        bool deserves_one = (beat->kind == BEAT_ROUTINE && (sketch.place || sketch.why)) ||
                            all[i].notable || all[i].best->text;
        if (beat->sentences >=
            (size_t)max_i64((int64_t)plot_sentences_for(beat->step_count), deserves_one))
            continue;
        beat->sentences++;
        bool fits = lay_out(planner) <= planner->budget;
        beat->sentences -= !fits;
        widened |= fits;
    }
    return widened;
}

// Sleep and the like only fill a story that has room to spare, or little else.
static void add_the_dull(struct planner *planner, size_t most)
{
    const struct episode_group *all =
        BUFFER_ITEMS(&planner->groups->items, const struct episode_group);
    size_t count = BUFFER_COUNT(&planner->groups->items, struct episode_group);
    for (size_t i = 0; i < count && i < most; i++) {
        bool is_habit = all[i].days > 2;
        if (all[i].dull && (planner->plot.count == 0 ||
                            ((is_habit || (planner->plot.count < 3 && all[i].days == 1)) &&
                             lay_out(planner) < planner->budget)))
            try_adding(planner, &all[i]);
    }
}

struct plot plot_of(const struct episode_groups *groups, size_t sentences)
{
    size_t budget = (size_t)min_i64((int64_t)sentences, STORY_MAX_SENTENCES);
    size_t most = budget * CANDIDATES_A_SENTENCE;
    struct planner planner = {
        groups, {heap_zeroed(NULL, (most + 2) * sizeof(struct beat))}, budget};
    if (choose(&planner, most) > 0) {
        planner.by_day = true;
        choose(&planner, most);
    }
    while (!groups->query->standalone && widen(&planner, most))
        continue;
    add_the_dull(&planner, most);
    planner.plot.sentences = lay_out(&planner);
    buffer_close(&planner.steps);
    return planner.plot;
}

void plot_close(struct plot *plot)
{
    heap_free(NULL, plot->beats);
}
