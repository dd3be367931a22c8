#include "client/sim/student/accuracy.h"

#include "client/sim/student/answers.h"

#include <math.h>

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
