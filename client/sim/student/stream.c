// Tells the daemon what the characters do and feel, as a game would.
#include "client/sim/student/life.h"

#include <stdlib.h>
#include <string.h>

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
