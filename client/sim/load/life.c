#include "client/sim/load/life.h"

#include <stdlib.h>

#define TICK 60
#define STEPS 6
#define MAX_WITNESSES 3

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

const char *const life_stream_names[] = {"episodes-shared", "episodes-own", "mixed-shared",
                                         "mixed-own"};

int life_find_stream(const char *name)
{
    int stream = LIFE_STREAM_COUNT - 1;
    while (stream >= 0 && strcmp(name, life_stream_names[stream]) != 0)
        stream--;
    return stream;
}

void life_choose_stream(struct life_plan *plan, int stream)
{
    plan->own_objects = stream & LIFE_OWN_OBJECTS;
    plan->social = stream & LIFE_SOCIAL;
}

// Adds the name of somebody else in the NPC's neighbourhood.
static void add_neighbour(const struct life *life, struct dice *dice, struct event *event, int npc)
{
    // Those left over join the last whole neighbourhood.
    int npcs = life->plan.npcs;
    int first = npc - npc % LIFE_NEIGHBOURHOOD;
    if (first > 0 && npcs - first < LIFE_NEIGHBOURHOOD)
        first -= LIFE_NEIGHBOURHOOD;
    int size = npcs - first < 2 * LIFE_NEIGHBOURHOOD ? npcs - first : LIFE_NEIGHBOURHOOD;
    event_add_name(event, "npc", first + (npc - first + 1 + dice_below(dice, size - 1)) % size);
}

// ---- The social part of a life, which makes beliefs ----

#define TRAIT_VALUES 4

static const struct {
    const char *name, *values[TRAIT_VALUES];
} traits[] = {
    {"hair", {"black", "brown", "fair", "red"}},
    {"eyes", {"brown", "blue", "green", "grey"}},
    {"build", {"slight", "wiry", "stocky", "stout"}},
    {"age", {"young", "grown", "middling", "old"}},
    {"cloak", {"russet", "blue", "undyed", "black"}},
    {"mark", {"none", "scar", "freckles", "tattoo"}},
};

static void start_event(struct life *life, struct event *event, const char *method, const char *key,
                        int npc)
{
    event_start(event, method, life->t);
    event_add_name(event_field(event, key, FIELD_WORD), "npc", npc);
}

static void describe(struct life *life, int npc)
{
    struct event event;
    start_event(life, &event, "entity", "id", npc);
    event_add_name(event_field(&event, "name", FIELD_WORD), "Villager", npc);
    event_add_word(event_field(&event, "kind", FIELD_WORD), "person");
    event_field(&event, "attrs", FIELD_MAP);
    for (int i = 0; i < LENGTH_OF(traits); i++) {
        event_add_word(&event, traits[i].name);
        event_add_word(&event, traits[i].values[dice_below(&life->social_dice, TRAIT_VALUES)]);
    }
    event_add_word(&event, "home");
    event_add_name(&event, "house", npc / LIFE_HOUSEHOLD);
    event_add_word(&event, "surname");
    event_add_name(&event, "Family", npc / LIFE_HOUSEHOLD);
    life->take(&event, life->context);
}

static void finish_relation(struct life *life, struct event *event, const char *kind)
{
    event_add_word(event_field(event, "kind", FIELD_WORD), kind);
    event_add_number(event, "affinity", (dice_below(&life->social_dice, 12) - 2) / 10.0);
    life->take(event, life->context);
}

static void relate(struct life *life, int npc)
{
    struct event event;
    int first = npc - npc % LIFE_HOUSEHOLD;
    for (int other = first; other < first + LIFE_HOUSEHOLD && other < life->plan.npcs; other++) {
        if (other == npc)
            continue;
        start_event(life, &event, "relate", "npc", npc);
        event_add_name(event_field(&event, "other", FIELD_WORD), "npc", other);
        finish_relation(life, &event, "family");
    }
    start_event(life, &event, "relate", "npc", npc);
    add_neighbour(life, &life->social_dice, event_field(&event, "other", FIELD_WORD), npc);
    finish_relation(life, &event, "friend");
}

// Everybody's name, looks, family and friend.
static void introduce_everybody(struct life *life)
{
    for (int npc = 0; npc < life->plan.npcs; npc++)
        describe(life, npc);
    for (int npc = 0; npc < life->plan.npcs; npc++)
        relate(life, npc);
}

// What an NPC may see and say during one activity away from home. The rates are near those of Talk
// of the Town: each day an NPC observes eight others, and starts four conversations.
static void mingle(struct life *life, int npc, const char *place)
{
    struct dice *dice = &life->social_dice;
    struct event event;
    if (dice_chance(dice, 0.5)) {
        start_event(life, &event, "observe", "npc", npc);
        add_neighbour(life, dice, event_field(&event, "subject", FIELD_WORD), npc);
        event_add_word(event_field(&event, "place", FIELD_WORD), place);
        life->take(&event, life->context);
    }
    if (dice_chance(dice, 0.25)) {
        start_event(life, &event, "converse", "npc", npc);
        add_neighbour(life, dice, event_field(&event, "other", FIELD_WORD), npc);
        event_add_word(event_field(&event, "place", FIELD_WORD), place);
        add_neighbour(life, dice, event_field(&event, "nearby", FIELD_LIST), npc);
        life->take(&event, life->context);
    }
}

// ---- The daily routine ----

static void add_object(const struct life *life, struct event *event, const char *object, int npc)
{
    if (life->plan.own_objects)
        event_add_name(event, object, npc);
    else
        event_add_word(event, object);
}

// Returns the place's name.
static const char *start_deed(const struct life *life, struct event *event, const char *method,
                              int npc, const char *const task[3], const char *place)
{
    event_start(event, method, life->t);
    event_add_name(event_field(event, "actor", FIELD_WORD), "npc", npc);
    event_field(event, "task", FIELD_LIST);
    for (int i = 0; i < 3; i++)
        event_add_word(event, task[i]);
    event_add_name(event_field(event, "place", FIELD_WORD), place ? place : "house",
                   npc / (place ? LIFE_NEIGHBOURHOOD : LIFE_HOUSEHOLD));
    return event->words[event->word_count - 1];
}

static void play_incident(struct life *life, int npc, const struct routine *routine, int step)
{
    struct dice *dice = &life->dice;
    int kind = dice_chance(dice, 0.75) ? dice_below(dice, 2) : 2 + dice_below(dice, 4);
    const char *task[] = {routine->goal, routine->sub_goals[step / 2], incidents[kind]};
    struct event event;
    start_deed(life, &event, "do", npc, task, routine->place);
    add_neighbour(life, dice, event_field(&event, "target", FIELD_WORD), npc);
    event_add_number(&event, "importance", incident_importance[kind]);
    event_field(&event, "witnesses", FIELD_LIST);
    for (int left = dice_below(dice, MAX_WITNESSES); left >= 0; left--)
        add_neighbour(life, dice, &event, npc);
    life->take(&event, life->context);
}

static void plan_morning(struct life *life, struct villager *villager, int64_t midnight)
{
    *villager = (struct villager){.pastime = dice_below(&life->dice, LENGTH_OF(pastimes))};
    villager->next_t = midnight + 5 * SIM_HOUR + dice_below(&life->dice, 3 * SIM_HOUR);
}

static void go_to_bed(struct life *life, int npc)
{
    struct event event;
    start_deed(life, &event, "begin", npc, (const char *[]){"Rest", "Sleep", "Dream"}, NULL);
    add_object(life, event_field(&event, "objects", FIELD_LIST), "bed", npc);
    life->take(&event, life->context);
    plan_morning(life, &life->villagers[npc], ((life->t - 5 * SIM_HOUR) / SIM_DAY + 1) * SIM_DAY);
}

static void play_step(struct life *life, int npc)
{
    struct villager *villager = &life->villagers[npc];
    const struct routine *trade = &trades[npc % LENGTH_OF(trades)];
    const struct routine *day[] = {&meal, trade, &meal, trade, &meal, &pastimes[villager->pastime],
                                   NULL};
    const struct routine *routine = day[villager->slot];
    if (!routine) {
        go_to_bed(life, npc);
        return;
    }
    int step = villager->step;
    const char *task[] = {routine->goal, routine->sub_goals[step / 2], routine->steps[step]};
    struct event event;
    const char *place = start_deed(life, &event, "begin", npc, task, routine->place);
    add_object(life, event_field(&event, "objects", FIELD_LIST), routine->objects[step], npc);
    if (dice_chance(&life->dice, 1.0 / 3))
        add_object(life, &event, routine->objects[step ^ 1], npc);
    life->take(&event, life->context);
    if (routine->place && dice_chance(&life->dice, 1.0 / 6))
        play_incident(life, npc, routine, step);
    if (routine->place && life->plan.social)
        mingle(life, npc, place);

    int seconds = routine->minutes_a_step * (life->plan.leisurely ? 80 : 60);
    villager->next_t = life->t + seconds / 2 + dice_below(&life->dice, seconds);
    bool skips_one = dice_chance(&life->dice, life->plan.leisurely ? 0.58 : 0.125);
    villager->step += 1 + skips_one;
    if (villager->step >= STEPS) {
        villager->step = 0;
        villager->slot++;
    }
}

bool life_open(struct life *life, const struct life_plan *plan,
               void (*take)(const struct event *event, void *context), void *context)
{
    *life = (struct life){*plan, take, context, .dice = dice_seeded(plan->seed, 0),
                          .social_dice = dice_seeded(plan->seed, 1)};
    life->villagers = calloc((size_t)plan->npcs, sizeof *life->villagers);
    for (int npc = 0; life->villagers && npc < plan->npcs; npc++)
        plan_morning(life, &life->villagers[npc], 0);
    return life->villagers != NULL;
}

void life_close(struct life *life)
{
    free(life->villagers);
}

void life_play_until(struct life *life, int64_t t)
{
    for (; life->t < t; life->t += TICK) {
        if (life->t == 0 && life->plan.social)
            introduce_everybody(life);
        for (int npc = 0; npc < life->plan.npcs; npc++) {
            if (life->villagers[npc].next_t <= life->t)
                play_step(life, npc);
        }
    }
}
