#include "store/mind/timing/chronobag.h"

#include "store/base/exponential.h"
#include "store/mind/timing/usual.h"

// Sharing can push a weight past 1, where the sigmoid has no inverse.
#define MAX_WEIGHT 0.999
#define KNOWN_FACTORS 32

// Not `fmin`, which is a call.
static double capped(double weight)
{
    return weight < MAX_WEIGHT ? weight : MAX_WEIGHT;
}

// A bag whose days are being lived through. The same activities, links and gains come again and
// again, so each is looked up or worked out only once.
struct reliving {
    const struct rules *rules;
    struct links links;
    struct buffer pending; // of uint32_t: the links that have gained today

    uint32_t *part_links;  // by node and part of the day: one more than the link's number, or 0
    uint32_t *first_pairs; // by activity: one more than where its links start in `pairs`, or 0
    struct buffer pairs;   // of uint32_t

    double first_odds;
    struct {
        double gain, factor;
    } factors[KNOWN_FACTORS];
};

static inline void add_gain(struct reliving *life, uint32_t number, double gain)
{
    struct link *link = links_at(&life->links, number);
    if (link->pending == 0 && gain > 0)
        BUFFER_PUSH(&life->pending, number);
    link->pending += gain;
}

static uint32_t link_to_concept(struct reliving *life, uint32_t node, concept_id concept)
{
    if (concept >= CALENDAR_MAX_PARTS)
        return links_add(&life->links, node, LINK_CONCEPT + concept);
    uint32_t *known = &life->part_links[node * CALENDAR_MAX_PARTS + concept];
    if (*known == 0)
        *known = 1 + links_add(&life->links, node, LINK_CONCEPT + concept);
    return *known - 1;
}

static void gather(struct reliving *life, const struct graph_activity *activity,
                   const struct storing *storing)
{
    double gain = activity->gain * storing->count;
    uint32_t *first = &life->first_pairs[storing->activity];
    bool is_new = *first == 0;
    if (is_new)
        *first = 1 + (uint32_t)BUFFER_COUNT(&life->pairs, uint32_t);
    for (unsigned i = 0, next = *first - 1; i < activity->count; i++) {
        add_gain(life, link_to_concept(life, activity->nodes[i], storing->concept), gain);
        for (unsigned j = 0; j < i; j++) {
            if (activity->nodes[i] == activity->nodes[j])
                continue;
            if (is_new) {
                uint32_t number = links_add(&life->links, activity->nodes[i], activity->nodes[j]);
                BUFFER_PUSH(&life->pairs, number);
            }
            add_gain(life, BUFFER_ITEMS(&life->pairs, uint32_t)[next++], gain);
        }
    }
}

static double factor_of(struct reliving *life, double gain)
{
    uint64_t place = (uint64_t)(int64_t)(gain * 1009) % KNOWN_FACTORS;
    if (life->factors[place].gain != gain) {
        life->factors[place].gain = gain;
        life->factors[place].factor = portable_exp(-life->rules->timing.slope * gain);
    }
    return life->factors[place].factor;
}

// Before the sigmoid, one day's updates simply add up.
static void strengthen(struct reliving *life)
{
    for (size_t i = 0; i < BUFFER_COUNT(&life->pending, uint32_t); i++) {
        struct link *link = links_at(&life->links, BUFFER_ITEMS(&life->pending, uint32_t)[i]);
        double odds_against = link->weight > 0 ? 1 / link->weight - 1 : life->first_odds;
        link->weight = capped(1 / (1 + odds_against * factor_of(life, link->pending)));
        link->pending = 0;
    }
    life->pending.size = 0;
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
static void pass_nights(struct reliving *life, struct bag bag, int64_t from_day, int64_t to_day)
{
    const struct bag_rules *own = bag_rules_of(life->rules, bag.kind);
    strengthen(life);
    double least = 0;
    double owed = 1; // the nights on which no link goes are taken together with the next
    for (int64_t day = from_day; day < to_day; day++) {
        owed *= bag.kind == BAG_WEEK && day > bag.last_day ? own->closed_factor : own->factor;
        if (least > 0 && least * owed >= own->threshold && day + 1 < to_day)
            continue;
        least = compete(&life->links, owed, own->threshold);
        if (least == 0)
            return;
        owed = 1;
    }
}

struct links chronobag_links(const struct graph *graph, struct bag bag)
{
    if (bag.kind == BAG_USUAL)
        return usual_links(graph, NULL);
    const struct rules *rules = graph->rules;
    if (bag.ago >= bag_rules_of(rules, bag.kind)->kept)
        return links_of(0);
    size_t nodes = graph->node_numbers.count;
    size_t activities = BUFFER_COUNT(&graph->activities, struct graph_activity);
    struct reliving life = {rules, links_of(4 * nodes),
                            .part_links =
                                heap_zeroed(NULL, nodes * CALENDAR_MAX_PARTS * sizeof(uint32_t)),
                            .first_pairs = heap_zeroed(NULL, activities * sizeof(uint32_t)),
                            .first_odds = portable_exp(rules->timing.slope * rules->timing.gain)};
    buffer_reserve(&life.pairs, activities * sizeof(uint32_t));
    int64_t day = bag.first_day;
    GRAPH_FOR_EACH_STORING(storing, graph)
    {
        if (!chronobag_takes(bag, storing))
            continue;
        int64_t arrival = min_i64(storing->arrival, graph->today);
        if (arrival > day)
            pass_nights(&life, bag, day, arrival);
        day = max_i64(day, arrival);
        gather(&life, graph_activity(graph, storing), storing);
    }
    pass_nights(&life, bag, day, graph->today);
    heap_free(NULL, life.part_links);
    heap_free(NULL, life.first_pairs);
    buffer_close(&life.pairs);
    buffer_close(&life.pending);
    return life.links;
}
