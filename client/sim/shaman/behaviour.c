#include "client/sim/shaman/behaviour.h"

#include "client/sim/shaman/mind.h"

#include <math.h>
#include <string.h>

enum {
    STREAM_LAND,
    STREAM_PLANNING,
    STREAM_WANDERING,
    STREAM_COUNT
};

void shaman_init(struct shaman *shaman, int64_t seed, int run, double dynamic)
{
    shaman->room = ROOM_COUNT / 2;
    shaman->planning = dice_seeded(seed, run * STREAM_COUNT + STREAM_PLANNING);
    shaman->wandering = dice_seeded(seed, run * STREAM_COUNT + STREAM_WANDERING);
    land_scatter(&shaman->land, dynamic, dice_seeded(seed, run * STREAM_COUNT + STREAM_LAND));
}

// Goes through one door: towards `goal`, or with NONE into a room that she has searched least.
static void walk(struct shaman *shaman, int goal)
{
    int best = shaman->room;
    double least = INFINITY;
    for (int room = 0; room < ROOM_COUNT; room++) {
        if (room_distance(shaman->room, room) != 1)
            continue;
        double cost = goal == NONE ? shaman->attempt.visits[room] : room_distance(room, goal);
        cost += dice_between(&shaman->wandering, 0, 1); // settles ties
        if (cost < least) {
            least = cost;
            best = room;
        }
    }
    shaman->room = best;
}

// One step of a search task. Gives the thing, once she has found one.
static int search(struct sim *sim, struct shaman *shaman, const struct need *need)
{
    struct attempt *attempt = &shaman->attempt;
    bool first = !attempt->searching;
    if (first) {
        memset(attempt->visits, 0, sizeof attempt->visits);
        attempt->lead = NONE;
        shaman->tally.searches++;
    } else {
        walk(shaman, attempt->lead);
    }
    bool expected = attempt->lead == shaman->room;
    attempt->visits[shaman->room]++;
    mind_search(sim, shaman, need, first ? "look around" : "walk");
    int thing = mind_look(sim, shaman, need);
    attempt->searching = thing == NONE;
    shaman->tally.search_steps++;
    shaman->tally.false_leads += expected && thing == NONE;
    return thing;
}

// Gets the task's resources together. False if she has them all, and the step is still hers.
static bool gather(struct sim *sim, struct shaman *shaman, const struct task *task)
{
    struct attempt *attempt = &shaman->attempt;
    while (task->needs[attempt->found_count]) {
        if (attempt->found_count == 1 && !attempt->carrying) {
            mind_act(sim, shaman, "pick up", 1);
            land_take(&shaman->land, attempt->found[0]);
            attempt->carrying = true;
            attempt->origin = shaman->room;
            return true;
        }
        const struct need *need = task->needs[attempt->found_count];
        int thing = attempt->searching ? NONE : mind_at_hand(sim, shaman, need);
        bool at_hand = thing != NONE;
        if (!at_hand)
            thing = search(sim, shaman, need);
        if (thing != NONE)
            attempt->found[attempt->found_count++] = thing;
        if (!at_hand)
            return true;
    }
    return false;
}

// A run of one action is one episode, as in the paper. She looks up at its start.
static void work(struct sim *sim, struct shaman *shaman, const struct chore *chore)
{
    int number = shaman->urge->steps_worked++ / chore->steps_an_action;
    const char *action = chore_task(chore)->actions[number];
    if (action == shaman->attempt.action)
        return;
    shaman->attempt.action = action;
    mind_act(sim, shaman, action, shaman->attempt.found_count);
    mind_look(sim, shaman, NULL);
}

static void let_go(struct shaman *shaman)
{
    struct attempt *attempt = &shaman->attempt;
    if (attempt->carrying)
        land_leave(&shaman->land, attempt->found[0], shaman->room, attempt->origin);
    attempt->carrying = false;
}

static void put_back(struct sim *sim, struct shaman *shaman)
{
    if (shaman->room == shaman->attempt.origin) {
        mind_act(sim, shaman, "put back", 1);
        let_go(shaman);
        return;
    }
    shaman->attempt.found_count = 1; // she leaves the other behind
    walk(shaman, shaman->attempt.origin);
    mind_act(sim, shaman, "walk", 0);
    mind_look(sim, shaman, NULL);
}

static bool work_is_done(const struct urge *urge)
{
    return urge->steps_worked == chore_steps(&urge->chores[urge->chore]);
}

// If she is called away, what she carries stays where she is.
static void end_attempt(struct shaman *shaman)
{
    let_go(shaman);
    if (shaman->attempt.begun && work_is_done(shaman->urge))
        urge_finish_chore(shaman->urge);
    shaman->attempt = (struct attempt){0};
}

static void pursue(struct sim *sim, struct shaman *shaman)
{
    const struct chore *chore = &shaman->urge->chores[shaman->urge->chore];
    if (!shaman->attempt.begun)
        mind_begin_chore(sim, shaman);
    shaman->attempt.begun = true;
    if (work_is_done(shaman->urge))
        put_back(sim, shaman);
    else if (!gather(sim, shaman, chore_task(chore)))
        work(sim, shaman, chore);
    for (int i = 0; i < shaman->attempt.found_count; i++)
        mind_attend(shaman, shaman->attempt.found[i]);
    if (work_is_done(shaman->urge) && !shaman->attempt.carrying)
        end_attempt(shaman);
}

static void decide(struct sim *sim, struct shaman *shaman)
{
    unsigned wanted = shaman->agenda.wanted;
    struct urge *urge = agenda_choose(&shaman->agenda, shaman->urge, shaman->now % STEPS_A_DAY);
    if (urge != shaman->urge) {
        end_attempt(shaman);
        shaman->told[0] = NULL;
        shaman->urge = urge;
    }
    if (shaman->agenda.wanted != wanted)
        mind_want(sim, shaman);
}

static void end_day(struct sim *sim, struct shaman *shaman)
{
    end_attempt(shaman);
    shaman->urge = NULL;
    for (int i = 0; i < MAX_URGES; i++) {
        const struct urge *urge = &shaman->agenda.urges[i];
        shaman->tally.performed[urge->top->kind] += urge->performed;
        shaman->tally.temptations += urge->tempting;
    }
    // An episode that ended on the stroke of midnight would count as the next day's.
    sim_send(sim, "stop", "{s:s, s:I}", "actor", shaman->npc, "t", shaman_tick(shaman) - 1);
}

void shaman_step(struct sim *sim, struct shaman *shaman)
{
    if (shaman->now % STEPS_A_DAY == 0)
        agenda_draw(&shaman->agenda, &shaman->planning);
    uint64_t in_use = 0;
    for (int i = 0; i < shaman->attempt.found_count; i++)
        in_use |= UINT64_C(1) << shaman->attempt.found[i];
    land_drift(&shaman->land, in_use);
    decide(sim, shaman);
    pursue(sim, shaman);
    shaman->tally.naive += shaman->land.crowding[shaman->room];
    if (++shaman->now % STEPS_A_DAY == 0)
        end_day(sim, shaman);
}
