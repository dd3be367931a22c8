#include "store/mind/timing/graph.h"

#include "store/mind/timing/usual.h"

static uint64_t key_of(struct node node)
{
    return (uint64_t)node.name << 8 | node.kind;
}

uint32_t graph_find(const struct graph *graph, struct node node)
{
    return keymap_find(&graph->node_numbers, key_of(node));
}

static uint32_t add_node(struct graph *graph, struct node node, unsigned depth)
{
    uint32_t number = keymap_add(&graph->node_numbers, key_of(node));
    struct graph_node added = {node, ACTIVITY_MAX_NODES};
    if (number == BUFFER_COUNT(&graph->nodes, struct graph_node))
        BUFFER_PUSH(&graph->nodes, added);
    struct graph_node *known = BUFFER_ITEMS(&graph->nodes, struct graph_node) + number;
    known->depth = (uint8_t)min_i64(known->depth, depth);
    return number;
}

static uint32_t add_activity(struct graph *graph, const struct activity *activity)
{
    const struct rules *rules = graph->rules;
    double import =
        fmax(millionths_value(activity->importance) - rules->timing.plain_importance, 0);
    struct node nodes[ACTIVITY_MAX_NODES];
    struct graph_activity added = {rules->timing.gain + rules->timing.importance_gain * import,
                                   activity_nodes(&graph->world->terms, activity, nodes)};
    for (unsigned i = 0; i < added.count; i++)
        added.nodes[i] = add_node(graph, nodes[i], i);
    BUFFER_PUSH(&graph->activities, added);
    return (uint32_t)BUFFER_COUNT(&graph->activities, struct graph_activity) - 1;
}

static void add_todays(struct graph *graph, uint32_t activity, struct storing storing)
{
    storing.activity = activity;
    storing.arrival = graph->today;
    storing.count = 1;
    BUFFER_PUSH(&graph->storings, storing);
}

void graph_open_stored(struct graph *graph, const struct world *world, const struct entity *npc,
                       const struct rules *rules, int64_t today)
{
    static const struct timing none = {0};
    const struct timing *timing = npc->mind->timing ? npc->mind->timing : &none;
    const struct diary *diary = &timing->diary;
    *graph = (struct graph){world, rules, timing, today,
                            keymap_of(diary->activities.count + diary->fresh.count)};
    struct activity activity;
    for (uint32_t offset = 0; diary_next_activity(diary, &offset, &activity);)
        add_activity(graph, &activity);
    struct storing storing = {0};
    for (uint32_t offset = 0; diary_next_sealed(diary, &offset, &storing);)
        BUFFER_PUSH(&graph->storings, storing);
    for (uint32_t offset = 0; diary_next_fresh(diary, &offset, &activity, &storing);) {
        if (storing.day <= today)
            add_todays(graph, add_activity(graph, &activity), storing);
    }
    for (uint32_t i = 0; i < timing->habits.count; i++) {
        const struct habit *habit = &timing->habits.items[i];
        uint32_t number =
            add_node(graph, (struct node){habit->name, habit->kind}, ACTIVITY_MAX_NODES);
        BUFFER_PUSH(&graph->habit_nodes, number);
    }
}

void graph_open(struct graph *graph, const struct world *world, const struct entity *npc)
{
    graph_open_stored(graph, world, npc, world_rules_of(world, npc), world->today);
    const struct timing *timing = graph->timing;
    if (!timing->open.task)
        return;
    uint32_t activity = add_activity(graph, &timing->open);
    struct timekeeper keeper = timing_keeper(timing, graph->rules);
    struct course course = timing->open_course;
    int64_t until = min_i64(world->clock + 1, timing->open_deadline);
    for (struct storing storing; course_next(&course, &keeper, until, &storing);) {
        storing.commonplace =
            graph->rules->timing.only_uncommon &&
            usual_commonplace(graph, timing->open.task) >= graph->rules->timing.commonplace;
        add_todays(graph, activity, storing);
        const struct graph_activity *open =
            BUFFER_ITEMS(&graph->activities, struct graph_activity) + activity;
        BUFFER_ITEMS(&graph->nodes, struct graph_node)[open->nodes[0]].rated = false;
    }
}

void graph_close(struct graph *graph)
{
    keymap_close(&graph->node_numbers);
    buffer_close(&graph->nodes);
    buffer_close(&graph->activities);
    buffer_close(&graph->habit_nodes);
    buffer_close(&graph->storings);
}
