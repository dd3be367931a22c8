#include "store/mind/timing/chronobag.h"

#include "store/base/exponential.h"
#include "store/mind/timing/usual.h"

// Sharing can push a weight past 1, where the sigmoid has no inverse.
#define MAX_WEIGHT 0.999

static void gather(struct links *links, const struct graph_activity *activity,
                   const struct storing *storing)
{
    double gain = activity->gain * storing->count;
    for (unsigned i = 0; i < activity->count; i++) {
        links_open(links, activity->nodes[i], LINK_CONCEPT + storing->concept)->pending += gain;
        for (unsigned j = 0; j < i; j++) {
            if (activity->nodes[i] != activity->nodes[j])
                links_open(links, activity->nodes[i], activity->nodes[j])->pending += gain;
        }
    }
}

// Before the sigmoid, one day's updates simply add up.
static void strengthen(struct links *links, const struct rules *rules)
{
    double slope = rules->timing.slope;
    for (uint32_t i = 0; i < links->numbers.count; i++) {
        struct link *link = links_at(links, i);
        if (link->pending == 0)
            continue;
        double odds_against =
            link->weight > 0 ? 1 / link->weight - 1 : portable_exp(slope * rules->timing.gain);
        link->weight =
            fmin(1 / (1 + odds_against * portable_exp(-slope * link->pending)), MAX_WEIGHT);
        link->pending = 0;
    }
}

// Returns whether any link is left.
static bool compete(struct links *links, double factor, double threshold)
{
    double kept = 0;
    double removed = 0;
    for (uint32_t i = 0; i < links->numbers.count; i++) {
        struct link *link = links_at(links, i);
        link->weight *= factor;
        if (link->weight >= threshold) {
            kept += link->weight;
        } else {
            removed += link->weight;
            link->weight = 0;
        }
    }
    for (uint32_t i = 0; removed > 0 && kept > 0 && i < links->numbers.count; i++) {
        struct link *link = links_at(links, i);
        link->weight = fmin(link->weight * (1 + removed / kept), MAX_WEIGHT);
    }
    return kept > 0;
}

// From one day's end to the start of a later day.
static void pass_nights(struct links *links, const struct rules *rules, struct bag bag,
                        int64_t from_day, int64_t to_day)
{
    const struct bag_rules *own = bag_rules_of(rules, bag.kind);
    strengthen(links, rules);
    for (int64_t day = from_day; day < to_day; day++) {
        bool closed = bag.kind == BAG_WEEK && day > bag.last_day;
        if (!compete(links, closed ? own->closed_factor : own->factor, own->threshold))
            return;
    }
}

struct links chronobag_links(const struct graph *graph, struct bag bag)
{
    if (bag.kind == BAG_USUAL)
        return usual_links(graph);
    struct links links = links_of(4 * (size_t)graph->node_numbers.count);
    if (bag.ago >= bag_rules_of(graph->rules, bag.kind)->kept)
        return links;
    int64_t day = bag.first_day;
    GRAPH_FOR_EACH_STORING(storing, graph)
    {
        if (!chronobag_takes(bag, storing))
            continue;
        int64_t arrival = min_i64(storing->arrival, graph->today);
        if (arrival > day)
            pass_nights(&links, graph->rules, bag, day, arrival);
        day = max_i64(day, arrival);
        gather(&links, graph_activity(graph, storing), storing);
    }
    pass_nights(&links, graph->rules, bag, day, graph->today);
    return links;
}
