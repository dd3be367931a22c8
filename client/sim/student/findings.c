#include "client/sim/student/findings.h"

#include "client/sim/student/answers.h"

#include <string.h>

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
