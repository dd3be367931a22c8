// Opinions that players cannot grind, and that follow an NPC's ties.
#include "tests/support/dice.h"
#include "tests/unit/society.h"

#include <math.h>

MODEL_SUITE(opinions);

static void expect_reasons_to_add_up(const char *npc, const char *of)
{
    json_t *opinion = ok("opinion", "'npc': '%s', 'of': '%s', 'limit': 10000", npc, of);
    double sum = number_at(opinion, "residue");
    for (size_t i = 0; i < json_array_size(at(opinion, "reasons")); i++)
        sum += number_at(json_array_get(at(opinion, "reasons"), i), "weight");
    expect_near(tanh(sum), number_at(opinion, "score"), 1e-6);
    expect(ok("opinions", "'of': '%s', 'npcs': '%s'", of, npc), "{'mean': %.9f}", tanh(sum));
}

Test(opinions, no_amount_of_courtesy_clears_a_murder_or_makes_a_hero)
{
    ok("do", MURDER ", 'witnesses': 'hanna'");
    for (int i = 0; i < 3000; i++)
        ok("do",
           "'actor': 'kes', 'task': 'favour%d', 'valence': 0.%d, 'importance': 0.%d, 'target': "
           "'%s', "
           "'witnesses': ['hanna', 'sam'], 't': %d",
           i % 50, 1 + i % 7, 1 + i % 8, i % 2 ? "hanna" : "sam", i * 4 * HOUR);
    cr_assert(score("hanna", "kes") < -0.4 && score("hanna", "kes") > -0.6);
    cr_assert(score("sam", "kes") < 0.4 && score("sam", "kes") > 0.35);
    cr_assert_gt(number_at(opinion_held("sam", "kes"), "residue"), 0);
    expect_reasons_to_add_up("hanna", "kes");
    ok("do", "'actor': 'kes', 'task': 'rescue', 'target': 'hanna', 'importance': 1, 'valence': 1, "
             "'witnesses': 'hanna'");
    cr_assert_gt(score("hanna", "kes"), 0.5);
}

Test(opinions, a_stabbing_outweighs_any_number_of_bumps)
{
    for (int i = 0; i < 200; i++)
        ok("do",
           "'actor': 'oaf', 'task': 'bump', 'target': 'ann', 'valence': -0.1, 'witnesses': 'ann'");
    ok("do", "'actor': 'kes', 'task': 'stab', 'target': 'tom', 'valence': -0.8, 'importance': 0.7, "
             "'witnesses': 'ann'");
    cr_assert(score("ann", "kes") < score("ann", "oaf") && score("ann", "oaf") < -0.3);
}

Test(opinions, ties_to_the_victim_weigh_on_the_score_and_the_memory)
{
    relates("mum", "tom", "'kind': 'parent'");
    relates("wife", "tom", "'kind': 'partner', 'affinity': 0.9");
    relates("pal", "tom", "'kind': 'friend', 'affinity': 0.6");
    relates("foe", "tom", "'kind': 'enemy', 'affinity': -0.9");
    ok("do", MURDER ", 'witnesses': ['hanna', 'pal', 'foe']");
    tells("hanna", "wife", "'episode': 'k'");
    tells("hanna", "a", "'episode': 'k'"), tells("a", "b", "'episode': 'k'");
    tells("b", "mum", "'episode': 'k'");
    const char *order[] = {"pal", "hanna", "a", "b", "foe"};
    for (size_t i = 1; i < COUNT_OF(order); i++)
        cr_assert_lt(score(order[i - 1], "kes"), score(order[i], "kes"), "%s", order[i]);
    cr_assert_lt(score("foe", "kes"), 0);
    tells("mum", "c", "'episode': 'k'");
    expect(deed_in("c", "k"), "{'importance': 0.8}");
    advance_to_day(3650);
    cr_assert(deed_in("mum", "k") && deed_in("wife", "k") && !deed_in("a", "k"));
    cr_assert(fmax(score("mum", "kes"), score("wife", "kes")) < score("hanna", "kes"));
    relates("mum", "tom", "'kind': 'stranger'");
    cr_assert_gt(score("mum", "kes"), score("hanna", "kes"));
}

Test(opinions, one_voice_never_overturns_clear_sight_of_a_grave_deed)
{
    ok("do", "'actor': 'kes', 'task': 'rob', 'importance': 0.8, 'valence': -0.7, 'key': 'k', "
             "'witnesses': ['hanna', 'pal']");
    relates("hanna", "kes", "'affinity': 1"), relates("hanna", "pal", "'affinity': 1");
    for (int i = 0; i < 5; i++)
        tells("kes", path_of("dupe%d", i).text, "'episode': 'k', 'blame': 'ulf'");
    for (int day = 0; day < 60; day++) {
        tells("kes", "hanna", "'episode': 'k', 'blame': 'ulf', 't': %d", day * DAY);
        tells("pal", "hanna", "'episode': 'k', 'blame': 'ulf'");
        tells(path_of("dupe%d", day % 5).text, "hanna", "'episode': 'k'");
        expect(deed_in("hanna", "k"), "{'actor': 'kes'}");
    }
}

Test(opinions, many_voices_can)
{
    ok("do", MURDER ", 'witnesses': ['hanna', 'a', 'b', 'c', 'd', 'e', 'f']");
    for (char name[] = "a"; *name <= 'f'; name[0]++)
        tells(name, "hanna", "'episode': 'k', 'blame': 'ulf'");
    expect(deed_in("hanna", "k"), "{'actor': 'ulf'}");
}

Test(opinions, accomplices_keep_quiet_and_share_the_blame_and_friends_are_slow_to_report)
{
    int informed[3] = {0};
    const char *tellers[] = {"mate", "wife", "bystander"};
    for (int seed = 0; seed < 500; seed++) {
        enter_world(seed);
        relates("wife", "kes", "'kind': 'partner'");
        ok("do", "'actor': 'kes', 'task': 'rob', 'with': 'mate', 'importance': 0.9, 'valence': -1, "
                 "'key': 'k', 'witnesses': ['mate', 'wife', 'bystander']");
        for (size_t i = 0; i < COUNT_OF(tellers); i++)
            informed[i] +=
                said_in(talks(tellers[i], path_of("guard%zu", i).text), "{'key': 'k'}") != 0;
    }
    cr_assert_eq(informed[0], 0);
    expect_rate(informed[1], 500, 0.09), expect_rate(informed[2], 500, 0.9);
    expect_near(score("bystander", "mate"), tanh(-0.9 * 0.75), 1e-6);
    cr_assert_eq(score("mate", "kes"), 0);
    expect_reasons_to_add_up("bystander", "mate");
    cr_assert(!strstr(spell(ok("story", "'npc': 'mate'")), "rob"));
    expect_within(spell(ok("story", "'npc': 'mate', 'listener': 'kes'")), "rob");
}

Test(opinions, an_opinion_feeds_trust_and_confidence)
{
    ok("do", MURDER ", 'witnesses': 'hanna'");
    ok("do", "'actor': 'hero', 'task': 'rescue', 'target': 'hanna', 'importance': 1, 'valence': 1, "
             "'witnesses': 'hanna'");
    relates("hanna", "kes", "'affinity': 0.75");
    const char *speakers[] = {"kes", "sam", "hero"};
    const double regards[] = {0.75 + tanh(-1), 0, tanh(2)};
    ok("implant", "'npc': 'hanna', 'subject': 'gold', 'attrs': {'place': 'well'}, 'secret': true");
    for (size_t i = 0; i < COUNT_OF(speakers); i++) {
        tells(speakers[i], "hanna", "'subject': 's%zu', 'attr': 'hair', 'value': 'red'", i);
        expect_near(number_at(facet_of("hanna", path_of("s%zu", i).text, "hair"), "strength"),
                    5 * pow(3, regards[i]), 1e-4);
        expect(opinion_held("hanna", speakers[i]), "{'trust': %.8f}", pow(3, regards[i]));
        json_t *brief =
            ok("brief", "'npc': 'hanna', 'listener': '%s', 'max_bytes': 999, 'about': 'gold'",
               speakers[i]);
        cr_assert_eq(strstr(spell(brief), "well") != NULL, i == 2);
    }
}

Test(opinions, somebody_who_is_hated_is_lied_to)
{
    ok("entity", "'id': 'hanna', 'attrs': {'hair': 'red'}");
    ok("entity", "'id': 'sam', 'attrs': {'hair': 'grey'}");
    int lies = 0;
    for (int i = 0; i < 300; i++) {
        struct path villain = path_of("v%d", i);
        ok("do",
           "'actor': '%s', 'task': 'stab', 'target': 'hanna', 'importance': 1, 'valence': -1, "
           "'secret': true, 'witnesses': 'hanna'",
           villain.text);
        lies += said_in(talks("hanna", villain.text), "{'motive': 'spite'}") != NULL;
    }
    expect_rate(lies, 300, 0.18 * tanh(2));
}

Test(opinions, own_word_on_a_change_counts_at_once_unless_it_cannot_be_or_is_distrusted)
{
    ok("entity", "'id': 'kit', 'attrs': {'home': 'mill', 'eyes': 'blue'}");
    relates("foe", "kit", "'affinity': -0.5");
    for (int day = 0; day < 30; day++)
        sees("ann", "kit", "'t': %d", day * DAY), looks("foe", "kit");
    ok("entity", "'id': 'kit', 'attrs': {'home': 'barn'}, 't': %d", 30 * DAY);
    tells("kit", "ann", "'subject': 'kit', 'attr': 'home', 'overheard_by': 'foe'");
    tells("kit", "ann", "'subject': 'kit', 'attr': 'eyes', 'value': 'green'");
    tells("sam", "ann", "'subject': 'kit', 'attr': 'home', 'value': 'mill'");
    expect(facet_of("ann", "kit", "home"), "{'value': 'barn', 'predecessor': 'mill'}");
    expect(facet_of("foe", "kit", "home"), "{'value': 'mill'}");
    expect(facet_of("ann", "kit", "eyes"), "{'value': 'blue'}");
    cr_assert_eq(score("ann", "sam"), 0);
}

Test(opinions, a_stranger_to_the_world_has_a_score_of_0)
{
    does("'task': 'wake'");
    const char *before = digest_of(game, "default");
    expect(opinion_held("ann", "nobody"), "{'score': 0, 'residue': 0, 'reasons': [], 'total': 0}");
    expect_text(digest_of(game, "default"), before);
}

#define THEFT "'actor': 'wren', 'task': 'steal', 'importance': 0.8, 'valence': -1, 'key': 'cake'"
#define FINE "'actor': 'wren', 'task': 'pay', 'valence': 1, 'amends': 'cake'"

Test(opinions, amends_cancel_most_of_a_deed_once_and_earn_nothing)
{
    ok("do", THEFT ", 'witnesses': ['ann', 'bob']");
    for (int i = 0; i < 5; i++)
        ok("do", FINE ", 'witnesses': ['ann', 'clerk']");
    expect(opinion_held("ann", "wren"),
           "{'score': %f, 'reasons': [{'weight': -0.8, 'episode': {'amended': true}}, "
           "{'weight': 0.64, 'episode': {'amends': 'cake'}}]}",
           tanh(-0.16));
    expect_near(score("bob", "wren"), tanh(-0.8), 1e-6);
    cr_assert_eq(score("clerk", "wren"), 0);
    tells("bob", "clerk", "'episode': 'cake'");
    expect_near(score("clerk", "wren"), tanh(-0.064), 1e-6);
    expect(tells("ann", "cy", "'episode': 'cake'"),
           "{'said': [{'key': 'cake'}, {'task': ['pay']}]}");
    expect_near(score("cy", "wren"), tanh(-0.064), 1e-6);
    for (int day = 0; day < 400; day += 10) {
        advance_to_day(day);
        cr_assert(score("ann", "wren") <= 0 && score("ann", "wren") > -0.16);
    }
    expect_error(attempt("do", "'actor': 'wren', 'task': 'pay', 'amends': 'caek'"), "not_found",
                 "amends", "caek");
}

Test(opinions, forgotten_amends_leave_the_deed_whole_and_their_key_stays_taken)
{
    ok("do", THEFT ", 'witnesses': 'ann'");
    ok("do", FINE ", 'key': 'fine', 'witnesses': ['ann', 'clerk']");
    ok("forget", "'npc': 'ann', 'episode': 'fine'");
    expect_near(score("ann", "wren"), tanh(-0.8), 1e-6);
    ok("forget", "'episode': 'cake'");
    for (int is_cold = 0; is_cold < 2; is_cold++) {
        expect_error(attempt("do", THEFT), "conflict", "key", "cake");
        rig_make_all_cold(&rig);
    }
}

Test(opinions, a_mask_s_deeds_are_held_against_its_wearer_and_the_news_spreads)
{
    ok("do", THEFT ", 'seen_as': 'fox', 'witnesses': ['guard', 'ann']");
    ok("do",
       "'actor': 'hero', 'task': 'rescue', 'importance': 1, 'valence': 1, 'witnesses': 'ann'");
    for (int i = 0; i < 30; i++)
        ok("implant", "'npc': 'guard', 'subject': 'x%d', 'attrs': {'hair': 'red'}", i);
    cr_assert_eq(score("guard", "wren"), 0);
    ok("implant", "'npc': 'guard', 'subject': 'fox', 'attrs': {'identity': 'wren'}");
    expect(opinion_held("guard", "wren"),
           "{'score': %f, 'reasons': [{'episode': {'actor': 'fox'}}]}", tanh(-0.8));
    expect(ok("opinions", "'npc': 'guard'"), "{'opinions': [{'of': 'fox'}, {'of': 'wren'}]}");
    cr_assert(said_in(talks("guard", "ann"), "{'attr': 'identity', 'value': 'wren'}"));
    expect_near(score("ann", "wren"), tanh(-0.8), 1e-6);
    tells("bob", "ann", "'subject': 'hero', 'attr': 'identity', 'value': 'wren'");
    tells("wren", "ann", "'subject': 'wren', 'attr': 'identity', 'value': 'ulf'");
    expect_near(score("ann", "wren"), tanh(-0.8), 1e-6);
    cr_assert(!facet_of("ann", "wren", "identity"));
    advance_to_day(200);
    cr_assert(score("guard", "wren") < 0 && score("guard", "wren") == score("guard", "fox"));
}

// All that a player can do short of a great deed or amends, alone and through others.
static void act(struct dice *dice, int *t)
{
    const char *others[] = {"hanna", "hanna", "hanna", "dupe", "mate"};
    const char *other = others[roll(dice, COUNT_OF(others))];
    int valence = roll(dice, 11);
    int importance = roll(dice, valence > 5 ? 59 / valence + 1 : 11);
    switch (roll(dice, 9)) {
    case 0:
        for (int left = roll(dice, 60); left > 0; left--)
            ok("do",
               "'actor': 'kes', 'task': 'gift%d', 'target': '%s', 'valence': %f, 'importance': %f, "
               "'witnesses': ['hanna', 'dupe']",
               left, other, valence / 10.0, importance / 10.0);
        break;
    case 1:
        attempt("tell", "'npc': 'kes', 'to': '%s', 'episode': 'k', 'blame': 'ulf'", other);
        break;
    case 2:
        attempt("tell", "'npc': '%s', 'to': 'hanna', 'episode': 'k', 'blame': 'ulf'", other);
        break;
    case 3:
        tells("kes", other, "'subject': '%s', 'attr': 'identity', 'value': '%s'",
              valence % 2 ? "hero" : "kes", valence % 2 ? "kes" : "ulf");
        break;
    case 4:
        attempt("converse", "'npc': '%s', 'other': '%s'", valence % 2 ? "kes" : "hanna", other);
        break;
    case 5:
        ok("do",
           "'actor': 'mate', 'with': 'kes', 'task': 'feast', 'valence': 0.5, 'importance': 1, "
           "'seen_as': 'hero', 'witnesses': 'hanna'");
        break;
    case 6:
        attempt("announce", "'npc': 'kes', 'group': 'town', 'episode': 'k', 'blame': 'ulf'");
        break;
    case 7:
        ok("observe", "'npc': 'hanna', 'subject': 'kes', 'attrs': {'hair': 'hue%d'}", valence);
        break;
    default:
        *t += roll(dice, 3) * DAY * (valence == 0 ? 100 : 1);
        advance_to(*t);
    }
}

Test(opinions, no_short_run_of_a_players_actions_clears_a_witnessed_murder)
{
    for (int seed = 0; seed < 300; seed++) {
        enter_world(seed);
        struct dice dice = {(uint64_t)seed + 1};
        ok("entity", "'id': 'hanna', 'groups': 'town'"),
            ok("entity", "'id': 'dupe', 'groups': 'town'");
        relates("hanna", "dupe", "'affinity': 1");
        ok("do", "'actor': 'hero', 'task': 'rescue', 'importance': 1, 'valence': 1, 'witnesses': "
                 "'hanna'");
        ok("do", MURDER ", 'witnesses': 'hanna'");
        for (int step = 0, t = 0; step < 25; step++) {
            act(&dice, &t);
            cr_assert_lt(score("hanna", "kes"), -0.4, "seed %d, step %d", seed, step);
        }
    }
}

Test(opinions, a_victim_who_only_hears_of_it_minds_more_than_a_stranger_who_saw_it)
{
    ok("do", THEFT ", 'target': 'ann', 'witnesses': 'sam'");
    tells("sam", "bob", "'episode': 'cake'"), tells("bob", "ann", "'episode': 'cake'");
    cr_assert_lt(score("ann", "wren"), score("sam", "wren"));
    expect(deed_in("ann", "cake"), "{'importance': 0.8}");
}
