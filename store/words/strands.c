#include "store/words/strands.h"

#include "store/episodic/forgetting.h"
#include "store/timing/usual.h"
#include "store/words/clause.h"
#include "store/words/names.h"
#include "store/words/spinner.h"

#define NOTABLE_MARGIN (MILLION / 5)
#define MOST_TOLD_SINGLY 3
#define MAX_BLENDS 200

bool strands_is_notable(const struct rules *rules, const struct episode *episode)
{
    return (episode->flags & EPISODE_PINNED) ||
           episode->importance >= rules->episodes.importance + NOTABLE_MARGIN ||
           episode->importance >= rules->forgetting.landmark;
}

// Parents come before their children.
static void tie_knots(struct strands *strands)
{
    const struct world *world = strands->voice->world;
    const struct topic *topic = strands->query->topic;
    struct keymap numbers = keymap_of(strands->episodes.count);
    strands->knots = heap_zeroed(NULL, strands->episodes.count * sizeof *strands->knots);
    for (size_t i = 0; i < strands->episodes.count; i++) {
        struct knot *knot = &strands->knots[i];
        const struct episode *episode = knot->episode = &strands->episodes.episodes[i];
        uint32_t above = keymap_find(&numbers, episode->parent);
        keymap_add(&numbers, episode->id);
        struct knot *parent = above == KEYMAP_ABSENT ? NULL : &strands->knots[above];
        struct episode own = *episode; // without the objects that remembered steps have lent it
        if (i + 1 < strands->episodes.count && episode[1].parent == episode->id)
            own.objects = objects_view(objects_bytes(&episode->objects), own.objects.own_size,
                                       own.objects.own_size);
        knot->wanted = !topic || (parent && parent->wanted) ||
                       topic_is_in(world, topic, &own, strands->voice->npc->id);
        knot->wanted &= !strands->query->heard_in ||
                        period_overlaps(strands->query->heard_in, &world->rules->calendar,
                                        episode->heard_at, episode->heard_at + 1);
        if (!parent || !parent->wanted)
            continue;
        knot->parent = parent;
        *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = knot;
        parent->last_child = knot;
    }
    keymap_close(&numbers);
}

// A parent has the importance of its best step. That is its own only if all its steps share it, and
// there are several or the game reported the parent too.
static void find_the_lifted(struct strands *strands)
{
    for (size_t i = strands->episodes.count; i-- > 0;) {
        struct knot *knot = &strands->knots[i];
        const struct episode *episode = knot->episode;
        bool is_matched = false;
        for (const struct knot *step = knot->first_child; step; step = step->next_sibling) {
            knot->mixed |= step->mixed || step->episode->importance < episode->importance;
            is_matched |= step->episode->importance >= episode->importance &&
                          strands_is_notable(strands->voice->rules, step->episode);
        }
        bool is_reported = episode->why || episode->target || episode->place || episode->text;
        knot->lifted =
            is_matched && (knot->mixed || (knot->first_child == knot->last_child && !is_reported));
    }
}

struct tally {
    uint32_t all, singular, inside;
};

static bool is_singular(const struct rules *rules, const struct knot *knot)
{
    return knot->episode->text || strands_is_notable(rules, knot->episode);
}

static struct tally *tally_of(struct spinner *spinner, struct tally *tallies, struct keymap *places,
                              const struct episode *episode)
{
    uint32_t deed[] = {task_name(&spinner->strands->voice->world->terms, episode->task),
                       episode->actor};
    return &tallies[keymap_add(places, spinner_key(spinner, deed, COUNT_OF(deed)))];
}

// What happened on one day of a routine is told apart from it.
static void set_steps_apart(const struct rules *rules, struct knot *knot)
{
    for (struct knot *step = knot->first_child; step; step = step->next_sibling) {
        if (step->lifted)
            set_steps_apart(rules, step);
        else
            step->apart = strands_is_notable(rules, step->episode);
    }
}

static void spin_all(struct spinner *spinner)
{
    const struct strands *strands = spinner->strands;
    const struct rules *rules = strands->voice->rules;
    size_t count = strands->episodes.count;
    struct tally *tallies = heap_zeroed(NULL, count * sizeof *tallies);
    struct keymap places = keymap_of(0);
    for (struct knot *knot = strands->knots; knot < strands->knots + count; knot++) {
        if (!knot->wanted)
            continue;
        struct tally *tally = tally_of(spinner, tallies, &places, knot->episode);
        tally->all += !knot->parent;
        tally->singular += is_singular(rules, knot);
        tally->inside += !knot->parent && knot->episode->start >= strands->query->period.from;
    }
    for (struct knot *knot = strands->knots; knot < strands->knots + count; knot++) {
        const struct episode *episode = knot->episode;
        if (!knot->wanted || (knot->parent && !knot->apart))
            continue;
        const struct tally *tally = tally_of(spinner, tallies, &places, episode);
        bool is_backdrop = knot->lifted && tally->all > 1;
        if (is_backdrop)
            set_steps_apart(rules, knot);
        bool notable = !is_backdrop && strands_is_notable(rules, episode);
        bool singly = !is_backdrop && is_singular(rules, knot) &&
                      (tally->singular <= MOST_TOLD_SINGLY || strands->query->standalone ||
                       episode->importance >= rules->forgetting.landmark);
        if (!notable && episode->start < strands->query->period.from && tally->inside > 0)
            continue; // the end of the night before is no second sleep

        bool own = episode->via == VIA_SELF;
        uint32_t key[] = {task_name(&strands->voice->world->terms, episode->task),
                          episode->actor,
                          episode->via,
                          clause_teller(strands->voice, episode),
                          notable,
                          own && !singly ? 0 : episode->target,
                          singly ? (uint32_t)(knot - strands->knots) + 1 : 0};
        spinner_add(spinner, knot, notable, spinner_key(spinner, key, COUNT_OF(key)));
    }
    keymap_close(&places);
    heap_free(NULL, tallies);
}

// Nobody asks about a day to hear that it ended in sleep.
static bool is_dull(struct cue *dull, size_t count, const struct world *world, term_id task)
{
    for (size_t i = 0; i < count; i++) {
        struct cue_match match = cue_match_text(&dull[i], terms_text(&world->terms, task));
        if (match.found && match.extra <= 1)
            return true;
    }
    return false;
}

static double score_of(const struct strands *strands, struct graph *graph,
                       const struct strand *strand)
{
    const struct world *world = strands->voice->world;
    if (strand->blend)
        return 0.2 + 0.05 * fmin(1, strand->blend->activation) +
               0.05 / (double)(1 + strand->blend->bag.ago);
    const struct episode *best = strand->best;
    double importance = millionths_value(strand->first->lifted && !strand->notable
                                             ? world->rules->episodes.importance
                                             : best->importance);
    double surprise = best->via == VIA_SELF ? 1 - usual_commonplace(graph, best->task) : 1;
    double regularity = (double)strand->days / (double)(strands->last_day - strands->first_day + 1);
    double age = (double)forgetting_age_days(best, &world->rules->calendar, world->today);
    double hours = strand->hours / (double)strand->days;
    return importance + 0.1 * (strand->days > 1 ? fmin(1, regularity) : surprise) +
           0.12 * hours / (hours + 1) + 0.03 / (1 + fmax(age, 0)) +
           (best->flags & EPISODE_PINNED ? 0.3 : 0) +
           (best->target == strands->voice->npc->id ? 0.05 : 0);
}

static void rank(struct strands *strands, struct graph *graph)
{
    static const char *const dull_words[] = {"sleep", "bed", "toilet", "hygiene", "idle", "drink"};
    struct cue dull[COUNT_OF(dull_words)];
    for (size_t i = 0; i < COUNT_OF(dull); i++)
        cue_init(&dull[i], text_of(dull_words[i]));
    struct strand *all = BUFFER_ITEMS(&strands->items, struct strand);
    for (size_t i = 0; i < BUFFER_COUNT(&strands->items, struct strand); i++) {
        all[i].dull = !all[i].notable && !strands->query->topic &&
                      is_dull(dull, COUNT_OF(dull), strands->voice->world, all[i].task);
        all[i].score = score_of(strands, graph, &all[i]) - (all[i].dull ? 0.2 : 0);
    }
    for (size_t i = 0; i < COUNT_OF(dull); i++)
        cue_close(&dull[i]);
    strands_sort(&strands->items);
}

// Each task once, and none that an episode can tell better.
static void add_blends(struct strands *strands, const struct graph *graph)
{
    const struct terms *terms = &strands->voice->world->terms;
    const struct story_query *query = strands->query;
    if (query->actor || (query->vias && !(query->vias >> VIA_SELF & 1)) ||
        (query->topic && !query->topic->count))
        return;
    struct text about = terms_text(terms, query->topic ? query->topic->terms[0] : 0);
    strands->blends =
        blends_of_period(graph, strands->voice->npc, &query->period, about, MAX_BLENDS);
    struct keymap told = keymap_of(0);
    const struct strand *all = BUFFER_ITEMS(&strands->items, const struct strand);
    for (size_t i = 0; i < BUFFER_COUNT(&strands->items, struct strand); i++) {
        term_id path[TASK_MAX_LEVELS];
        task_path(terms, all[i].best->task, path);
        if (all[i].best->via == VIA_SELF)
            keymap_add(&told, task_name(terms, path[0]));
    }
    for (size_t i = 0; i < strands->blends.count; i++) {
        const struct blend *blend = (const struct blend *)shortlist_items(&strands->blends) + i;
        struct strand strand = {.blend = blend, .task = terms_find(terms, TERM_LABEL, blend->task)};
        uint32_t known = told.count;
        if (strand.task && keymap_add(&told, strand.task) == known)
            BUFFER_PUSH(&strands->items, strand);
    }
    keymap_close(&told);
}

static void find_days(struct strands *strands)
{
    const struct world *world = strands->voice->world;
    const struct rules *rules = strands->voice->rules;
    const struct period *period = &strands->query->period;
    int64_t first = world->today;
    int64_t last = INT64_MIN;
    for (size_t i = 0; i < strands->episodes.count; i++) {
        const struct episode *episode = &strands->episodes.episodes[i];
        if (episode->via == VIA_SELF && !strands_is_notable(rules, episode)) {
            first = min_i64(first, calendar_day(&rules->calendar, episode->start));
            last = calendar_day(&rules->calendar, episode->start);
        }
    }
    int64_t memory = min_i64(forgetting_last_age(rules->episodes.importance, 1, rules), TICKS_MAX);
    if (period->from > -TICKS_FOREVER)
        first = max_i64(calendar_day(&rules->calendar, period->from),
                        min_i64(first, max_i64(world->today - memory, 0)));
    if (period->to < TICKS_FOREVER || last == INT64_MIN)
        last =
            calendar_day(&rules->calendar, period->to - (period->windowed ? period->window.to : 1));
    strands->first_day = first;
    strands->last_day = max_i64(first, min_i64(last, world->today));
}

void strands_gather(struct strands *strands, struct voice *voice, const struct story_query *query)
{
    *strands = (struct strands){voice, query};
    strands->episodes =
        recall_episodes(voice->world, voice->npc,
                        &(struct recall_query){
                            query->period, .actor = terms_text(&voice->world->terms, query->actor),
                            .vias = query->vias, .after = RECALL_FROM_THE_START,
                            .limit = voice->npc->history.count + 1});
    find_days(strands);
    tie_knots(strands);
    find_the_lifted(strands);
    struct spinner spinner = spinner_of(strands, &strands->items);
    spin_all(&spinner);
    spinner_close(&spinner);
    struct graph graph;
    graph_open(&graph, voice->world, voice->npc);
    add_blends(strands, &graph);
    rank(strands, &graph);
    graph_close(&graph);
}

void strands_close(struct strands *strands)
{
    recollection_close(&strands->episodes);
    heap_free(NULL, strands->knots);
    shortlist_close(&strands->blends);
    buffer_close(&strands->items);
}
