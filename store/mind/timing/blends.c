#include "store/mind/timing/blends.h"

#include "store/mind/episodic/task_index.h"
#include "store/mind/timing/concepts.h"

#include <stdlib.h>

// Which of the graph's nodes a name stands for. An id may be an object, a person and a place.
struct subject {
    uint32_t nodes[NODE_PART];
    size_t count;
};

static struct subject subject_of(const struct graph *graph, struct text about)
{
    struct subject subject = {0};
    for (enum node_kind kind = NODE_TASK; about.data && kind < NODE_PART; kind++) {
        term_id name =
            terms_find(&graph->world->terms, kind == NODE_TASK ? TERM_LABEL : TERM_ID, about);
        subject.nodes[subject.count] = graph_find(graph, (struct node){name, (uint8_t)kind});
        subject.count += subject.nodes[subject.count] != KEYMAP_ABSENT;
    }
    return subject;
}

static bool is_subject(const struct subject *subject, uint32_t node)
{
    return term_list_has((struct term_list){subject->nodes, (uint32_t)subject->count}, node);
}

static double link_to_subject(const struct links *links, const struct subject *subject,
                              uint32_t node)
{
    double weight = is_subject(subject, node) ? 1 : 0;
    for (size_t i = 0; i < subject->count; i++)
        weight += links_weight(links, subject->nodes[i], node);
    return weight;
}

// A node, and the days on which a remembered episode shows it.
struct showing {
    uint32_t node;
    int64_t first_day, last_day;
};

struct blender {
    const struct graph *graph;
    struct subject subject;
    bool by_subject;
    struct buffer showings;
    struct buffer storings; // those of the graph that have the subject, if it goes by one
    bool *lost; // for each node: the bag in hand may hold it, and no episode of its days shows it
    struct shortlist found;
};

static void add_showing(const struct episode *episode, void *context)
{
    struct blender *blender = context;
    const struct graph *graph = blender->graph;
    const struct calendar *calendar = &graph->rules->calendar;
    if (episode->via != VIA_SELF)
        return;
    int64_t last_tick = episode->flags & EPISODE_OPEN ? graph->world->clock : episode->end - 1;
    struct showing showing = {0, calendar_day(calendar, episode->start),
                              calendar_day(calendar, max_i64(last_tick, episode->start))};
    struct episode shown = *episode;
    shown.objects.own_size = blender->by_subject ? shown.objects.size : 0;
    struct activity activity;
    struct node nodes[ACTIVITY_MAX_NODES];
    activity_of(&graph->world->terms, &shown, &activity);
    for (unsigned i = activity_nodes(&graph->world->terms, &activity, nodes); i-- > 0;) {
        showing.node = graph_find(graph, nodes[i]);
        if (blender->by_subject ? is_subject(&blender->subject, showing.node)
                                : i == 0 && showing.node != KEYMAP_ABSENT)
            BUFFER_PUSH(&blender->showings, showing);
    }
}

static void list_showings(struct blender *blender, const struct entity *npc)
{
    const struct subject *subject = &blender->subject;
    if (blender->by_subject && subject->count == 0)
        return;
    const struct node *first =
        blender->by_subject ? &graph_node(blender->graph, subject->nodes[0])->node : NULL;
    if (first && first->kind == NODE_TASK && subject->count == 1) {
        task_index_visit(&blender->graph->world->terms, &npc->mind->history, first->name,
                         add_showing, blender);
        return;
    }
    struct history_reader reader = history_read(&npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via == VIA_SELF && (head->level == 1 || blender->by_subject))
            add_showing(history_whole(&reader), blender);
    }
}

static void blender_open(struct blender *blender, const struct entity *npc)
{
    blender->lost = heap_zeroed(NULL, blender->graph->node_numbers.count * sizeof(bool));
    list_showings(blender, npc);
    GRAPH_FOR_EACH_STORING(storing, blender->graph)
    {
        const struct graph_activity *activity = graph_activity(blender->graph, storing);
        bool has = !blender->by_subject;
        for (unsigned i = 0; i < activity->count && !has; i++)
            has = is_subject(&blender->subject, activity->nodes[i]);
        if (has)
            BUFFER_PUSH(&blender->storings, *storing);
    }
}

static struct shortlist blender_finish(struct blender *blender)
{
    heap_free(NULL, blender->lost);
    buffer_close(&blender->showings);
    buffer_close(&blender->storings);
    shortlist_finish(&blender->found);
    return blender->found;
}

// False if there are none outside the `given` parts, and then the bag need not be worked out.
static bool mark_lost(struct blender *blender, struct bag bag, unsigned given)
{
    const struct graph *graph = blender->graph;
    memset(blender->lost, 0, graph->node_numbers.count * sizeof(bool));
    const struct storing *storings = BUFFER_ITEMS(&blender->storings, const struct storing);
    for (size_t each = 0; each < BUFFER_COUNT(&blender->storings, struct storing); each++) {
        const struct storing *storing = &storings[each];
        if (!chronobag_takes(bag, storing) || (given >> concept_part(storing->concept) & 1))
            continue;
        const struct graph_activity *activity = graph_activity(graph, storing);
        for (unsigned i = 0; i < (blender->by_subject ? activity->count : 1); i++)
            blender->lost[activity->nodes[i]] =
                !blender->by_subject || is_subject(&blender->subject, activity->nodes[i]);
    }
    const struct showing *showings = BUFFER_ITEMS(&blender->showings, const struct showing);
    for (size_t i = 0; i < BUFFER_COUNT(&blender->showings, struct showing); i++) {
        if (showings[i].first_day <= bag.last_day && showings[i].last_day >= bag.first_day)
            blender->lost[showings[i].node] = false;
    }
    return memchr(blender->lost, true, graph->node_numbers.count) != NULL;
}

static struct text name_of(const struct graph *graph, uint32_t node)
{
    return terms_text(&graph->world->terms, graph_node(graph, node)->node.name);
}

static int by_task_and_part(const struct blend *a, const struct blend *b)
{
    int order = text_compare(a->task, b->task);
    return order ? order : ORDER(a->part, b->part);
}

static int most_active_first(const void *first, const void *second)
{
    const struct blend *a = first;
    const struct blend *b = second;
    return a->activation != b->activation ? ORDER(b->activation, a->activation)
                                          : by_task_and_part(a, b);
}

static int latest_first(const void *first, const void *second)
{
    const struct blend *a = first;
    const struct blend *b = second;
    if (a->bag.last_day != b->bag.last_day)
        return ORDER(b->bag.last_day, a->bag.last_day);
    return a->bag.kind != b->bag.kind ? ORDER(b->bag.kind, a->bag.kind) : most_active_first(a, b);
}

enum fit {
    FIT_WITHIN,
    FIT_COVERING,
    FIT_OVERLAPPING,
};

struct fitted_bag {
    struct bag bag;
    enum fit fit;
};

// The longest within the period, then the shortest round it, and among equals the latest.
static int best_fit_first(const void *first, const void *second)
{
    const struct fitted_bag *a = first;
    const struct fitted_bag *b = second;
    if (a->fit != b->fit)
        return ORDER(a->fit, b->fit);
    int longer = ORDER(a->bag.last_day - a->bag.first_day, b->bag.last_day - b->bag.first_day);
    if (longer != 0)
        return a->fit == FIT_WITHIN ? -longer : longer;
    return a->bag.kind != b->bag.kind ? ORDER(b->bag.kind, a->bag.kind)
                                      : ORDER(a->bag.ago, b->bag.ago);
}

// Fills `bags` with struct fitted_bag, the best first.
static size_t fit_bags(const struct graph *graph, const struct period *period, struct buffer *bags)
{
    const struct calendar *calendar = &graph->rules->calendar;
    int64_t first = calendar_day(calendar, period->from);
    int64_t last = calendar_day(calendar, period->to - (period->windowed ? period->window.to : 1));
    last = min_i64(last, graph->today);
    for (enum bag_kind kind = BAG_PAIR; kind <= BAG_WEEK && first <= last; kind++) {
        for (int64_t ago = 0; ago < bag_rules_of(graph->rules, kind)->kept; ago++) {
            struct fitted_bag each = {bag_of(graph->rules, graph->today, kind, ago),
                                      FIT_OVERLAPPING};
            if (each.bag.first_day >= first && min_i64(each.bag.last_day, graph->today) <= last)
                each.fit = FIT_WITHIN;
            else if (each.bag.first_day <= first && each.bag.last_day >= last)
                each.fit = FIT_COVERING;
            if (each.bag.first_day <= last && each.bag.last_day >= first)
                BUFFER_PUSH(bags, each);
        }
    }
    size_t count = BUFFER_COUNT(bags, struct fitted_bag);
    struct fitted_bag *fitted = BUFFER_ITEMS(bags, struct fitted_bag);
    if (count > 0)
        qsort(fitted, count, sizeof *fitted, best_fit_first);
    // One that only overlaps would bring in other days, so it serves only if nothing fits better.
    while (count > 0 && fitted[count - 1].fit > fitted[0].fit &&
           fitted[count - 1].fit == FIT_OVERLAPPING)
        count--;
    return count;
}

static bool part_is_in_period(const struct calendar *calendar, const struct day_part *part,
                              struct bag bag, const struct period *period)
{
    struct window window = calendar_window(calendar, part);
    for (int64_t day = bag.first_day - (window.to > calendar->day_length); day <= bag.last_day;
         day++) {
        int64_t midnight = calendar_days_to_ticks(calendar, day);
        if (period_overlaps(period, calendar, midnight + window.from, midnight + window.to))
            return true;
    }
    return false;
}

// `given` has a bit for each part, for each node.
static void blend_bag(struct blender *blender, struct bag bag, const struct period *period,
                      bool filtered, uint16_t *given)
{
    const struct graph *graph = blender->graph;
    const struct calendar *calendar = &graph->rules->calendar;
    struct links links = chronobag_links(graph, bag);
    for (unsigned part = 0; part < calendar->part_count; part++) {
        if (!part_is_in_period(calendar, &calendar->parts[part], bag, period))
            continue;
        for (uint32_t node = 0; node < graph->node_numbers.count; node++) {
            if (!blender->lost[node] || (given[node] >> part & 1) ||
                (filtered && link_to_subject(&links, &blender->subject, node) == 0))
                continue;
            struct blend blend = {name_of(graph, node), &calendar->parts[part],
                                  concepts_activation(graph, &links, node, part), bag};
            if (blend.activation > 0) {
                given[node] |= (uint16_t)(1U << part);
                shortlist_offer(&blender->found, &blend);
            }
        }
    }
    links_close(&links);
}

struct shortlist blends_of_period(const struct graph *graph, const struct entity *npc,
                                  const struct period *period, struct text about, size_t limit)
{
    struct blender blender = {graph, subject_of(graph, about),
                              .found = SHORTLIST(struct blend, limit, most_active_first)};
    blender_open(&blender, npc);
    uint16_t *given = heap_zeroed(NULL, graph->node_numbers.count * sizeof *given);
    struct buffer bags = {0};
    for (size_t i = 0, count = fit_bags(graph, period, &bags); i < count; i++) {
        struct bag bag = BUFFER_ITEMS(&bags, struct fitted_bag)[i].bag;
        if (mark_lost(&blender, bag, 0))
            blend_bag(&blender, bag, period, about.data != NULL, given);
    }
    buffer_close(&bags);
    heap_free(NULL, given);
    return blender_finish(&blender);
}

static struct text task_of(const struct graph *graph, const struct links *links, uint32_t node)
{
    if (graph_node(graph, node)->node.kind == NODE_TASK)
        return name_of(graph, node);
    struct text task = {0};
    double strongest = 0;
    for (uint32_t each = 0; each < graph->node_numbers.count; each++) {
        double weight = graph_node(graph, each)->depth == 0 ? links_weight(links, each, node) : 0;
        if (weight > strongest) {
            strongest = weight;
            task = name_of(graph, each);
        }
    }
    return task;
}

// Gives a bit for each part that it has offered. Those in `given` are left out.
static unsigned blend_subject(struct blender *blender, struct bag bag, unsigned given)
{
    const struct graph *graph = blender->graph;
    if (!mark_lost(blender, bag, given))
        return 0;
    struct links links = chronobag_links(graph, bag);
    for (unsigned part = 0; part < graph->rules->calendar.part_count; part++) {
        for (size_t i = 0; i < blender->subject.count && !(given >> part & 1); i++) {
            uint32_t node = blender->subject.nodes[i];
            double activation = concepts_activation(graph, &links, node, part);
            if (!blender->lost[node] || activation == 0)
                continue;
            given |= 1U << part;
            shortlist_offer(&blender->found,
                            &(struct blend){task_of(graph, &links, node),
                                            &graph->rules->calendar.parts[part], activation, bag});
        }
    }
    links_close(&links);
    return given;
}

struct shortlist blends_of_subject(const struct graph *graph, const struct entity *npc,
                                   struct text about, size_t limit)
{
    const struct rules *rules = graph->rules;
    struct blender blender = {graph, subject_of(graph, about), true,
                              .found = SHORTLIST(struct blend, limit, latest_first)};
    blender_open(&blender, npc);
    unsigned weeks[TIMING_MAX_BAGS] = {0};
    for (int64_t ago = 0; ago < rules->timing.week.kept; ago++)
        weeks[ago] = blend_subject(&blender, bag_of(rules, graph->today, BAG_WEEK, ago), 0);
    // A pair adds only what the weeks round it have not said.
    for (int64_t ago = 0; ago < rules->timing.pair.kept; ago++) {
        struct bag pair = bag_of(rules, graph->today, BAG_PAIR, ago);
        unsigned given = 0;
        for (int64_t week = 0; week < rules->timing.week.kept; week++) {
            struct bag round = bag_of(rules, graph->today, BAG_WEEK, week);
            given |= round.first_day <= pair.last_day && round.last_day >= pair.first_day
                         ? weeks[week]
                         : 0;
        }
        blend_subject(&blender, pair, given);
    }
    return blender_finish(&blender);
}
