#include "store/mind/timing/chronobag.h"

#include "store/base/exponential.h"
#include "store/mind/timing/concepts.h"
#include "store/mind/timing/usual.h"

// Sharing can push a weight past 1, where the sigmoid has no inverse.
#define MAX_WEIGHT 0.999
#define KNOWN_FACTORS 32

// Not `fmin`, which is a call.
static double capped(double weight)
{
    return weight < MAX_WEIGHT ? weight : MAX_WEIGHT;
}

// An activity comes again and again, so the links among its nodes are looked up only once.
struct known_pairs {
    uint32_t *firsts; // for each activity: 0, or one more than where its own start in `numbers`
    struct buffer numbers;
};

static void gather(struct links *links, struct known_pairs *known,
                   const struct graph_activity *activity, const struct storing *storing)
{
    double gain = activity->gain * storing->count;
    uint32_t *first = &known->firsts[storing->activity];
    bool is_new = *first == 0;
    if (is_new)
        *first = 1 + (uint32_t)BUFFER_COUNT(&known->numbers, uint32_t);
    for (unsigned i = 0, next = *first - 1; i < activity->count; i++) {
        links_open(links, activity->nodes[i], LINK_CONCEPT + storing->concept)->pending += gain;
        for (unsigned j = 0; j < i; j++) {
            if (activity->nodes[i] == activity->nodes[j])
                continue;
            if (is_new) {
                uint32_t number = links_add(links, activity->nodes[i], activity->nodes[j]);
                BUFFER_PUSH(&known->numbers, number);
            }
            links_at(links, BUFFER_ITEMS(&known->numbers, uint32_t)[next++])->pending += gain;
        }
    }
}

// The day's gains take few values, and an exponential costs more than all else that a link needs.
struct factors {
    struct {
        double gain, factor;
    } known[KNOWN_FACTORS];
};

static double factor_of(struct factors *factors, double gain, double slope)
{
    size_t place = (size_t)(gain * 1009) % KNOWN_FACTORS;
    if (factors->known[place].gain != gain) {
        factors->known[place].gain = gain;
        factors->known[place].factor = portable_exp(-slope * gain);
    }
    return factors->known[place].factor;
}

// Before the sigmoid, one day's updates simply add up.
static void strengthen(struct links *links, const struct rules *rules)
{
    double slope = rules->timing.slope;
    double first_odds = portable_exp(slope * rules->timing.gain);
    struct factors factors = {0};
    for (uint32_t i = 0; i < links->numbers.count; i++) {
        struct link *link = links_at(links, i);
        if (link->pending == 0)
            continue;
        double odds_against = link->weight > 0 ? 1 / link->weight - 1 : first_odds;
        link->weight = capped(1 / (1 + odds_against * factor_of(&factors, link->pending, slope)));
        link->pending = 0;
    }
}

// Returns the least weight that is left, or 0.
static double compete(struct links *links, double factor, double threshold)
{
    double least = 1;
    double kept = 0;
    double removed = 0;
    for (uint32_t i = 0; i < links->numbers.count; i++) {
        struct link *link = links_at(links, i);
        link->weight *= factor;
        if (link->weight >= threshold) {
            kept += link->weight;
            least = link->weight > 0 && link->weight < least ? link->weight : least;
        } else {
            removed += link->weight;
            link->weight = 0;
        }
    }
    for (uint32_t i = 0; removed > 0 && kept > 0 && i < links->numbers.count; i++) {
        struct link *link = links_at(links, i);
        link->weight = capped(link->weight * (1 + removed / kept));
    }
    return kept > 0 ? capped(least * (1 + removed / kept)) : 0;
}

// From one day's end to the start of a later day.
static void pass_nights(struct links *links, const struct rules *rules, struct bag bag,
                        int64_t from_day, int64_t to_day)
{
    const struct bag_rules *own = bag_rules_of(rules, bag.kind);
    strengthen(links, rules);
    double least = 0;
    double owed = 1; // the nights on which no link goes are taken together with the next
    for (int64_t day = from_day; day < to_day; day++) {
        owed *= bag.kind == BAG_WEEK && day > bag.last_day ? own->closed_factor : own->factor;
        if (least > 0 && least * owed >= own->threshold && day + 1 < to_day)
            continue;
        least = compete(links, owed, own->threshold);
        if (least == 0)
            return;
        owed = 1;
    }
}

struct links chronobag_links(const struct graph *graph, struct bag bag)
{
    if (bag.kind == BAG_USUAL)
        return usual_links(graph, NULL);
    struct links links = links_of(4 * (size_t)graph->node_numbers.count);
    if (bag.ago >= bag_rules_of(graph->rules, bag.kind)->kept)
        return links;
    size_t activities = BUFFER_COUNT(&graph->activities, struct graph_activity);
    struct known_pairs known = {heap_zeroed(NULL, activities * sizeof(uint32_t))};
    buffer_reserve(&known.numbers, activities * sizeof(uint32_t));
    int64_t day = bag.first_day;
    GRAPH_FOR_EACH_STORING(storing, graph)
    {
        if (!chronobag_takes(bag, storing))
            continue;
        int64_t arrival = min_i64(storing->arrival, graph->today);
        if (arrival > day)
            pass_nights(&links, graph->rules, bag, day, arrival);
        day = max_i64(day, arrival);
        gather(&links, &known, graph_activity(graph, storing), storing);
    }
    pass_nights(&links, graph->rules, bag, day, graph->today);
    heap_free(NULL, known.firsts);
    buffer_close(&known.numbers);
    return links;
}

static int most_active_first(const void *first, const void *second)
{
    const struct active_node *a = first;
    const struct active_node *b = second;
    if (a->activation != b->activation)
        return ORDER(b->activation, a->activation);
    if (a->kind != b->kind)
        return ORDER(a->kind, b->kind);
    return a->depth != b->depth ? ORDER(a->depth, b->depth) : text_compare(a->name, b->name);
}

static bool is_cue(const struct cues *cues, struct node node)
{
    return term_list_has(node.kind == NODE_TASK ? cues->tasks : cues->ids, node.name);
}

// One for each node, and then one for each concept.
struct excitement {
    double given, received;
};

static void spread(const struct links *links, struct excitement *all, uint32_t node_count)
{
    for (uint32_t i = 0; i < links->numbers.count; i++) {
        const struct link *link = links_at(links, i);
        struct excitement *a = &all[link->ends[0]];
        struct excitement *b =
            &all[link->ends[1] >= LINK_CONCEPT ? link->ends[1] - LINK_CONCEPT + node_count
                                               : link->ends[1]];
        a->received += link->weight * b->given;
        b->received += link->weight * a->given;
    }
}

static void offer(struct shortlist *best, struct active_node node)
{
    // Sums of the same weights in another order must still tie.
    node.activation = round(node.activation * 1e9) / 1e9;
    if (node.activation > 0)
        shortlist_offer(best, &node);
}

static void offer_parts(struct shortlist *best, const struct graph *graph, const struct cues *cues,
                        const struct excitement concepts[CONCEPT_COUNT])
{
    const struct calendar *calendar = &graph->rules->calendar;
    for (unsigned part = 0; part < calendar->part_count; part++) {
        struct active_node node = {text_of(calendar->parts[part].name), .kind = NODE_PART};
        for (unsigned concept = part; concept < CONCEPT_COUNT; concept += CALENDAR_MAX_PARTS)
            node.activation += concepts[concept].received;
        if (&calendar->parts[part] != cues->part)
            offer(best, node);
    }
}

struct shortlist chronobag_spread(const struct graph *graph, struct bag bag,
                                  const struct cues *cues, size_t limit)
{
    uint32_t count = graph->node_numbers.count;
    struct excitement *all = heap_zeroed(NULL, (count + CONCEPT_COUNT) * sizeof *all);
    bool *is_given = heap_zeroed(NULL, count + 1);
    for (uint32_t i = 0; i < count; i++)
        all[i].given = is_given[i] = is_cue(cues, graph_node(graph, i)->node);
    double shares[CONCEPT_COUNT] = {0};
    if (cues->part)
        concepts_reach(graph, cues->part, shares);
    for (size_t i = 0; i < CONCEPT_COUNT; i++)
        all[count + i].given = shares[i];
    // Links do not compete in the usual bag, so those that nothing spreads along can be left out.
    struct links links = bag.kind == BAG_USUAL && !cues->part ? usual_links(graph, is_given)
                                                              : chronobag_links(graph, bag);
    heap_free(NULL, is_given);
    spread(&links, all, count);
    links_close(&links);

    struct shortlist best = SHORTLIST(struct active_node, limit, most_active_first);
    for (uint32_t i = 0; i < count; i++) {
        const struct graph_node *node = graph_node(graph, i);
        if (all[i].given == 0)
            offer(&best, (struct active_node){terms_text(&graph->world->terms, node->node.name),
                                              all[i].received, node->node.kind, node->depth});
    }
    offer_parts(&best, graph, cues, all + count);
    heap_free(NULL, all);
    shortlist_finish(&best);
    return best;
}
