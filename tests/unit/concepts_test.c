// Learnt times of day.
#include "store/mind/timing/network.h"
#include "tests/support/dice.h"
#include "tests/unit/fixture.h"

static void open_learning(void)
{
    fixture_open();
    rules_are("'timing.learn': true");
}

TestSuite(concepts, .init = open_learning, .fini = fixture_close);

// Equations 2 to 5 for one concept, one weight at a time.
static double take_plain_step(double weights[NETWORK_INPUTS], const double initial[NETWORK_INPUTS],
                              const double inputs[NETWORK_INPUTS])
{
    double activity = 0;
    for (int j = 0; j < NETWORK_INPUTS; j++)
        activity += weights[j] * inputs[j];
    double excess[2] = {-2, -1.7};
    for (int j = 0; j < NETWORK_INPUTS; j++) {
        weights[j] = fmin(weights[j] + 0.3 * activity * inputs[j], 1);
        excess[j >= 24] += weights[j] - initial[j];
    }
    for (int j = 0; j < NETWORK_INPUTS; j++)
        weights[j] = fmax(weights[j] - fmax(excess[j >= 24], 0) / (j >= 24 ? 19 : 24), initial[j]);
    return activity;
}

Test(concepts, the_network_agrees_with_a_plain_reading_of_the_equations)
{
    struct rules *rules = rules_default();
    static struct network network;
    static double weights[NETWORK_CONCEPTS][NETWORK_INPUTS];
    static double initial[NETWORK_CONCEPTS][NETWORK_INPUTS];
    network_init(&network, 7);
    for (int i = 0; i < NETWORK_CONCEPTS * NETWORK_INPUTS; i++) {
        int j = i / NETWORK_CONCEPTS;
        weights[i % NETWORK_CONCEPTS][j] = initial[i % NETWORK_CONCEPTS][j] =
            network.initial[j][i % NETWORK_CONCEPTS];
        cr_assert(initial[i % NETWORK_CONCEPTS][j] >= 0 && initial[i % NETWORK_CONCEPTS][j] <= 0.2);
    }
    struct dice dice = {3};
    for (int step = 0; step < NETWORK_RECORDED_STEPS; step++) {
        if (one_in(&dice, 3))
            network.contexts[roll(&dice, 19)].level =
                one_in(&dice, 8) ? (float)roll(&dice, 11) / 10 : 0;
        double inputs[NETWORK_INPUTS];
        for (int j = 0; j < NETWORK_INPUTS; j++) {
            double distance = remainder(step / 4.0 - j, 24);
            inputs[j] = j < 24 ? exp(-distance * distance / (2 * 0.5 * 0.5))
                               : network.contexts[j - 24].level;
        }
        network_learn(&network, rules, (int64_t)step * 900 + 1);
        double activities[NETWORK_CONCEPTS];
        double greatest = 0;
        for (int i = 0; i < NETWORK_CONCEPTS; i++) {
            activities[i] = take_plain_step(weights[i], initial[i], inputs);
            greatest = fmax(greatest, activities[i]);
            for (int j = 0; j < NETWORK_INPUTS; j++) {
                if (fabs(network.weights[j][i] - weights[i][j]) > 0.002)
                    cr_assert_fail("step %d, concept %d, input %d", step, i, j);
            }
        }
        expect_near(activities[network.winners[step]], greatest, 0.002);
    }
    rules_release(rules);
}

static void live_day(const char *npc, int day, int shift_hours)
{
    static const struct {
        const char *task;
        int half_hour;
    } routine[] = {{"Wash", 12}, {"Work", 14}, {"Lunch", 24}, {"Nap", 26},
                   {"Work", 30}, {"Play", 38}, {"Sleep", 44}};
    for (size_t i = 0; i < COUNT_OF(routine); i++) {
        int t = day * DAY + shift_hours * HOUR + routine[i].half_hour * HOUR / 2;
        ok("begin", "'actor': '%s', 'task': '%s', 't': %d", npc, routine[i].task, t);
        ok("context", "'npc': '%s', 'states': {'weary': %d}, 't': %d", npc, i == 5, t);
    }
}

// The name of the one concept that holds the hour.
static const char *concept_at(const char *npc, double hour)
{
    json_t *concepts = at(ok("concepts", "'npc': '%s'", npc), "concepts");
    const char *name = NULL;
    for (size_t i = 0; i < json_array_size(concepts); i++) {
        const json_t *concept = json_array_get(concepts, i);
        struct day_part hours = {"", number_at(concept, "hours.0"), number_at(concept, "hours.1")};
        if (!day_part_holds(&hours, hour))
            continue;
        cr_assert(!name);
        name = string_at(concept, "name");
        for (size_t j = 0; j < json_array_size(at(concept, "contexts")); j++)
            expect_within(name, json_string_value(json_array_get(at(concept, "contexts"), j)));
    }
    cr_assert(name != NULL);
    return name;
}

Test(concepts, lifestyles_learn_their_own_and_follow_a_shift)
{
    for (int day = 0; day < 10; day++)
        live_day("lark", day, -1), live_day("owl", day, 3);
    expect_within(concept_at("lark", 5.5), "early morning, during Wash");
    expect_within(concept_at("owl", 5.5), "during Sleep");
    expect_within(concept_at("owl", 9.5), "during Wash");
    expect_within(concept_at("lark", 12.5), "after Lunch");
    expect_within(concept_at("lark", 19.5), "weary");
    for (int day = 10; day < 17; day++)
        live_day("lark", day, 5);
    expect_within(concept_at("lark", 5.5), "during Sleep");
    expect_within(concept_at("lark", 11.5), "during Wash");
    expect_within(concept_at("lark", 18.5), "after Lunch");
}

static double usual_activation(const char *world, const char *part, const char *task)
{
    json_t *nodes = at(
        ok("associate", "'world': '%s', 'npc': 'ann', 'bag': 'usual', 'part': '%s'", world, part),
        "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        if (strcmp(string_at(json_array_get(nodes, i), "name"), task) == 0)
            return number_at(json_array_get(nodes, i), "activation");
    }
    return 0;
}

Test(concepts, only_an_npc_that_learns_knows_what_it_does_after_lunch)
{
    for (const char *const *world = (const char *[]){"default", "plain", NULL}; *world; world++) {
        ok("hello", "'world': '%s'", *world);
        for (int day = 0; day < 14; day++)
            live_day("ann", day, 0);
    }
    cr_assert(usual_activation("default", "after lunch", "Nap") >
              2 * usual_activation("default", "after lunch", "Work"));
    cr_assert(usual_activation("plain", "after lunch", "Nap") <=
              usual_activation("plain", "after lunch", "Work"));
    cr_assert(integer_at(ok("stats", "'npc': 'ann'"), "bytes") <
              (int64_t)sizeof(struct network) / 2);
}

Test(concepts, a_designer_can_choose_the_contexts)
{
    rules_are("'timing': {'after': 'Lunch', 'after_hours': 2}");
    for (int day = 0; day < 7; day++)
        live_day("ann", day, 0);
    expect_text(concept_at("ann", 14), "afternoon, after Lunch");
    expect_text(concept_at("ann", 2), "night");
}

Test(concepts, the_longest_skip_ends)
{
    rules_are("'max_jump_days': 1000000000");
    live_day("ann", 0, 0);
    does("'task': 'wait', 'end': 1e13");
    advance_to(TICKS_MAX);
    expect(ok("associate", "'npc': 'ann', 'bag': 'usual', 'part': 'night'"), "{'nodes': []}");
}
