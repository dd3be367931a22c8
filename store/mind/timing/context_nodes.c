#include "store/mind/timing/context_nodes.h"

// Tasks that take nodes by themselves leave the rest for states.
#define MAX_AUTOMATIC_NODES 14
#define STALE_DAYS 3

static struct context_node *find(const struct attendant *attendant, enum context_kind kind,
                                 term_id name)
{
    struct context_node *nodes = attendant->network->contexts;
    for (struct context_node *node = nodes; node < nodes + NETWORK_CONTEXT_NODES; node++) {
        if (node->name == name && (node->kind == kind || !name))
            return node;
    }
    return NULL;
}

static struct context_node *find_stalest(const struct attendant *attendant, int64_t t)
{
    struct context_node *nodes = attendant->network->contexts;
    struct context_node *stalest = NULL;
    int64_t stale = t - calendar_days_to_ticks(&attendant->rules->calendar, STALE_DAYS);
    for (struct context_node *node = nodes; node < nodes + NETWORK_CONTEXT_NODES; node++) {
        if (node->name && node->level == 0 && node->end < (stalest ? stalest->end : stale))
            stalest = node;
    }
    return stalest;
}

static unsigned count_task_nodes(const struct network *network)
{
    unsigned count = 0;
    for (size_t i = 0; i < NETWORK_CONTEXT_NODES; i++)
        count += network->contexts[i].name && network->contexts[i].kind != CONTEXT_STATE;
    return count;
}

// A free node, or one that has lain idle for days. NULL if there is neither.
static struct context_node *claim(const struct attendant *attendant, enum context_kind kind,
                                  term_id name, int64_t t, bool automatic)
{
    struct network *network = attendant->network;
    struct context_node *node = find(attendant, kind, name);
    if (node)
        return node;
    if (!automatic || count_task_nodes(network) < MAX_AUTOMATIC_NODES)
        node = find(attendant, kind, 0);
    if (!node)
        node = find_stalest(attendant, t);
    if (!node)
        return NULL;
    network_clear_context(network, attendant->terms, (unsigned)(node - network->contexts));
    *node = (struct context_node){terms_retain(attendant->terms, name), (uint8_t)kind, 0, t, t};
    return node;
}

void context_nodes_set_states(const struct attendant *attendant, struct levels states, int64_t t)
{
    struct context_node *nodes = attendant->network->contexts;
    for (struct context_node *node = nodes; node < nodes + NETWORK_CONTEXT_NODES; node++) {
        if (node->level > 0)
            node->end = t;
        node->level = 0;
    }
    for (uint32_t i = 0; i < states.count; i++) {
        const struct level *state = &states.items[i];
        struct context_node *node =
            state->amount > 0 ? claim(attendant, CONTEXT_STATE, state->name, t, false) : NULL;
        if (node)
            node->level = (float)millionths_value(state->amount);
    }
}

static bool is_listed(const struct terms *terms, const struct weight_table *tasks, term_id name)
{
    return named_rules_find(tasks->items, tasks->count, sizeof *tasks->items,
                            rule_name_of(terms, name));
}

void context_nodes_begin(const struct attendant *attendant, term_id task, int64_t start,
                         int64_t end)
{
    const struct rules *rules = attendant->rules;
    const struct weight_table *listed[CONTEXT_KIND_COUNT] = {
        [CONTEXT_DURING] = &rules->timing.during, [CONTEXT_AFTER] = &rules->timing.after};
    bool automatic = rules->timing.during.count + rules->timing.after.count == 0;
    term_id path[TASK_MAX_LEVELS];
    unsigned levels = task_path(attendant->terms, task, path);
    for (unsigned level = 0; level < (automatic ? 1 : levels); level++) {
        term_id name = task_name(attendant->terms, path[level]);
        for (enum context_kind kind = CONTEXT_DURING; kind <= CONTEXT_AFTER; kind++) {
            struct context_node *node = automatic || is_listed(attendant->terms, listed[kind], name)
                                            ? claim(attendant, kind, name, start, automatic)
                                            : NULL;
            if (node && start >= node->start) {
                node->start = start;
                node->end = max_i64(node->end, end);
            }
        }
    }
}

void context_nodes_end(const struct attendant *attendant, term_id task, int64_t t)
{
    term_id path[TASK_MAX_LEVELS];
    for (unsigned level = task_path(attendant->terms, task, path); level-- > 0;) {
        for (enum context_kind kind = CONTEXT_DURING; kind <= CONTEXT_AFTER; kind++) {
            struct context_node *node =
                find(attendant, kind, task_name(attendant->terms, path[level]));
            if (node)
                node->end = min_i64(node->end, t);
        }
    }
}
