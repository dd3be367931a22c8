#include "client/sim/student/life.h"

#include <stdlib.h>
#include <string.h>

// ---- Planning a life ----

#define LEISURE_MAX_SLOTS (90 / SLOT_MINUTES)

static const struct way *choose_way(const char *goal, struct dice *dice)
{
    const struct way *first = ways;
    while (strcmp(first->goal, goal) != 0)
        first++;
    int count = 1;
    while (first[count].goal && strcmp(first[count].goal, goal) == 0)
        count++;
    return first + dice_below(dice, count);
}

// Takes the first `length` free slots from `at` on, so what is already planned interrupts it.
static void pursue(struct life *life, const struct way *way, int at, int length)
{
    for (int done = 0; done < length && at < LIFE_SLOTS; at++) {
        if (at >= 0 && life->slots[at].goal)
            continue;
        bool in_second_step = 100 * done++ >= way->steps[0].percent * length;
        if (at >= 0)
            life->slots[at] = (struct slot){way->goal, &way->steps[in_second_step]};
    }
}

static void plan_day(struct life *life, const struct lifestyle *lifestyle, int day,
                     struct dice *dice)
{
    for (const struct plan *plan = lifestyle->plans; plan->goal; plan++) {
        if (plan->weekdays && !strchr(plan->weekdays, '1' + (day + 7) % 7))
            continue;
        double hour = dice_between(dice, plan->earliest_hour, plan->latest_hour);
        const struct way *way = choose_way(plan->goal, dice);
        if (day == life->special_day && plan->earliest_hour >= 18 && strcmp(way->goal, "Eat") == 0)
            way = &special_dinner;
        pursue(life, way, day * SLOTS_A_DAY + (int)(hour * SLOTS_AN_HOUR),
               plan->minutes / SLOT_MINUTES);
    }
}

static void fill_with_leisure(struct life *life, struct dice *dice)
{
    for (int at = 0; at < LIFE_SLOTS; at++) {
        int gap = 0;
        while (gap < LEISURE_MAX_SLOTS && at + gap < LIFE_SLOTS && !life->slots[at + gap].goal)
            gap++;
        if (gap == 0)
            continue;
        const char *goal = dice_chance(dice, 0.5) ? "Entertainment" : "WatchTV";
        pursue(life, choose_way(goal, dice), at, gap);
    }
}

void life_plan(struct life *life, const struct lifestyle *lifestyle, struct dice dice)
{
    life->special_day = LIFE_DAYS - 1 - dice_below(&dice, 7);
    // The day before the first supplies the first night's sleep.
    for (int day = -1; day < LIFE_DAYS; day++)
        plan_day(life, lifestyle, day, &dice);
    fill_with_leisure(life, &dice);
}

// ---- Telling the daemon what the characters do and feel, as a game would ----

// The paper's five. One is urgent once its goal has been left alone for so many hours.
static const struct {
    const char *state, *goal;
    int hours;
} drives[] = {
    {"hungry", "Eat", 4},          {"thirsty", "Drink", 4},  {"weary", "Sleep", 14},
    {"bursting", "GoToToilet", 5}, {"dirty", "Hygiene", 12},
};

struct body {
    int sated_at[LENGTH_OF(drives)];
    unsigned urgent; // a bit for each drive
};

static json_int_t tick_of(int slot)
{
    return slot * SIM_HOUR / SLOTS_AN_HOUR;
}

static void feel(struct sim *sim, const struct life *life, struct body *body, int at)
{
    const char *goal = life->slots[at].goal;
    bool awake = strcmp(goal, "Sleep") != 0;
    unsigned urgent = 0;
    for (int i = 0; i < LENGTH_OF(drives); i++) {
        if (strcmp(goal, drives[i].goal) == 0)
            body->sated_at[i] = at;
        if (awake && at - body->sated_at[i] >= drives[i].hours * SLOTS_AN_HOUR)
            urgent |= 1U << i;
    }
    if (urgent == body->urgent)
        return;
    body->urgent = urgent;
    json_t *states = json_object();
    for (int i = 0; i < LENGTH_OF(drives); i++) {
        if (urgent >> i & 1)
            count_at(states, drives[i].state, 1);
    }
    sim_send(sim, "context", "{s:s, s:o, s:I}", "npc", life->npc, "states", states, "t",
             tick_of(at));
}

static void act(struct sim *sim, const struct life *life, int at)
{
    const struct step *step = life->slots[at].step;
    if (at > 0 && step == life->slots[at - 1].step)
        return;
    sim_send(sim, "begin", "{s:s, s:[s, s*], s:s*, s:s*, s:I}", "actor", life->npc, "task",
             life->slots[at].goal, step->subgoal, "place", step->place, "objects", step->object,
             "t", tick_of(at));
}

void lives_stream(struct sim *sim, const struct life *lives, int count)
{
    struct body *bodies = sim_allocate(sim, (size_t)count * sizeof *bodies);
    for (int at = 0; bodies && at < LIFE_SLOTS && !sim->failed; at++) {
        for (int i = 0; i < count; i++) {
            feel(sim, &lives[i], &bodies[i], at);
            act(sim, &lives[i], at);
        }
    }
    free(bodies);
    sim_send(sim, "advance", "{s:I}", "t", tick_of(LIFE_SLOTS));
}
