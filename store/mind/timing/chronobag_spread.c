#include "store/mind/timing/chronobag.h"

#include "store/mind/timing/concepts.h"
#include "store/mind/timing/usual.h"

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
