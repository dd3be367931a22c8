#include "client/sim/shaman/agenda.h"

#include "client/sim/shaman/land.h"

#include <assert.h>
#include <string.h>

#define TYPICAL_A_DAY 3
#define FIRST_CALL_HOUR 7 // visitors and mishaps come while she is up
#define LAST_CALL_HOUR 22

#define PREACTIVE_MARGIN 0.25 // how near a preactive goal is to the active one
#define PERSISTENCE 0.05      // keeps her at a task against an equal
#define TEMPTATION 0.2

static int count_actions(const struct task *task)
{
    int count = 0;
    while (task->actions[count])
        count++;
    return count;
}

int chore_steps(const struct chore *chore)
{
    return count_actions(chore_task(chore)) * chore->steps_an_action;
}

// No task can fail, so each OR node may as well be decided at the start.
static void expand(struct urge *urge, const struct goal *goal, struct chore way)
{
    int choices = 1;
    while (goal->tasks[choices])
        choices++;
    const struct task *task = goal->tasks[dice_below(&urge->dice, choices)];
    assert(way.depth < MAX_DEPTH && urge->chore_count < MAX_CHORES);
    way.goals[way.depth] = goal;
    way.tasks[way.depth++] = task;
    if (task->actions[0])
        urge->chores[urge->chore_count++] = way;
    for (const struct goal *const *each = task->subgoals; *each; each++)
        expand(urge, *each, way);
}

static void plan(struct urge *urge)
{
    urge->chore = urge->chore_count = 0;
    expand(urge, &urge->top->goal, (struct chore){0});
    double steps = STEPS_A_MINUTE *
                   dice_between(&urge->dice, urge->top->least_minutes, urge->top->most_minutes);
    double shares = 0;
    for (int i = 0; i < urge->chore_count; i++)
        shares += chore_task(&urge->chores[i])->share;
    for (int i = 0; i < urge->chore_count; i++) {
        const struct task *task = chore_task(&urge->chores[i]);
        urge->chores[i].steps_an_action = (int)(steps * task->share / shares / count_actions(task));
    }
}

static struct urge urge_at(const struct top_goal *top, double hour, struct dice *dice)
{
    struct urge urge = {top, (int)(hour * STEPS_AN_HOUR), {dice_bits(dice)}};
    plan(&urge);
    return urge;
}

// Adds `count` different goals of that kind, at random times. Returns the next free place.
static struct urge *draw_calls(struct urge *next, enum goal_kind kind, int count, struct dice *dice)
{
    int order[TOP_GOAL_COUNT];
    for (int i = 0; i < TOP_GOAL_COUNT; i++)
        order[i] = i;
    dice_shuffle(dice, order, TOP_GOAL_COUNT);
    for (int i = 0; i < TOP_GOAL_COUNT && count > 0; i++) {
        if (top_goals[order[i]].kind != kind)
            continue;
        double hour = dice_between(dice, FIRST_CALL_HOUR, LAST_CALL_HOUR);
        *next++ = urge_at(&top_goals[order[i]], hour, dice);
        count--;
    }
    return next;
}

void agenda_draw(struct agenda *agenda, struct dice *dice)
{
    struct urge *next = agenda->urges;
    for (const struct top_goal *top = top_goals; top < top_goals + TOP_GOAL_COUNT; top++) {
        for (int i = 0; i < top->times_a_day; i++)
            *next++ = urge_at(top, top->hours[i], dice);
    }
    assert(next + TYPICAL_A_DAY + 1 == agenda->urges + MAX_URGES);
    next = draw_calls(next, TYPICAL, TYPICAL_A_DAY, dice);
    draw_calls(next, UNEXPECTED, 1, dice);
    agenda->wanted = 0;
}

// A drive builds up over an hour, and a call comes at once. Both then last until they are met.
double urge_activity(const struct urge *urge, int step)
{
    int early = urge->height_at - step;
    if (urge->chore == urge->chore_count)
        return 0;
    if (early <= 0)
        return urge->top->activity;
    if (urge->top->kind != HOMEOSTATIC || early >= STEPS_AN_HOUR)
        return 0;
    return urge->top->activity * (STEPS_AN_HOUR - early) / STEPS_AN_HOUR;
}

struct urge *agenda_choose(struct agenda *agenda, const struct urge *current, int step)
{
    double activities[MAX_URGES];
    double highest = 0;
    for (int i = 0; i < MAX_URGES; i++) {
        activities[i] = urge_activity(&agenda->urges[i], step);
        highest = activities[i] > highest ? activities[i] : highest;
    }
    struct urge *best = agenda->urges;
    double best_score = 0;
    agenda->wanted = 0;
    for (int i = 0; i < MAX_URGES; i++) {
        struct urge *urge = &agenda->urges[i];
        if (activities[i] == 0 || activities[i] < highest - PREACTIVE_MARGIN)
            continue;
        agenda->wanted |= 1U << i;
        double score =
            activities[i] + (urge == current ? PERSISTENCE : 0) + (urge->tempting ? TEMPTATION : 0);
        if (score > best_score) {
            best = urge;
            best_score = score;
        }
    }
    return best;
}

void agenda_tempt(struct agenda *agenda, const struct urge *current, const char *goal)
{
    for (int i = 0; goal && i < MAX_URGES; i++) {
        struct urge *urge = &agenda->urges[i];
        if (agenda->wanted >> i & 1 && urge != current && urge->top->kind == HOMEOSTATIC &&
            strcmp(urge->top->goal.name, goal) == 0)
            urge->tempting = true;
    }
}

void urge_finish_chore(struct urge *urge)
{
    urge->steps_worked = 0;
    urge->chore++;
    urge->performed |= urge->chore == urge->chore_count || urge->top->kind == PARKING;
    if (urge->top->kind == PARKING && urge->chore == urge->chore_count)
        plan(urge);
}
