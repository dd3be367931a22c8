// Why NPCs lie, how they catch one another, and what they think that others know.
#include "tests/unit/society.h"

MODEL_SUITE(liars);

#define DENIAL "{'key': 'k', 'lie': true, 'motive': 'denial', 'actor': 'ulf'}"

static void set_scene(int seed)
{
    enter_world(seed);
    ok("do", MURDER ", 'witnesses': ['hanna', 'pal', 'spite']");
    tells("hanna", "guard", "'episode': 'k'");
}

Test(liars, a_doer_denies_it_to_one_who_has_heard_and_keeps_to_that)
{
    int denials = 0;
    for (int seed = 0; seed < 100; seed++) {
        set_scene(seed);
        ok("implant", "'npc': 'kes', 'subject': 'ulf', 'attrs': {'hair': 'red'}");
        cr_assert(!said_in(talks("kes", "stranger"), "{'key': 'k'}"));
        cr_assert(!said_in(talks("kes", "hanna"), "{'key': 'k'}"));
        if (!said_in(talks("kes", "guard"), DENIAL))
            continue;
        denials++;
        json_t *answer =
            ok("ask", "'npc': 'kes', 'listener': 'guard', 'question': 'who killed tom?'");
        expect_within(string_at(answer, "text"), "Ulf");
    }
    expect_rate(denials, 100, 0.5);
}

Test(liars, a_friend_is_shielded_and_an_enemy_is_slandered)
{
    int shields = 0;
    int slanders = 0;
    for (int seed = 0; seed < 500; seed++) {
        set_scene(seed);
        relates("pal", "kes", "'kind': 'partner'"), relates("pal", "ulf", "'kind': 'acquaintance'");
        relates("spite", "ulf", "'affinity': -1");
        rules_are("'rumours.loyalty': 1");
        shields += !!said_in(talks("pal", "guard"), "{'motive': 'shielding', 'actor': 'ulf'}");
        slanders += !!said_in(talks("spite", "cook"), "{'motive': 'slander', 'actor': 'ulf'}");
        rules_are("'beliefs.lying': 0");
        tells("hanna", "nan", "'episode': 'k'");
        cr_assert(!said_in(talks("pal", "nan"), "{'lie': true}"));
        cr_assert(!said_in(talks("spite", "smith"), "{'lie': true}"));
    }
    expect_rate(shields, 500, 0.3), expect_rate(slanders, 500, 0.1);
}

Test(liars, people_boast_of_their_job_and_not_of_their_hair)
{
    ok("entity", "'id': 'kit', 'attrs': {'job': 'sweep', 'hair': 'red'}");
    ok("entity", "'id': 'lord', 'attrs': {'job': 'mayor', 'hair': 'grey'}");
    int boasts = 0;
    for (int i = 0; i < 3000; i++) {
        json_t *boast = said_in(talks("kit", path_of("n%d", i).text), "{'motive': 'vanity'}");
        if (boast)
            expect(boast, "{'subject': 'kit', 'attr': 'job', 'value': 'mayor'}");
        boasts += boast != NULL;
    }
    expect_rate(boasts, 3000, 0.03);
}

Test(liars, a_lie_to_a_witness_is_held_against_the_liar_once)
{
    int64_t murder = integer_at(ok("do", MURDER ", 'witnesses': ['hanna', 'pal']"), "id");
    for (int day = 0; day < 3; day++)
        tells("pal", "hanna", "'episode': 'k', 'blame': 'ulf', 't': %d", day * DAY);
    expect(opinion_held("hanna", "pal"),
           "{'reasons': [{'weight': -0.6, 'episode': {'task': ['lie'], 'target': 'hanna', "
           "'objects': ['ulf'], 'data': {'task': 'kill'}}}]}");
    cr_assert_lt(number_at(opinion_held("hanna", "pal"), "trust"), 0.6);
    tells("pal", "dupe", "'episode': 'k', 'blame': 'ulf'"),
        tells("dupe", "hanna", "'episode': 'k'");
    expect(opinion_held("hanna", "dupe"), "{'reasons': [{'episode': {'task': ['mislead']}}]}");
    cr_assert_gt(score("hanna", "dupe"), -0.1);
    cr_assert_eq(does("'task': 'wake'"), murder + 1);
}

static double cost_of(const char *teller, const char *attr, int hours_between, bool sees_first)
{
    enter_world(0);
    ok("entity", "'id': 'kit', 'attrs': {'%s': 'true'}", attr);
    ok("implant", "'npc': 'honest', 'subject': 'kit', 'attrs': {'%s': 'false'}", attr);
    if (sees_first)
        looks("ann", "kit"), advance_to((int64_t)hours_between * HOUR);
    tells(teller, "ann", "'subject': 'kit', 'attr': '%s', 'value': 'false'", attr);
    if (!sees_first)
        sees("ann", "kit", "'t': %d", hours_between * HOUR);
    return -score("ann", teller);
}

Test(liars, an_npc_judges_only_by_what_it_knows)
{
    for (int sees_first = 0; sees_first < 2; sees_first++) {
        double slip = cost_of("honest", "job", 0, sees_first);
        cr_assert(slip > 0.03 && slip < 0.08 && slip == cost_of("liar", "job", 0, sees_first));
        cr_assert_gt(cost_of("kit", "job", 0, sees_first), 0.3);
        cr_assert_lt(cost_of("kit", "job", 48, sees_first), 0.06);
        cr_assert_eq(cost_of("liar", "job", 100, sees_first), 0);
        cr_assert_gt(cost_of("kit", "eyes", 100, sees_first), 0.3);
    }
}

static double cost_of_slip(const char *attr, int strength)
{
    enter_world(0);
    ok("entity", "'id': 'kit', 'attrs': {'%s': 'true'}", attr);
    ok("implant", "'npc': 'bob', 'subject': 'kit', 'attrs': {'%s': 'false'}, 'strength': %d", attr,
       strength);
    tells("bob", "ann", "'subject': 'kit', 'attr': '%s'", attr);
    looks("ann", "kit");
    return -score("ann", "bob");
}

Test(liars, firm_words_about_what_cannot_change_cost_more_than_hesitant_ones)
{
    double firm = cost_of_slip("eyes", 20);
    expect(opinion_held("ann", "bob"), "{'reasons': [{'episode': {'task': ['lie']}}]}");
    cr_assert(firm > 0.1 && firm < 0.2 && firm == cost_of("liar", "eyes", 100, false));
    for (int lasts = 0; lasts < 2; lasts++) {
        double hesitant = cost_of_slip(lasts ? "eyes" : "job", 3);
        cr_assert(hesitant > 0 && hesitant < 0.03);
    }
}

// Ann hears a false value of each of some people, and sees them at once.
static void mislead_ann(const char *teller, const char *attr, int first, int count)
{
    for (int i = first; i < first + count; i++) {
        ok("entity", "'id': 'n%d', 'attrs': {'%s': 'true'}", i, attr);
        tells(teller, "ann", "'subject': 'n%d', 'attr': '%s', 'value': 'false'", i, attr);
        looks("ann", path_of("n%d", i).text);
    }
}

Test(liars, a_pattern_of_falsehoods_counts_for_more_than_its_slips)
{
    enter_world(0);
    mislead_ann("bob", "job", 0, 1);
    double slip = score("ann", "bob");
    mislead_ann("bob", "job", 0, 1);
    cr_assert_eq(score("ann", "bob"), slip);
    mislead_ann("bob", "job", 1, 2);
    cr_assert_lt(score("ann", "bob"), 5 * slip);
    cr_assert_lt(number_at(opinion_held("ann", "bob"), "trust"), 0.75);

    ok("do", "'actor': 'cy', 'task': 'spit', 'valence': -0.1, 'witnesses': 'ann'");
    mislead_ann("cy", "job", 3, 1);
    expect(opinion_held("ann", "cy"), "{'reasons': [{'episode': {'valence': -0.125}}, {}]}");
}

static void talk_often(const char *npc, const char *other)
{
    for (int i = 0; i < 30; i++)
        talks(npc, other);
}

Test(liars, one_firm_falsehood_is_passed_on_but_costs_little_and_a_slip_is_not)
{
    enter_world(0);
    rules_are("'beliefs.lying': 0");
    mislead_ann("bob", "eyes", 0, 1), mislead_ann("eve", "job", 1, 1);
    talk_often("ann", "cy"), talk_often("cy", "dan");
    cr_assert(score("dan", "bob") < 0 && score("cy", "bob") > -0.03);
    cr_assert_eq(score("cy", "eve"), 0);
}

Test(liars, a_lie_by_somebody_who_is_said_to_lie_costs_them_the_trust_of_all_who_hear)
{
    enter_world(0);
    rules_are("'beliefs.lying': 0");
    mislead_ann("bob", "eyes", 0, 1);
    talk_often("ann", "cy");
    ok("entity", "'id': 'kit', 'attrs': {'eyes': 'true'}");
    looks("cy", "kit");
    tells("bob", "cy", "'subject': 'kit', 'attr': 'eyes', 'value': 'false'");
    expect(opinion_held("cy", "bob"), "{'reasons': [{'weight': -0.8}, {}]}");
    talk_often("cy", "dan");
    cr_assert_lt(number_at(opinion_held("dan", "bob"), "trust"), 0.85);
}

Test(liars, a_false_member_of_a_list_is_caught_too)
{
    ok("entity", "'id': 'kit', 'attrs': {'titles': ['sweep']}");
    tells("kit", "ann", "'subject': 'kit', 'attr': 'titles', 'value': ['sweep', 'duke']");
    looks("ann", "kit");
    expect(opinion_held("ann", "kit"), "{'reasons': [{'episode': {'data': {'attr': 'titles'}}}]}");
}

#define expect_knows(npc, other, topic, why)                                                       \
    expect(ok("knows", "'npc': '%s', 'other': '%s', " topic, npc, other),                          \
           *(why) ? "{'knows': true, 'why': '%s'}" : "{'knows': false, 'why': null}%s", why)

Test(liars, an_npc_knows_who_else_knows_of_a_deed)
{
    ok("do", MURDER ", 'witnesses': ['hanna', 'pal']");
    ok("entity", "'id': 'guard', 'groups': 'watch'");
    tells("hanna", "bob", "'episode': 'k'"), tells("pal", "bob", "'episode': 'k'");
    tells("bob", "cy", "'episode': 'k'");
    ok("announce", "'npc': 'bob', 'group': 'watch', 'episode': 'k'");
    const char *cases[][3] = {{"hanna", "pal", "saw_together"},
                              {"kes", "pal", "saw_together"},
                              {"hanna", "bob", "told_them"},
                              {"hanna", "cy", ""},
                              {"bob", "hanna", "heard_from_them"},
                              {"bob", "pal", "heard_from_them"},
                              {"bob", "cy", "told_them"},
                              {"bob", "guard", "told_them"},
                              {"cy", "kes", "their_own"},
                              {"cy", "pal", ""},
                              {"cy", "nobody", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_knows(cases[i][0], cases[i][1], "'episode': 'k'", cases[i][2]);
}

Test(liars, an_npc_knows_who_else_knows_a_fact)
{
#define HAIR "'subject': 'kit', 'attr': 'hair'"
    ok("entity", "'id': 'kit', 'attrs': {'hair': 'red'}");
    sees("ann", "kit", "'place': 'inn'"), sees("ann", "dan", "'place': 'inn'");
    sees("ann", "eve", "'place': 'mill'");
    tells("ann", "bob", HAIR), talks("kit", "cy");
    const char *cases[][3] = {{"ann", "bob", "told_them"},    {"bob", "ann", "heard_from_them"},
                              {"ann", "dan", "saw_together"}, {"ann", "eve", ""},
                              {"kit", "cy", "told_them"},     {"kit", "bob", ""},
                              {"ann", "kit", "their_own"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_knows(cases[i][0], cases[i][1], HAIR, cases[i][2]);
    ok("observe",
       "'npc': 'ann', 'subject': 'kit', 'attrs': {'hair': 'grey'}, 'sure': true, 't': 9");
    expect_knows("ann", "bob", HAIR, "");
}

Test(liars, a_secret_belief_is_kept_like_a_secret_deed)
{
    ok("implant", "'npc': 'nan', 'subject': 'amulet', 'attrs': {'place': 'well'}, 'secret': true");
    relates("nan", "son", "'affinity': 0.9");
    cr_assert(!said_in(talks("nan", "cook"), "{}") &&
              said_in(talks("nan", "son"), "{'value': 'well'}"));
    tells("nan", "player", "'subject': 'amulet', 'attr': 'place'");
    expect(facet_of("son", "amulet", "place"), "{'secret': true}");
    cr_assert(!said_in(talks("son", "cook"), "{}"));
    const char *listeners[] = {"cook", "son", "player", "nan"};
    for (size_t i = 0; i < COUNT_OF(listeners); i++) {
        json_t *answer = ok("ask",
                            "'npc': 'nan', 'listener': '%s', 'question': 'what do you know "
                            "about the amulet?'",
                            listeners[i]);
        cr_assert_eq(strstr(spell(answer), "well") != NULL, i > 0, "%s", spell(answer));
    }
    ok("implant", "'npc': 'nan', 'subject': 'amulet', 'attrs': {'place': 'well'}, 'secret': false");
    cr_assert(said_in(talks("nan", "smith"), "{'value': 'well'}"));
}
