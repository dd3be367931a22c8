#include "client/sim/student/answers.h"

#include <string.h>

const struct part parts[ALL_PARTS] = {
    {"morning", 5, 12},      {"afternoon", 12, 18},   {"evening", 18, 22},
    {"night", 22, 29},       {"early morning", 5, 8}, {"late morning", 10, 12},
    {"around noon", 11, 13}, {"after lunch", 13, 15}, {"late evening", 20, 23},
};

json_t *answer_to(struct sim *sim, const struct life *life, const char *bag, int ago,
                  const char *part, json_t *nodes)
{
    json_t *result = sim_call(sim, "associate", "{s:s, s:s, s:i, s:s, s:i}", "npc", life->npc,
                              "bag", bag, "ago", ago, "part", part, "limit", 10000);
    json_t *tasks = json_object();
    size_t i;
    json_t *node;
    json_array_foreach (json_object_get(result, "nodes"), i, node) {
        if (strcmp(text_at(node, "kind"), "task") == 0)
            json_object_set(tasks, text_at(node, "name"), json_object_get(node, "activation"));
        if (nodes)
            count_at(nodes, text_at(node, "name"), 1);
    }
    json_decref(result);
    return tasks;
}
