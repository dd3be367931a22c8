// The paper gives the top-level goals, their depths and their durations, but no trees. These are
// written to its Table 2: 4.5 things fit a parameter, and a thing serves about 2.17 tasks.
#include "client/sim/shaman/goals.h"

#include "client/sim/shaman/land.h"

static const struct need bedding = {"bedding", MAT | HIDE};
static const struct need blade = {"a blade", KNIFE};
static const struct need broom = {"a broom", BROOM};
static const struct need charm = {"a charm", BONE | DOLL | TOOTH};
static const struct need cover = {"a cover", MAT | HIDE};
static const struct need doll = {"a doll", DOLL};
static const struct need firewood = {"firewood", WOOD};
static const struct need flint = {"a flint", FLINT};
static const struct need food = {"food", MEAT | FRUIT};
static const struct need herbs = {"herbs", HERB};
static const struct need noise = {"something to beat", DRUM | POT};
static const struct need point = {"something sharp", KNIFE | BONE};
static const struct need smoking_pipe = {"a pipe", PIPE};
static const struct need tongs = {"tongs", TONGS};
static const struct need tooth = {"a bad tooth", TOOTH};
static const struct need vessel = {"a vessel", POT | JUG};
static const struct need water = {"water", JUG};
static const struct need weapon = {"a weapon", KNIFE | SPEAR};

// The lowest tasks.
static const struct task attack = {"attack", 3, {"lunge", "parry", "strike"}, {&weapon}};
static const struct task brew = {"brew a potion", 3, {"steep", "strain"}, {&herbs, &vessel}};
static const struct task cast = {"cast lots", 3, {"throw", "study the fall"}, {&charm}};
static const struct task chant = {"chant", 1, {"hum", "sing"}};
static const struct task cook = {"cook", 3, {"boil", "stir"}, {&food, &vessel}};
static const struct task cut = {"cut herbs", 6, {"snip", "bundle"}, {&blade, &herbs}};
static const struct task dine = {"dine", 3, {"chew"}};
static const struct task drum = {"drum", 1, {"beat"}, {&noise}};
static const struct task dry_herbs = {"dry the herbs", 3, {"sort", "hang up"}};
static const struct task dry_off = {"dry off", 2, {"sit in the sun", "comb out tangles"}};
static const struct task kindle = {
    "light a fire", 1, {"strike sparks", "blow"}, {&flint, &firewood}};
static const struct task lie_down = {"lie down", 40, {"slumber"}, {&bedding}};
static const struct task pour = {"pour water", 2, {"splash"}, {&water}};
static const struct task prick = {"prick a doll", 3, {"whisper a name", "jab"}, {&point, &doll}};
static const struct task puff = {"smoke a pipe", 4, {"fill", "puff"}, {&herbs, &smoking_pipe}};
static const struct task pull = {"pull the tooth", 3, {"grip", "tug"}, {&tongs, &tooth}};
static const struct task read_sky = {"read the clouds", 3, {"gaze", "ponder"}};
static const struct task scour = {"scour a vessel", 3, {"scrape", "rinse"}, {&vessel}};
static const struct task shout = {"shout", 1, {"yell"}};
static const struct task sit = {"sit still", 6, {"breathe"}};
static const struct task slice = {"slice food", 2, {"chop"}, {&blade, &food}};
static const struct task spread = {"spread a cover", 3, {"unfold", "hold down"}, {&cover}};
static const struct task sweep = {"sweep", 4, {"brush"}, {&broom}};
static const struct task track = {"follow the tracks", 2, {"sniff", "creep"}};
static const struct task watch = {"watch the hills", 2, {"gaze"}};

// Sub-goals are named as reasons, since they are told to the daemon as `why`.
static const struct goal alarm = {"alarm", {&shout, &drum}};
static const struct goal answer = {"an answer", {&watch}};
static const struct goal calm = {"calm", {&chant, &drum}};
static const struct goal cold_food = {"cold food", {&slice}};
static const struct goal curse = {"a curse", {&prick}};
static const struct goal damp = {"damp wood", {&pour}};
static const struct goal dirt = {"dirt", {&pour}};
static const struct goal dryness = {"dryness", {&dry_off}};
static const struct goal dust = {"dust", {&sweep}};
static const struct goal empty_mind = {"an empty mind", {&sit}};
static const struct goal fire = {"a fire", {&kindle}};
static const struct goal flames = {"the flames", {&pour, &spread}};
static const struct goal fresh_herbs = {"fresh herbs", {&cut}};
static const struct goal grease = {"grease", {&scour}};
static const struct goal hot_food = {"hot food", {&cook}};
static const struct goal hunger = {"hunger", {&dine}};
static const struct goal medicine = {"medicine", {&brew}};
static const struct goal omen = {"an omen", {&cast, &read_sky}};
static const struct goal pleasure = {"pleasure", {&puff}};
static const struct goal puffs = {"puffs of smoke", {&spread}};
static const struct goal rest = {"rest", {&lie_down}};
static const struct goal shelter = {"shelter", {&spread}};
static const struct goal spirits = {"the spirits", {&drum, &chant}};
static const struct goal stores = {"winter stores", {&dry_herbs, &brew}};
static const struct goal toothache = {"toothache", {&pull}};
static const struct goal trail = {"a trail", {&track}};
static const struct goal victory = {"victory", {&attack}};

#define TASK(name, ...) (&(const struct task){name, .subgoals = {__VA_ARGS__}})

// The middle level of the two trees of depth 3+3.
static const struct goal clean_floor = {"a clean floor", {TASK("clean the floor", &dust, &dirt)}};
static const struct goal clean_pots = {"clean pots", {TASK("do the dishes", &dirt, &grease)}};
static const struct goal thick_smoke = {"thick smoke", {TASK("raise smoke", &fire, &damp)}};
static const struct goal message = {"a message", {TASK("signal", &puffs, &answer)}};

#define DAILY(activity, minutes, times) activity, HOMEOSTATIC, minutes, minutes, times
#define ON_REQUEST 0.75, TYPICAL, 30, 120
#define SUDDEN 1, UNEXPECTED, 30, 90

const struct top_goal top_goals[TOP_GOAL_COUNT] = {
    {{"sleep", {TASK("go to bed", &calm, &rest)}}, DAILY(0.8, 420, 1), {0}},
    {{"eat",
      {TASK("have a hot meal", &fire, &hot_food, &hunger),
       TASK("have a cold meal", &cold_food, &hunger)}},
     DAILY(0.6, 60, 3),
     {8.5, 13.5, 19}},
    {{"wash", {TASK("bathe", &dirt, &dryness)}}, DAILY(0.5, 60, 2), {7, 22.5}},
    {{"smoke", {TASK("have a smoke", &fire, &pleasure)}}, DAILY(0.4, 30, 1), {20.5}},
    {{"tidy up", {TASK("do the housework", &clean_floor, &clean_pots)}}, DAILY(0.35, 90, 1), {16}},
    {{"herborize", {TASK("gather herbs", &fresh_herbs, &stores)}}, DAILY(0.4, 180, 1), {10}},
    // It is there all 24 hours, and starts over after each sitting.
    {{"meditate", {TASK("meditate", &calm, &empty_mind)}}, 0.1, PARKING, 60, 60, 1},

    {{"make voodoo", {TASK("work a spell", &spirits, &curse)}}, ON_REQUEST},
    {{"predict the future", {TASK("tell a fortune", &spirits, &omen)}}, ON_REQUEST},
    {{"cure", {TASK("treat a fever", &fire, &medicine, &spirits)}}, ON_REQUEST},
    {{"heal a tooth", {TASK("treat a toothache", &medicine, &toothache, &dirt)}}, ON_REQUEST},
    {{"smoke signals", {TASK("send smoke signals", &thick_smoke, &message)}}, ON_REQUEST},

    {{"fight", {TASK("fight off brigands", &alarm, &victory)}}, SUDDEN},
    {{"resist the wind", {TASK("weather a gale", &shelter, &spirits)}}, SUDDEN},
    {{"extinguish a fire", {TASK("put out a blaze", &alarm, &flames)}}, SUDDEN},
    {{"kill a predator", {TASK("hunt a wolf", &trail, &victory)}}, SUDDEN},
};
