#include "client/sim/shaman/scenario.h"

#include "client/sim/shaman/goals.h"
#include "client/sim/shaman/land.h"

#include <string.h>

// Maps each task under a goal to an object, from the names of its needs to their classes.
static void list_tasks(const struct goal *goal, json_t *tasks)
{
    for (const struct task *const *task = goal->tasks; *task; task++) {
        json_t *needs = json_object();
        for (const struct need *const *need = (*task)->needs; *need; need++)
            json_object_set_new(needs, (*need)->name, json_integer((*need)->classes));
        json_object_set_new(tasks, (*task)->name, needs);
        for (const struct goal *const *subgoal = (*task)->subgoals; *subgoal; subgoal++)
            list_tasks(*subgoal, tasks);
    }
}

static bool fits(const struct thing *thing, const json_t *classes)
{
    return thing->class & (unsigned)json_integer_value(classes);
}

static void add_once(json_t *list, const char *name)
{
    size_t i;
    json_t *each;
    json_array_foreach (list, i, each) {
        if (strcmp(json_string_value(each), name) == 0)
            return;
    }
    json_array_append_new(list, json_string(name));
}

static void add_uses(json_t *affords, const struct thing *thing, const struct goal *goal)
{
    json_t *tasks = json_object();
    list_tasks(goal, tasks);
    const char *task;
    json_t *needs;
    json_object_foreach (tasks, task, needs) {
        const char *need;
        json_t *classes;
        json_object_foreach (needs, need, classes) {
            if (!fits(thing, classes))
                continue;
            add_once(affords, need);
            add_once(affords, goal->name);
        }
    }
    json_decref(tasks);
}

void scenario_describe(struct sim *sim)
{
    for (int i = 0; i < ROOM_COUNT; i++)
        sim_send(sim, "entity", "{s:s, s:s+, s:s}", "id", rooms[i], "name", "the ", rooms[i],
                 "kind", "place");
    for (const struct thing *thing = things; thing < things + THING_COUNT; thing++) {
        json_t *affords = json_array();
        for (int i = 0; i < TOP_GOAL_COUNT; i++)
            add_uses(affords, thing, &top_goals[i].goal);
        sim_send(sim, "entity", "{s:s, s:s, s:o}", "id", thing->id, "kind", "object", "affords",
                 affords);
    }
}

json_t *scenario_count(void)
{
    json_t *tasks = json_object();
    for (int i = 0; i < TOP_GOAL_COUNT; i++)
        list_tasks(&top_goals[i].goal, tasks);
    unsigned all_classes = 0;
    for (int i = 0; i < THING_COUNT; i++)
        all_classes |= things[i].class;
    json_t *counts = json_pack("{s:i, s:i, s:i, s:i}", "objects", THING_COUNT, "classes",
                               __builtin_popcount(all_classes), "goals", TOP_GOAL_COUNT, "tasks",
                               (int)json_object_size(tasks));
    const char *task;
    json_t *needs;
    json_object_foreach (tasks, task, needs) {
        const char *need;
        json_t *classes;
        json_object_foreach (needs, need, classes) {
            count_at(counts, "parameters", 1);
            for (int i = 0; i < THING_COUNT; i++)
                count_at(counts, "fits", fits(&things[i], classes));
        }
    }
    json_decref(tasks);
    return counts;
}
