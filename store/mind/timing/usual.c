#include "store/mind/timing/usual.h"

#include "store/base/exponential.h"
#include "store/base/heap.h"

// `pending` holds how many days ago the weight was as given.
static void add_count(struct link *link, double count, int64_t days_ago, const struct rules *rules)
{
    link->weight = habit_after(link->weight, (int64_t)link->pending - days_ago, rules) + count;
    link->pending = (double)days_ago;
}

struct links usual_links(const struct graph *graph, const bool *is_wanted)
{
    struct links links =
        links_of(is_wanted ? CONCEPT_COUNT : 2 * (size_t)graph->node_numbers.count);
    const struct habits *habits = &graph->timing->habits;
    for (uint32_t i = 0; i < habits->count; i++) {
        const struct habit *habit = &habits->items[i];
        uint32_t node = BUFFER_ITEMS(&graph->habit_nodes, const uint32_t)[i];
        if (!is_wanted || is_wanted[node])
            add_count(links_open(&links, node, LINK_CONCEPT + habit->concept), habit->count,
                      graph->today - habits->day, graph->rules);
    }
    GRAPH_FOR_EACH_STORING(storing, graph)
    {
        const struct graph_activity *activity = graph_activity(graph, storing);
        for (unsigned i = 0; i < activity->count; i++) {
            if (!is_wanted || is_wanted[activity->nodes[i]])
                add_count(links_open(&links, activity->nodes[i], LINK_CONCEPT + storing->concept),
                          storing->count, graph->today - storing->arrival, graph->rules);
        }
    }
    for (uint32_t i = 0; i < links.numbers.count; i++)
        add_count(links_at(&links, i), 0, 0, graph->rules);
    return links;
}

// Every top-level task at once, as most queries ask for many.
static void rate(struct graph *graph, uint32_t asked)
{
    struct graph_node *nodes = BUFFER_ITEMS(&graph->nodes, struct graph_node);
    uint32_t count = graph->node_numbers.count;
    bool *is_wanted = heap_zeroed(NULL, count);
    for (uint32_t i = 0; i < count; i++) {
        is_wanted[i] = i == asked || (nodes[i].depth == 0 && !nodes[i].rated);
        nodes[i].commonplace = is_wanted[i] ? 0 : nodes[i].commonplace;
    }
    struct links links = usual_links(graph, is_wanted);
    for (uint32_t i = 0; i < links.numbers.count; i++)
        nodes[links_at(&links, i)->ends[0]].commonplace += links_at(&links, i)->weight;
    for (uint32_t i = 0; i < count; i++) {
        if (is_wanted[i])
            nodes[i].commonplace =
                1 - portable_exp(-nodes[i].commonplace / graph->rules->timing.commonplace_scale);
        nodes[i].rated |= is_wanted[i];
    }
    links_close(&links);
    heap_free(NULL, is_wanted);
}

double usual_commonplace(struct graph *graph, term_id task)
{
    term_id path[TASK_MAX_LEVELS];
    task_path(&graph->world->terms, task, path);
    uint32_t number =
        graph_find(graph, (struct node){task_name(&graph->world->terms, path[0]), NODE_TASK});
    if (number == KEYMAP_ABSENT)
        return 0;
    if (!graph_node(graph, number)->rated)
        rate(graph, number);
    return graph_node(graph, number)->commonplace;
}

bool usual_is_commonplace(const struct world *world, const struct entity *npc,
                          const struct rules *rules, int64_t today, term_id task)
{
    struct graph graph;
    graph_open_stored(&graph, world, npc, rules, today);
    bool commonplace = usual_commonplace(&graph, task) >= rules->timing.commonplace;
    graph_close(&graph);
    return commonplace;
}
