#include "client/sim/student/measures.h"

#include <math.h>
#include <string.h>

// ---- What a character says when a part of the day is the cue ----

struct part {
    const char *name;
    int from_hour, to_hour; // past 24 if it runs over midnight
};

enum {
    CALENDAR_PARTS = 4,
    ALL_PARTS = 9
};

// The default calendar's, which cover the day, and then the daemon's finer ones.
static const struct part parts[ALL_PARTS] = {
    {"morning", 5, 12},      {"afternoon", 12, 18},   {"evening", 18, 22},
    {"night", 22, 29},       {"early morning", 5, 8}, {"late morning", 10, 12},
    {"around noon", 11, 13}, {"after lunch", 13, 15}, {"late evening", 20, 23},
};

// The tasks that the cue reaches, as {task: activation} with the most active first. The caller
// owns it. If `nodes` is given, it counts there each node reached, places and objects too.
static json_t *answer_to(struct sim *sim, const struct life *life, const char *bag, int ago,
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

// ---- What characters remember, against what they did ----

#define OLDEST_DAY_BAG 13 // the daemon keeps 14, with today's
#define RADIANS_AN_HOUR (M_PI / 12)

static bool part_holds(const struct part *part, int slot)
{
    return (slot / SLOTS_AN_HOUR + 24 - part->from_hour) % 24 < part->to_hour - part->from_hour;
}

static const char *task_of(const struct slot *slot)
{
    return slot->step->subgoal ? slot->step->subgoal : slot->goal;
}

static void tally_recall(json_t *tally, const struct slot *day, const struct part *part,
                         json_t *answer)
{
    json_t *done = json_object();
    for (int at = 0; at < SLOTS_A_DAY; at++) {
        if (part_holds(part, at)) {
            json_object_set_new(done, day[at].goal, json_true());
            json_object_set_new(done, task_of(&day[at]), json_true());
        }
    }
    int recalled = 0;
    const char *task;
    json_t *activation;
    json_object_foreach (answer, task, activation)
        recalled += json_object_get(done, task) != NULL;
    count_at(tally, "done", (int)json_object_size(done));
    count_at(tally, "recalled", recalled);
    count_at(tally, "false", (int)json_object_size(answer) - recalled);
    json_decref(done);
}

// The mean, round the clock, of the parts' middles, each weighted by the activation that it gives
// the task. False if none reaches it.
static bool estimate_hour(json_t *const answers[ALL_PARTS], const char *task, double *hour)
{
    double x = 0;
    double y = 0;
    for (int i = 0; i < ALL_PARTS; i++) {
        double angle = (parts[i].from_hour + parts[i].to_hour) * RADIANS_AN_HOUR / 2;
        x += number_at(answers[i], task) * cos(angle);
        y += number_at(answers[i], task) * sin(angle);
    }
    *hour = atan2(y, x) / RADIANS_AN_HOUR;
    return x != 0 || y != 0;
}

// Only what was done in one unbroken stretch of the day has a time to be wrong about.
static void tally_dating(json_t *tally, const struct slot *day, json_t *const answers[ALL_PARTS])
{
    for (int from = 0, to = 0; from < SLOTS_A_DAY; from = to) {
        while (to < SLOTS_A_DAY && day[to].step == day[from].step)
            to++;
        int slots = 0;
        for (int at = 0; at < SLOTS_A_DAY; at++)
            slots += day[at].step == day[from].step;
        double hour;
        if (slots > to - from || !estimate_hour(answers, task_of(&day[from]), &hour))
            continue;
        double error_hours = fabs(remainder(hour - (from + to) / 2.0 / SLOTS_AN_HOUR, 24));
        count_at(tally, "dated", 1);
        count_at(tally, "error_minutes", (int)lround(60 * error_hours));
    }
}

// `nodes` counts the parts of the day that reach each.
static void tally_size(json_t *tally, json_t *nodes)
{
    count_at(tally, "nodes", (int)json_object_size(nodes));
    const char *name;
    json_t *links;
    json_object_foreach (nodes, name, links)
        count_at(tally, "links", (int)json_integer_value(links));
}

static void tally_day(struct sim *sim, json_t *tally, const struct life *life, int ago)
{
    const struct slot *day = &life->slots[LIFE_SLOTS - ago * SLOTS_A_DAY];
    json_t *nodes = json_object();
    json_t *answers[ALL_PARTS];
    for (int i = 0; i < ALL_PARTS; i++)
        answers[i] =
            answer_to(sim, life, "day", ago, parts[i].name, i < CALENDAR_PARTS ? nodes : NULL);
    for (int i = 0; i < CALENDAR_PARTS; i++)
        tally_recall(tally, day, &parts[i], answers[i]);
    tally_dating(tally, day, answers);
    tally_size(tally, nodes);
    for (int i = 0; i < ALL_PARTS; i++)
        json_decref(answers[i]);
    json_decref(nodes);
}

static void tally_week(struct sim *sim, json_t *tally, const struct life *life)
{
    json_t *nodes = json_object();
    for (int i = 0; i < CALENDAR_PARTS; i++)
        json_decref(answer_to(sim, life, "week", 1, parts[i].name, nodes));
    tally_size(tally, nodes);
    json_decref(nodes);
}

json_t *accuracy_measure(struct sim *sim, const struct life *lives, int count)
{
    json_t *days = json_array();
    for (int ago = 1; ago <= OLDEST_DAY_BAG; ago++) {
        json_t *tally = json_pack("{s:i}", "ago", ago);
        for (int i = 0; i < count && !sim->failed; i++)
            tally_day(sim, tally, &lives[i], ago);
        json_array_append_new(days, tally);
    }
    json_t *week = json_object();
    for (int i = 0; i < count; i++)
        tally_week(sim, week, &lives[i]);
    return json_pack("{s:o, s:o}", "days", days, "week", week);
}

// ---- The paper's experiment: what a student says of the third week's evenings ----

#define MOST_ACTIVE 5
#define REGULAR_TASK "SeePlay" // Table I's most frequent evening

// From 1, in the daemon's order, or 0 if the answer lacks it.
static int rank_of(json_t *answer, const char *task)
{
    int rank = 0;
    const char *name;
    json_t *activation;
    json_object_foreach (answer, name, activation) {
        rank++;
        if (strcmp(name, task) == 0)
            return rank;
    }
    return 0;
}

static bool is_most_active(json_t *answer, const char *task)
{
    int rank = rank_of(answer, task);
    return rank > 0 && rank <= MOST_ACTIVE;
}

static json_t *table_row(struct sim *sim, const struct life *student, const char *bag, int ago)
{
    json_t *answer = answer_to(sim, student, bag, ago, "evening", NULL);
    json_t *tasks = json_array();
    const char *task;
    json_t *activation;
    json_object_foreach (answer, task, activation) {
        if (json_array_size(tasks) < MOST_ACTIVE)
            json_array_append_new(tasks,
                                  json_pack("{s:s, s:O}", "name", task, "activation", activation));
    }
    json_decref(answer);
    return json_pack("{s:s, s:i, s:o}", "bag", bag, "ago", ago, "tasks", tasks);
}

json_t *findings_table(struct sim *sim, const struct life *student)
{
    json_t *rows = json_array();
    for (int ago = 1; ago <= 7; ago++)
        json_array_append_new(rows, table_row(sim, student, "day", ago));
    json_array_append_new(rows, table_row(sim, student, "week", 1));
    return rows;
}

// The week's bag, under each part of the day. A goal that is missing has no activation.
static bool goals_lead(struct sim *sim, const struct life *student)
{
    bool lead = true;
    for (int part = 0; part < CALENDAR_PARTS; part++) {
        json_t *answer = answer_to(sim, student, "week", 1, parts[part].name, NULL);
        for (int at = LIFE_SLOTS - 7 * SLOTS_A_DAY; at < LIFE_SLOTS; at++) {
            const struct slot *slot = &student->slots[at];
            if (slot->step->subgoal)
                lead &= number_at(answer, slot->goal) >= number_at(answer, slot->step->subgoal);
        }
        json_decref(answer);
    }
    return lead;
}

// Whether the first week's plays are left as a blend: "some evenings", without their days.
static bool is_blended(struct sim *sim, const struct life *student)
{
    json_t *result = sim_call(sim, "recall", "{s:s, s:i, s:I}", "npc", student->npc, "from", 0,
                              "to", (json_int_t)(7 * SIM_DAY));
    bool blended = false;
    size_t i;
    json_t *blend;
    json_array_foreach (json_object_get(result, "gist"), i, blend) {
        blended |= strcmp(text_at(blend, "task"), REGULAR_TASK) == 0 &&
                   strcmp(text_at(blend, "part"), "evening") == 0;
    }
    json_decref(result);
    return blended;
}

json_t *findings_count(struct sim *sim, const struct life *students, int count)
{
    const char *one_off = special_dinner.steps[0].subgoal;
    json_t *held = json_object();
    for (const struct life *student = students; student < students + count; student++) {
        json_t *week = answer_to(sim, student, "week", 1, "evening", NULL);
        json_t *day =
            answer_to(sim, student, "day", LIFE_DAYS - student->special_day, "evening", NULL);
        count_at(held, "regular_in_week", rank_of(week, REGULAR_TASK) > 0);
        count_at(held, "regular_in_week_top_five", is_most_active(week, REGULAR_TASK));
        count_at(held, "one_off_in_day", rank_of(day, one_off) > 0);
        count_at(held, "one_off_in_day_top_five", is_most_active(day, one_off));
        count_at(held, "one_off_not_in_week_top_five", !is_most_active(week, one_off));
        count_at(held, "goals_lead_subgoals", goals_lead(sim, student));
        count_at(held, "first_week_blended", is_blended(sim, student));
        json_decref(week);
        json_decref(day);
    }
    return held;
}
