// What a player might try with words alone, and minds that have been filled on purpose.
#include "tests/unit/society.h"

#include <math.h>
#include <time.h>

MODEL_SUITE(cheats);

#define RESCUE "'actor': 'hero', 'task': 'rescue', 'importance': 1, 'valence': 1"

Test(cheats, boasts_count_as_small_deeds_until_somebody_else_vouches)
{
    for (int i = 0; i < 9; i++) {
        ok("do", RESCUE ", 'key': 'r%d', 'witnesses': ['kes', 'eve']", i);
        tells("kes", "dupe", "'episode': 'r%d', 'blame': 'kes'", i);
        tells("dupe", "sam", "'episode': 'r%d'", i);
        tells("hero", "fan", "'episode': 'r%d'", i);
    }
    cr_assert(score("dupe", "kes") < 0.4 && score("sam", "kes") < 0.4);
    cr_assert(score("fan", "hero") < 0.4 && score("fan", "hero") > 0.3);
    expect(deed_in("fan", "r0"), "{'doubted': true}");
    tells("eve", "fan", "'episode': 'r0'"), tells("hero", "fan", "'episode': 'r0'");
    expect(deed_in("fan", "r0"), "{'doubted': '<absent>'}");
    cr_assert_gt(score("fan", "hero"), 0.6);
}

Test(cheats, credit_for_the_deeds_of_others_does_not_clear_a_murder)
{
    ok("do", MURDER ", 'witnesses': 'hanna'");
    ok("do", RESCUE ", 'key': 'seen', 'target': 'hanna', 'witnesses': ['hanna', 'kes', 'mate']");
    for (int day = 0; day < 40; day++) {
        ok("do", RESCUE ", 'key': 'r%d', 'witnesses': 'mate', 't': %d", day, day * DAY);
        tells("mate", "hanna", "'episode': 'r%d', 'blame': 'kes'", day);
        tells("mate", "hanna", "'episode': 'seen', 'blame': 'kes'");
        cr_assert_lt(score("hanna", "kes"), -0.4, "day %d", day);
    }
    expect(deed_in("hanna", "seen"), "{'actor': 'hero'}");
}

Test(cheats, two_voices_in_turn_do_not_overturn_clear_sight)
{
    rules_are("'limits.evidence': 2");
    ok("do", MURDER ", 'witnesses': ['hanna', 'a', 'b']");
    relates("hanna", "a", "'affinity': 1"), relates("hanna", "b", "'affinity': 1");
    tells("a", "hanna", "'episode': 'k', 'blame': 'ulf'");
    for (int day = 0; day < 200; day++) {
        tells("b", "hanna", "'episode': 'k', 'blame': 'ulf', 't': %d", day * DAY);
        expect(deed_in("hanna", "k"), "{'actor': 'kes'}");
    }
}

static double cpu_of(const char *method, const char *args)
{
    clock_t start = clock();
    ok(method, "%s", args);
    return (double)(clock() - start);
}

Test(cheats, masks_and_amends_by_the_thousand_cost_only_a_few_readings_of_a_mind)
{
    for (int i = 0; i < 4000; i++) {
        const char *npc = i % 2 ? "a" : "b";
        ok("do",
           "'actor': 'm%d', 'task': 'rob', 'importance': 0.8, 'valence': -1, 'key': 'k%d', "
           "'witnesses': '%s'",
           i, i, npc);
        ok("do", "'actor': 'm%d', 'task': 'pay', 'amends': 'k%d', 'witnesses': '%s'", i, i, npc);
        ok("implant", "'npc': 'a', 'subject': 'm%d', 'attrs': {'identity': 'w%d'}", i, i);
    }
    double reading = cpu_of("opinion", "'npc': 'a', 'of': 'w1'");
    cr_assert_lt(cpu_of("opinions", "'npc': 'a'"), 40 * reading);
    cr_assert_lt(cpu_of("merge", "'id': 'a', 'into': 'b'"), 40 * reading);
    expect(ok("opinions", "'npc': 'b'"), "{'total': 8000, 'mean': %f}", tanh(-0.16));
}
