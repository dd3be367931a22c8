#include "store/mind/timing/usual.h"

#include "store/base/exponential.h"

// `pending` holds how many days ago the weight was as given.
static void add_count(struct link *link, double count, int64_t days_ago, const struct rules *rules)
{
    link->weight = habit_after(link->weight, (int64_t)link->pending - days_ago, rules) + count;
    link->pending = (double)days_ago;
}

// Of one node, or with KEYMAP_ABSENT of all.
static struct links count_links(const struct graph *graph, uint32_t only)
{
    bool all = only == KEYMAP_ABSENT;
    struct links links = links_of(all ? 2 * (size_t)graph->node_numbers.count : 4);
    const struct habits *habits = &graph->timing->habits;
    for (uint32_t i = 0; i < habits->count; i++) {
        const struct habit *habit = &habits->items[i];
        uint32_t node = graph_find(graph, (struct node){habit->name, habit->kind});
        if (all || node == only)
            add_count(links_open(&links, node, LINK_CONCEPT + habit->concept), habit->count,
                      graph->today - habits->day, graph->rules);
    }
    GRAPH_FOR_EACH_STORING(storing, graph)
    {
        const struct graph_activity *activity = graph_activity(graph, storing);
        for (unsigned i = 0; i < activity->count; i++) {
            if (all || activity->nodes[i] == only)
                add_count(links_open(&links, activity->nodes[i], LINK_CONCEPT + storing->concept),
                          storing->count, graph->today - storing->arrival, graph->rules);
        }
    }
    for (uint32_t i = 0; i < links.numbers.count; i++)
        add_count(links_at(&links, i), 0, 0, graph->rules);
    return links;
}

struct links usual_links(const struct graph *graph)
{
    return count_links(graph, KEYMAP_ABSENT);
}

double usual_commonplace(struct graph *graph, term_id task)
{
    term_id path[TASK_MAX_LEVELS];
    task_path(&graph->world->terms, task, path);
    uint32_t number =
        graph_find(graph, (struct node){task_name(&graph->world->terms, path[0]), NODE_TASK});
    if (number == KEYMAP_ABSENT)
        return 0;
    struct graph_node *node = BUFFER_ITEMS(&graph->nodes, struct graph_node) + number;
    if (!node->rated) {
        struct links links = count_links(graph, number);
        double count = 0;
        for (uint32_t i = 0; i < links.numbers.count; i++)
            count += links_at(&links, i)->weight;
        links_close(&links);
        node->commonplace = 1 - portable_exp(-count / graph->rules->timing.commonplace_scale);
        node->rated = true;
    }
    return node->commonplace;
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
