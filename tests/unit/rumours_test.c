// Deeds that travel, who is blamed for them, and the opinions that they leave.
#include "store/engine/write.h"
#include "tests/unit/fixture.h"

MODEL_SUITE(rumours);

#define THEFT "'actor': 'thief', 'task': ['sup', 'steal'], 'valence': -0.5, 'key': 'theft'"
#define IT "'episode': 'theft'"

static json_t *memory_of_theft(const char *npc)
{
    return at(ok("recall", "'npc': '%s', 'about': 'steal', 'truth': true", npc), "episodes.0");
}

static json_t *opinion(const char *npc, const char *of)
{
    return ok("opinion", "'npc': '%s', 'of': '%s'", npc, of);
}

static size_t deeds_told(const char *npc, const char *other)
{
    return json_array_size(at(ok("converse", "'npc': '%s', 'other': '%s'", npc, other), "said"));
}

Test(rumours, a_hearer_gets_a_flat_fainter_record_and_a_closer_source_improves_it)
{
    int64_t id =
        integer_at(ok("do", THEFT ", 'importance': 1, 'witnesses': 'ann', 'text': 'x', 'data': 1, "
                                  "'why': 'hunger', 'pinned': true, 'place': 'inn', 'objects': "
                                  "'pie', 'target': 'cook', 't': 5"),
                   "id");
    expect(
        tells("ann", "bob", IT ", 't': 9"),
        "{'said': [{'from': 'ann', 'to': 'bob', 'episode': %d, 'actor': 'thief', 'lie': false}]}",
        (int)id);
    tells("bob", "cy", IT);
    expect(memory_of("cy"),
           "{'episodes': [{'id': %d, 'actor': 'thief', 'task': ['sup', 'steal'], 'start': 5, "
           "'via': 'heard', 'source': 'bob', 'hops': 2, 'importance': 0.64, 'text': '<absent>', "
           "'data': '<absent>', 'why': '<absent>', 'pinned': false, 'parent': '<absent>', 'place': "
           "'inn', "
           "'objects': ['pie'], 'target': 'cook'}]}",
           (int)id);
    tells("ann", "cy", IT), tells("bob", "cy", IT);
    expect(memory_of("cy"), "{'episodes': [{'source': 'ann', 'hops': 1, 'importance': 0.8}]}");
    expect(ok("trace", IT), "{'holders': [{'npc': 'ann', 'type': 'observation', 'hops': 0}, "
                            "{'npc': 'thief', 'type': 'reflection'}, "
                            "{'npc': 'bob', 'value': 'thief', 'source': 'ann', 't': 9, 'hops': 1}, "
                            "{'npc': 'cy', 'source': 'bob', 'hops': 2, 'origin': {'npc': 'ann', "
                            "'type': 'observation', 't': 5}}]}");
    expect_text(spell(ok("trace", "'episode': %d", (int)id)),
                spell(ok("trace", "'episode': '%d'", (int)id)));
}

Test(rumours, hearsay_fades_from_the_day_it_was_heard)
{
    ok("do", THEFT ", 'importance': 0.5, 'witnesses': 'ann'");
    tells("ann", "bob", IT ", 't': %d", 20 * DAY);
    advance_to_day(45);
    expect(memory_of_theft("bob"), "{'retention': 0.08, 'when': {'days_ago': 45}}");
    advance_to_day(46);
    expect(ok("stats", ""), "{'episodes': 0}");
    ok("do", THEFT); // the key is free again
}

Test(rumours, a_circle_of_three_stays_bounded_and_stays_hearsay)
{
    rules_are("'beliefs.fallibility': 0, 'forgetting.threshold': 0");
    ok("do", THEFT ", 'importance': 0.8, 'witnesses': 'ann'");
    sees("ann", "thief", "'attrs': {'hair': 'red'}");
    static const char *const circle[] = {"a", "b", "c", "a"};
    int64_t bytes = 0;
    for (int i = -1; i < 3000; i++) {
        const char *teller = i < 0 ? "ann" : circle[i % 3];
        tells(teller, circle[i % 3 + 1], IT ", 't': %d", (i < 1500 ? 0 : i - 1500) * HOUR);
        tells(teller, circle[i % 3 + 1], "'subject': 'thief', 'attr': 'hair'");
        if (i == 1499)
            cr_assert(number_at(facet_of("a", "thief", "hair"), "strength") < 12);
        if (i == 1500 + 10 * 24 - 1)
            bytes = integer_at(ok("stats", "'npc': 'a'"), "bytes");
    }
    cr_assert(number_at(facet_of("a", "thief", "hair"), "strength") <= (7.5 + 2) / (1 - 0.95));
    cr_assert(integer_at(ok("stats", "'npc': 'a'"), "bytes") <= bytes + 32);
    expect(memory_of("a"), "{'episodes': [{'via': 'heard', 'hops': 1, 'importance': 0.64}]}");
}

Test(rumours, the_chance_of_telling_follows_importance_and_age_and_each_partner_hears_once)
{
    rules_are("'limits.told': 4096");
    ok("do", THEFT ", 'importance': 0.6, 'witnesses': 'ann'");
    for (int day = 0; day <= 3; day += 3) {
        advance_to_day(day);
        int64_t told = 0;
        for (int i = 0; i < 2000; i++)
            told += (int64_t)deeds_told("ann", path_of("n%d-%d", day, i).text);
        expect_rate(told, 2000, 0.6 * pow(0.8, day));
    }
    size_t told = 0;
    for (int i = 0; i < 60; i++)
        told += deeds_told("ann", "bob");
    cr_assert(told == 1);
}

Test(rumours, five_at_most_are_told_and_the_most_important_first)
{
    for (int i = 0; i < 8; i++)
        ok("do", "'actor': 'x', 'task': 'd%d', 'importance': 0.99999%d, 'witnesses': 'ann'", i,
           i * 3 % 8);
    expect(ok("converse", "'npc': 'bob', 'other': 'ann'"),
           "{'said': [{'task': ['d5']}, {'task': ['d2']}, {'task': ['d7']}, {'task': ['d4']}, "
           "{'task': ['d1']}]}");
}

Test(rumours, trifles_secrets_and_own_misdeeds_are_kept_back)
{
    ok("do", THEFT ", 'importance': 1, 'objects': 'pie'");
    ok("do", "'actor': 'x', 'task': 'yawn', 'importance': 0.39, 'witnesses': 'thief'");
    ok("do",
       "'actor': 'x', 'task': 'elope', 'importance': 1, 'secret': true, 'witnesses': 'thief'");
    ok("relate", "'npc': 'thief', 'other': 'bob', 'affinity': 0.69");
    for (int i = 0; i < 40; i++)
        cr_assert(deeds_told("thief", "bob") == 0);
    ok("relate", "'npc': 'thief', 'other': 'bob', 'affinity': 0.7");
    ok("do", "'actor': 'thief', 'task': ['swim', 'rescue'], 'importance': 1, 'valence': 1");
    cr_assert(deeds_told("thief", "bob") == 2);
    expect(memory_of("bob"),
           "{'episodes': [{'task': ['elope'], 'secret': true}, {'actor': 'thief', 'hops': 1}]}");
    tells("thief", "bob", IT); // the game may still make it confess
    expect(memory_of_theft("bob"), "{'actor': 'thief', 'source': 'thief'}");
}

Test(rumours, disguises_and_frames_compete_as_beliefs)
{
    ok("do", THEFT ", 'importance': 0.8, 'witnesses': 'ann', 'seen_as': 'hood'");
    tells("ann", "bob", IT);
    expect(memory_of_theft("bob"), "{'actor': 'hood', 'true_actor': 'thief'}");
    expect(tells("thief", "bob", IT ", 'blame': 'cook', 'overheard_by': ['ann', 'cook']"),
           "{'said': [{'actor': 'cook', 'lie': true, 'overheard_by': ['ann', 'cook']}]}");
    expect(memory_of_theft("bob"), "{'actor': 'hood'}");
    expect(memory_of("cook"), "{'episodes': []}");

    ok("relate", "'npc': 'bob', 'other': 'thief', 'affinity': 0.5");
    tells("thief", "bob", IT ", 'blame': 'cook'");
    expect(memory_of_theft("bob"), "{'actor': 'cook', 'true_actor': 'thief'}");
    expect(memory_of_theft("ann"), "{'actor': 'hood', 'via': 'saw'}");
    expect(opinion("bob", "hood"), "{'score': 0, 'reasons': []}");
    expect(opinion("bob", "cook"), "{'reasons': [{'weight': -0.16}]}");
    expect(ok("trace", IT ", 'value': 'cook'"),
           "{'holders': [{'npc': 'bob', 'type': 'lie', 'origin': {'npc': 'thief'}}]}");

    tells("bob", "thief", IT);
    expect(memory_of_theft("thief"), "{'actor': 'thief', 'via': 'self'}");
}

static void show_crowd(const char *deed, int count)
{
    json_t *args = parse("{%s, 'witnesses': []}", deed);
    for (int i = 0; i < count; i++) {
        json_array_append_new(at(args, "witnesses"), json_sprintf("n%d", i));
        notify(game, "implant",
               "{'npc': 'n%d', 'subject': 'thief', 'attrs': {'a': 1, 'b': 1}, 'pinned': true}", i);
        notify(game, "implant",
               "{'npc': 'n%d', 'subject': 'twin', 'attrs': {'a': 1, 'b': 1}, 'pinned': true}", i);
        notify(game, "implant",
               "{'npc': 'n%d', 'subject': 'cousin', 'attrs': {'a': 1}, 'pinned': true}", i);
    }
    require_result(peer_call(game, "do", args), __FILE__, __LINE__);
}

Test(rumours, a_lookalike_is_blamed_by_the_stated_chance)
{
    rules_are("'beliefs.fallibility': 1900");
    ok("entity", "'id': 'thief', 'prestige': 0.5");
    show_crowd(THEFT ", 'importance': 0.4", 1000);
    advance_to_day(1);
    json_t *mistaken = ok("trace", IT ", 'value': 'twin'");
    expect_rate(integer_at(mistaken, "total"), 1000, 0.01 * 0.6 * 1900 / (19 * 2));
    expect(at(mistaken, "holders.0"), "{'type': 'transference', 't': %d}", DAY);
    expect(memory_of_theft(string_at(mistaken, "holders.0.npc")),
           "{'actor': 'twin', 'true_actor': 'thief', 'via': 'saw'}");
    expect(ok("trace", IT ", 'value': 'cousin'"), "{'total': 0}");
}

Test(rumours, the_witnesses_of_a_murder_still_blame_the_murderer_after_a_year)
{
    show_crowd("'actor': 'thief', 'task': 'murder', 'importance': 0.9, 'valence': -1, 'key': 'm'",
               100);
    advance_to_day(365);
    expect(ok("trace", "'episode': 'm', 'value': 'thief'"), "{'total': 101}");
    expect(opinion("n7", "thief"), "{'score': %f}", tanh(-0.9));
}

Test(rumours, opinion_weighs_each_deed_and_the_grudge_outlasts_it)
{
    ok("do", THEFT ", 'importance': 0.4, 'target': 'cook', 'witnesses': ['ann', 'cook']");
    tells("ann", "bob", IT);
    expect(
        opinion("ann", "thief"),
        "{'score': %f, 'residue': 0, 'reasons': [{'episode': {'key': 'theft'}, 'weight': -0.2}]}",
        tanh(-0.2));
    expect(opinion("cook", "thief"), "{'score': %f}", tanh(-0.2 - 0.2 * tanh(1))); // pooled
    expect(opinion("bob", "thief"),
           "{'reasons': [{'episode': {'source': 'ann'}, 'weight': -0.08}]}");
    const char *before = spell(opinion("ann", "thief"));
    for (int i = 0; i < 100; i++)
        ok("do", "'actor': 'saint', 'task': 'give', 'valence': 1, 'witnesses': 'ann'");
    expect_text(spell(opinion("ann", "thief")), before);

    advance_to_day(66); // it goes on day 26
    double residue = -0.1 * pow(0.99, 40);
    expect(opinion("ann", "thief"), "{'score': %.8f, 'residue': %.8f, 'reasons': []}",
           tanh(residue), residue);
    ok("forget", "'npc': 'ann', 'subject': 'thief'");
    expect(opinion("ann", "thief"), "{'score': 0}");
    advance_to_day(2000);
    expect(opinion("cook", "thief"), "{'score': 0}");
}

Test(rumours, a_deed_that_is_made_to_be_forgotten_leaves_nothing)
{
    does("'task': ['sup', 'cook'], 'objects': 'pan', 't': 0");
    int64_t raid =
        does("'task': ['sup', 'raid', 'steal'], 'objects': ['pie', 'pan'], 'importance': 1, "
             "'valence': -1, 'pinned': true, 'witnesses': 'bob', 'key': 'theft', 't': 1") -
        1;
    expect(ok("forget", "'npc': 'bob', " IT), "{'forgotten': 1}");
    expect(opinion("bob", "ann"), "{'score': 0}");
    expect(ok("forget", "'npc': 'ann', 'episode': %d", (int)raid), "{'forgotten': 2}");
    expect(memory_of("ann"),
           "{'episodes': [{'task': ['sup'], 'objects': ['pan'], 'importance': 0.3}, {}]}");
    expect_error(attempt("forget", "'npc': 'ann', " IT), "not_found", "episode", "theft");

    int64_t open = begins("'task': ['rest', 'doze'], 't': 500");
    ok("forget", "'npc': 'ann', 'episode': %d", (int)open - 1);
    begins("'task': 'walk', 't': 400");
    ok("stop", "'actor': 'ann'");
    advance_to_day(20);
    expect(ok("stats", ""), "{'episodes': 0}");
}

Test(rumours, the_source_is_a_teller_of_the_account_that_is_believed)
{
    ok("do", THEFT ", 'importance': 1, 'witnesses': ['ann', 'liar']");
    ok("relate", "'npc': 'cy', 'other': 'bob', 'affinity': 1");
    ok("relate", "'npc': 'bob', 'other': 'liar', 'affinity': 1");
    tells("ann", "bob", IT), tells("bob", "cy", IT);
    tells("liar", "cy", IT ", 'blame': 'tom'"), tells("liar", "bob", IT ", 'blame': 'tom'");
    expect(memory_of_theft("cy"), "{'actor': 'thief', 'source': 'bob', 'hops': 2}");
    expect(memory_of_theft("bob"), "{'actor': 'tom', 'source': 'liar', 'hops': 1}");
}

Test(rumours, a_witness_of_a_small_deed_can_be_talked_round_but_not_of_a_landmark)
{
    ok("do", THEFT ", 'importance': 0.45, 'witnesses': ['ann', 'liar']");
    ok("do", "'actor': 'thief', 'task': 'murder', 'importance': 1, 'witnesses': 'bob', 'key': 'm'");
    tells("liar", "ann", IT ", 'blame': 'tom', 't': %d", 30 * DAY);
    tells("thief", "bob", "'episode': 'm', 'blame': 'tom'");
    expect(memory_of_theft("ann"), "{'actor': 'tom', 'via': 'saw', 'source': 'liar'}");
    expect(ok("recall", "'npc': 'bob', 'key': 'm'"),
           "{'episodes': [{'actor': 'thief', 'source': '<absent>'}]}");
}

Test(rumours, a_plot_and_its_steps_are_kept_back_together)
{
    begins("'task': 'rob', 'place': 'bank'");
    does("'task': ['rob', 'stab'], 'valence': -1, 'importance': 1");
    begins("'task': 'heist', 'secret': true, 't': 100");
    does("'task': ['heist', 'pick the lock'], 'importance': 1");
    cr_assert(deeds_told("ann", "bob") == 0);
}

Test(rumours, only_somebody_of_the_same_kind_is_mistaken_for_the_culprit)
{
    rules_are("'beliefs.fallibility': 1e6");
    ok("entity", "'id': 'twin', 'kind': 'statue'");
    show_crowd(THEFT, 1);
    advance_to_day(1);
    expect(memory_of_theft("n0"), "{'actor': 'cousin'}");
}

Test(rumours, a_crowd_is_taken_through_the_night_a_few_at_a_time)
{
    show_crowd(THEFT, 100);
    advance_to_day(20);
    struct world *world = rig.store->worlds.by_name[0].stored->world;
    term_id crowd[100];
    for (int i = 0; i < 100; i++)
        crowd[i] = terms_find(&world->terms, TERM_ID, text_of(path_of("n%d", i).text));
    struct write write = {WRITE_CONVERSE};
    write.talk = (struct talk){crowd[0], crowd[1], .bystanders = crowd, .bystander_count = 100};
    struct fault fault;
    int tries = 1;
    while (write_submit(world, &write, &fault) == VERDICT_WAIT)
        tries++;
    cr_assert(tries > 1 && tries < 100, "%d tries", tries);
}
