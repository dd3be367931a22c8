#include "tests/bench/life.h"

#include "tests/support/dice.h"
#include "tests/support/system.h"

#include <stdio.h>
#include <stdlib.h>

#define HOUR 3600
#define DAY 86400
#define TICK 60
#define NEIGHBOURHOOD 50
#define STEPS 6

// A goal's steps, in pairs under three sub-goals.
struct routine {
    const char *goal, *place; // no place means at home
    int minutes_a_step;
    const char *sub_goals[STEPS / 2];
    const char *steps[STEPS];
    const char *objects[STEPS];
};

// clang-format off
static const struct routine
    meal = {"Eat", NULL, 8, {"Prepare", "Dine", "TidyUp"},
            {"Slice", "Cook", "LayTable", "Chew", "WashUp", "Sweep"},
            {"knife", "pot", "plate", "spoon", "basin", "broom"}},
    trades[] = {
        {"Bake", "bakery", 35, {"MakeDough", "FireOven", "SellBread"},
         {"Sift", "Knead", "Stoke", "TurnLoaves", "Weigh", "CountCoins"},
         {"sieve", "trough", "poker", "peel", "scales", "purse"}},
        {"Smith", "forge", 35, {"Smelt", "Shape", "Finish"},
         {"PumpBellows", "Pour", "Hammer", "Quench", "Grind", "Polish"},
         {"bellows", "crucible", "hammer", "barrel", "whetstone", "rag"}},
        {"Farm", "field", 35, {"Till", "Tend", "Harvest"},
         {"Plough", "Sow", "Weed", "Water", "Reap", "Thresh"},
         {"plough", "seed", "hoe", "bucket", "sickle", "flail"}},
        {"Guard", "gate", 35, {"Muster", "Patrol", "Watch"},
         {"Arm", "Drill", "WalkWall", "CheckCarts", "LightBeacon", "Report"},
         {"spear", "shield", "lantern", "ledger", "torch", "horn"}}},
    pastimes[] = {
        {"Carouse", "tavern", 25, {"Drink", "Gamble", "Sing"},
         {"Order", "Toast", "Deal", "Wager", "Tune", "Bellow"},
         {"purse", "tankard", "cards", "dice", "lute", "songbook"}},
        {"Shop", "market", 15, {"Browse", "Buy", "GoHome"},
         {"Stroll", "Inspect", "Haggle", "Pay", "Pack", "Carry"},
         {"basket", "cloth", "cheese", "purse", "sack", "cart"}}};
// clang-format on

static const char *const incidents[] = {"Greet", "Gossip", "Quarrel", "Lend", "Steal", "Brawl"};
static const double incident_importance[] = {0.1, 0.2, 0.5, 0.4, 0.8, 0.7};

struct villager {
    int64_t next_t;
    int slot, step; // within the day's plan, and within that routine
    int pastime;
};

struct stage {
    const struct life *life;
    struct dice dice;
    void (*take)(const struct event *, void *);
    void *context;
};

static void name_neighbour(struct stage *stage, int npc, char name[LIFE_NAME_SIZE])
{
    int other = npc - npc % NEIGHBOURHOOD + roll(&stage->dice, NEIGHBOURHOOD);
    snprintf(name, LIFE_NAME_SIZE, "npc:%d", other % stage->life->npcs);
}

static void add_object(struct stage *stage, struct event *event, const char *object, int npc)
{
    char *name = event->objects[event->object_count++];
    if (stage->life->own_objects)
        snprintf(name, LIFE_NAME_SIZE, "%s:%d", object, npc);
    else
        snprintf(name, LIFE_NAME_SIZE, "%s", object);
}

static void play_incident(struct stage *stage, int npc, struct event event)
{
    int kind = roll(&stage->dice, 4) > 0 ? roll(&stage->dice, 2) : 2 + roll(&stage->dice, 4);
    event.begins = false;
    event.task[2] = incidents[kind];
    event.importance = incident_importance[kind];
    event.object_count = 0;
    name_neighbour(stage, npc, event.target);
    event.witness_count = 1 + (size_t)roll(&stage->dice, LIFE_MAX_WITNESSES);
    for (size_t i = 0; i < event.witness_count; i++)
        name_neighbour(stage, npc, event.witnesses[i]);
    stage->take(&event, stage->context);
}

static void play_step(struct stage *stage, int npc, struct villager *villager, int64_t t)
{
    const struct routine *trade = &trades[npc % 4];
    const struct routine *plan[] = {&meal, trade, &meal, trade, &meal, &pastimes[villager->pastime],
                                    NULL};
    const struct routine *routine = plan[villager->slot];
    struct event event = {.begins = true, .t = t};
    snprintf(event.actor, sizeof event.actor, "npc:%d", npc);
    if (routine && routine->place)
        snprintf(event.place, sizeof event.place, "%s:%d", routine->place, npc / NEIGHBOURHOOD);
    else
        snprintf(event.place, sizeof event.place, "house:%d", npc / 4);
    if (!routine) {
        event.task[0] = "Rest", event.task[1] = "Sleep", event.task[2] = "Dream";
        add_object(stage, &event, "bed", npc);
        stage->take(&event, stage->context);
        int64_t dawn = (t - 5 * (int64_t)HOUR) / DAY * DAY + DAY + 5 * (int64_t)HOUR;
        *villager = (struct villager){dawn + roll(&stage->dice, 3 * HOUR),
                                      .pastime = roll(&stage->dice, 2)};
        return;
    }
    event.task[0] = routine->goal;
    event.task[1] = routine->sub_goals[villager->step / 2];
    event.task[2] = routine->steps[villager->step];
    add_object(stage, &event, routine->objects[villager->step], npc);
    if (one_in(&stage->dice, 3))
        add_object(stage, &event, routine->objects[villager->step ^ 1], npc);
    stage->take(&event, stage->context);
    if (routine->place && one_in(&stage->dice, 6))
        play_incident(stage, npc, event);

    int seconds = routine->minutes_a_step * 60;
    villager->next_t = t + seconds / 2 + roll(&stage->dice, seconds);
    villager->step += 1 + one_in(&stage->dice, 8); // now and then a step is skipped
    if (villager->step >= STEPS) {
        villager->step = 0;
        villager->slot++;
    }
}

void life_play(const struct life *life, void (*take)(const struct event *, void *), void *context)
{
    struct stage stage = {life, {life->seed}, take, context};
    struct villager *villagers = calloc((size_t)life->npcs, sizeof *villagers);
    REQUIRE(villagers);
    for (int npc = 0; npc < life->npcs; npc++)
        villagers[npc].next_t = 5 * HOUR + roll(&stage.dice, 3 * HOUR);
    for (int64_t t = 0; t < (int64_t)life->days * DAY; t += TICK) {
        for (int npc = 0; npc < life->npcs; npc++) {
            if (villagers[npc].next_t <= t)
                play_step(&stage, npc, &villagers[npc], t);
        }
    }
    free(villagers);
}
