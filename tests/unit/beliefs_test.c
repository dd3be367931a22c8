// Evidence, revision, lists, whereabouts and a designer's edits.
#include "tests/unit/fixture.h"

static void open_without_errors(void)
{
    fixture_open();
    rules_are("'beliefs': {'fallibility': 0, 'lying': 0}");
}

TestSuite(beliefs, .init = open_without_errors, .fini = fixture_close);

#define HAIR "'subject': 'jill', 'attr': 'hair'"

static void reports_hair(const char *teller, const char *hair, int day)
{
    advance_to_day(day);
    sees(teller, "jill", "'attrs': {'hair': '%s'}", hair);
    tells(teller, "jack", HAIR);
}

Test(beliefs, jack_and_jill)
{
    ok("relate", "'npc': 'jack', 'other': 'friend', 'affinity': 0.5");
    ok("relate", "'npc': 'jack', 'other': 'wife', 'affinity': 0.6");
    for (int day = 0; day <= 2; day++)
        sees("jack", "jill", "'attrs': {'hair': 'long'}, 't': %d", day * DAY);
    reports_hair("friend", "long", 59);
    expect_near(number_at(facet_of("jack", "jill", "hair"), "strength"), 11.726, 0.0005);

    reports_hair("stranger", "short", 60);
    json_t *hair = facet_of("jack", "jill", "hair");
    expect(hair, "{'value': 'long', 'candidates': [{'value': 'short', 'strength': 5}], "
                 "'predecessor': '<absent>'}");
    expect_near(number_at(hair, "strength"), 11.139, 0.0005);

    reports_hair("wife", "short", 60);
    hair = facet_of("jack", "jill", "hair");
    expect(hair, "{'value': 'short', 'predecessor': 'long', 'candidates': [{'value': 'long'}], "
                 "'evidence': [{'type': 'statement', 'source': 'stranger'}, {'source': 'wife'}]}");
    expect_near(number_at(hair, "strength"), 14.666, 0.0005);
    expect_near(number_at(hair, "candidates.0.strength"), 11.139, 0.0005);
    expect(facet_of("wife", "jill", "hair"),
           "{'strength': 22, 'evidence': [{'type': 'observation'}, {'type': 'retelling'}]}");
}

Test(beliefs, a_rival_must_be_strictly_stronger)
{
    reports_hair("ann", "long", 0);
    reports_hair("bob", "short", 0);
    expect(facet_of("jack", "jill", "hair"), "{'value': 'long', 'strength': 5}");
}

Test(beliefs, conviction_follows_the_tellers_strength_within_bounds)
{
    const double cases[][2] = {{0.1, 1.25}, {5, 2.5}, {20, 5}, {45, 7.5}, {900, 7.5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ok("implant", "'npc': 'ann', 'subject': 's%zu', 'attrs': {'a': 1}, 'strength': %f", i,
           cases[i][0]);
        tells("ann", "bob", "'subject': 's%zu', 'attr': 'a'", i);
        expect(facet_of("bob", path_of("s%zu", i).text, "a"), "{'value': '1', 'strength': %f}",
               cases[i][1]);
    }
}

Test(beliefs, eyes_win_unless_a_newer_look_is_held)
{
    ok("implant", "'npc': 'jack', 'subject': 'jill', 'attrs': {'hair': 'long'}, 'strength': 500");
    sees("jack", "jill", "'attrs': {'hair': 'short'}, 't': 100");
    expect(facet_of("jack", "jill", "hair"),
           "{'value': 'short', 'strength': 20, 'candidates': [{'value': 'long', 'strength': 10}]}");
    sees("jack", "jill", "'attrs': {'hair': 'bald'}, 't': 50");
    expect(facet_of("jack", "jill", "hair"), "{'value': 'short'}");
    sees("jack", "jill", "'attrs': {'hair': 'long'}, 't': 200");
    expect(facet_of("jack", "jill", "hair"), "{'value': 'long', 'predecessor': 'short'}");

    rules_are("'beliefs.eyes_win': false");
    sees("jack", "jill", "'attrs': {'hair': 'red'}, 't': 300");
    expect(facet_of("jack", "jill", "hair"), "{'value': 'long', 'strength': 30}");
}

Test(beliefs, late_evidence_has_already_faded)
{
    advance_to_day(10);
    sees("jack", "jill", "'attrs': {'hair': 'long'}, 't': %d", 8 * DAY);
    expect(facet_of("jack", "jill", "hair"),
           "{'strength': 18.05, 'evidence': [{'strength': 18.05}]}");
}

Test(beliefs, a_source_counts_once_a_day_and_a_crowd_stays_in_the_sum)
{
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 100; i++)
            tells(path_of("teller%d", i).text, "jack", HAIR ", 'value': 'long'");
    }
    const char *listed =
        "[{'source': 'teller0'}, {'source': 'teller96'}, {}, {}, {'source': 'teller99'}]";
    expect(facet_of("jack", "jill", "hair"), "{'strength': 500, 'evidence': %s}", listed);
    advance_to_day(1);
    expect(facet_of("jack", "jill", "hair"), "{'strength': 475, 'evidence': %s}", listed);
    for (int i = 0; i < 400; i++)
        tells(path_of("teller%d", i).text, "jack", HAIR ", 'value': 'v%d'", i % 40 < 39 ? 0 : i);
    expect(facet_of("jack", "jill", "hair"), "{'value': 'v0', 'strength': 1950}");
    cr_assert(json_array_size(at(facet_of("jack", "jill", "hair"), "candidates")) == 7);
}

Test(beliefs, an_npc_knows_who_gave_each_account_and_who_claimed_to_know_it_first_hand)
{
    ok("observe", "'npc': 'ann', 'subject': 'jill', 'attrs': {'hair': 'long'}, 'sure': true");
    tells("ann", "bob", HAIR);
    tells("ann", "jack", HAIR);
    tells("bob", "jack", HAIR);
    tells("liar", "jack", HAIR ", 'value': 'red'");
    json_t *facet = json_array_get(at(ok("believes", "'npc': 'jack'"), "facets"), 0);
    expect(facet, "{'evidence': [{'source': 'ann', 'first_hand': true}, {'source': 'bob'}], "
                  "'candidates': [{'value': 'red', 'evidence': "
                  "[{'source': 'liar', 'type': 'statement', 'first_hand': true}]}]}");
    cr_assert(!json_object_get(json_array_get(at(facet, "evidence"), 1), "first_hand"));
}

Test(beliefs, an_npc_knows_itself_and_ignores_hearsay_about_it)
{
    ok("entity", "'id': 'jill', 'attrs': {'hair': 'long'}");
    tells("jack", "jill", HAIR ", 'value': 'short'");
    ok("implant", "'npc': 'jill', 'subject': 'jill', 'attrs': {'hair': 'red'}");
    expect(ok("observe", "'npc': 'jill', 'subject': 'jill'"), "{'noticed': ['hair']}");
    expect(facet_of("jill", "jill", "hair"), "{'value': 'long', 'strength': 1000, 'accurate': "
                                             "true, 'evidence': [{'type': 'reflection'}]}");
    expect(ok("stats", ""), "{'facets': 0}");
    tells("jill", "jack", HAIR);
    expect(facet_of("jack", "jill", "hair"),
           "{'strength': 7.5, 'evidence': [{'origin': {'npc': 'jill', 'type': 'reflection'}}]}");
}

Test(beliefs, models_link_and_accuracy_follows_the_truth)
{
    ok("entity", "'id': 'mill', 'kind': 'place'");
    ok("entity", "'id': 'jill', 'attrs': {'workplace': 'mill', 'hair': 'long', 'debt': 12}");
    rules_are("'attributes.debt.visible': false");
    expect(sees("jack", "jill", "'t': 0"), "{'noticed': ['hair', 'workplace']}");
    ok("entity", "'id': 'jill', 'attrs': {'hair': 'short'}");
    expect(ok("believes", "'npc': 'jack', 'truth': true"),
           "{'facets': [{'attr': 'hair', 'link': '<absent>', 'accurate': false}, "
           "{'attr': 'workplace', 'link': 'mill', 'accurate': true}], 'next': null}");
    expect(ok("believes", "'npc': 'jack'"), "{'facets': [{'accurate': '<absent>'}, {}]}");
    expect(sees("jack", "jill", "'attrs': {'debt': 12}"), "{'noticed': ['debt']}");
}

static const char *staff_known_to(const char *npc)
{
    json_t *facets = at(ok("believes", "'npc': '%s', 'attr': 'staff'", npc), "facets");
    json_t *values = keep(json_array());
    for (size_t i = 0; i < json_array_size(facets); i++)
        json_array_append(values, at(json_array_get(facets, i), "value"));
    return spell(values);
}

Test(beliefs, members_of_a_list_are_no_rivals_and_a_look_drops_the_absent)
{
    ok("entity", "'id': 'mill', 'attrs': {'staff': ['a', 'b']}");
    sees("jack", "mill", "'t': 10");
    tells("ann", "jack", "'subject': 'mill', 'attr': 'staff', 'value': 'c'");
    ok("implant", "'npc': 'jack', 'subject': 'mill', 'attrs': {'staff': ['p']}, 'pinned': true");
    expect_text(staff_known_to("jack"), spell(parse("['a', 'b', 'c', 'p']")));
    expect(tells("jack", "bob", "'subject': 'mill', 'attr': 'staff'"),
           "{'said': [{}, {}, {}, {'lie': false}]}");
    expect_text(staff_known_to("bob"), staff_known_to("jack"));

    sees("jack", "mill", "'attrs': {'staff': ['b', 'd']}, 't': 30");
    sees("jack", "mill", "'attrs': {'staff': ['a', 'b']}, 't': 20");
    expect_text(staff_known_to("jack"), spell(parse("['b', 'd', 'p']")));
    sees("bob", "mill", "'attrs': {'staff': []}");
    expect_text(staff_known_to("bob"), "[]");
}

Test(beliefs, whereabouts_are_seen_told_and_dropped_after_two_weeks)
{
    sees("jack", "jill", "'place': 'well', 't': %d", DAY + 9 * HOUR);
    sees("jack", "jill", "'place': 'hill', 't': %d", DAY + 17 * HOUR);
    sees("jack", "jill", "'place': 'inn', 't': %d", 2 * DAY + 2 * HOUR);
    expect(ok("believes", "'npc': 'jack'"), "{'facets': []}");
    expect(ok("believes", "'npc': 'jack', 'attr': 'whereabouts', 'truth': true"),
           "{'facets': [{'attr': 'whereabouts:1:day', 'value': 'hill', 'accurate': true}, "
           "{'attr': 'whereabouts:1:night', 'value': 'inn'}]}");
    expect(ok("where", "'npc': 'jack', 'subject': 'jill'"),
           "{'sightings': [{'subject': 'jill', 'place': 'inn', 'via': 'saw', 'trust': 1}, "
           "{'place': 'hill', 't': %d}]}",
           DAY + 17 * HOUR);
    expect(ok("where", "'npc': 'jack', 'subject': 'jill', 'when': 'yesterday afternoon'"),
           "{'sightings': [{'place': 'hill'}]}");

    expect(tells("jack", "ann", "'subject': 'jill', 'attr': 'whereabouts'"),
           "{'said': [{'attr': 'whereabouts:1:night', 'value': 'inn', 'lie': false}]}");
    tells("jack", "ann", "'subject': 'jill', 'attr': 'whereabouts:1:day', 'value': 'church'");
    expect(ok("where", "'npc': 'ann', 'subject': 'jill'"),
           "{'sightings': [{'place': 'inn', 'via': 'heard'}, {'place': 'church', 't': %d}]}",
           DAY + 6 * HOUR);
    expect(facet_of("ann", "jill", "whereabouts:1:day"), "{'accurate': false}");
    advance_to_day(14);
    expect(ok("stats", ""), "{'facets': 4}");
    advance_to_day(15);
    expect(ok("stats", ""), "{'facets': 0}");
}

Test(beliefs, a_pinned_fact_is_unchanged_after_a_year)
{
    rules_are("'beliefs.fallibility': 1000");
    ok("implant", "'npc': 'jack', 'subject': 'jill', 'attrs': {'hair': 'long'}, 'pinned': true");
    const char *before = spell(facet_of("jack", "jill", "hair"));
    for (int day = 0; day < 365; day += 28)
        reports_hair("ann", "short", day), sees("jack", "jill", "'attrs': {'hair': 'red'}");
    expect_text(spell(facet_of("jack", "jill", "hair")), before);

    ok("implant", "'npc': 'jack', 'subject': 'jill', 'attrs': {'hair': 'grey'}");
    expect(facet_of("jack", "jill", "hair"), "{'value': 'grey', 'pinned': true}");
    expect(ok("forget", "'npc': 'jack', " HAIR), "{'forgotten': 1}");
    expect(ok("stats", "'npc': 'jack'"), "{'facets': 0, 'pinned': 0}");
}

Test(beliefs, who_ranks_by_agreement_and_then_by_fewest_conflicts)
{
    ok("implant", "'npc': 'ann', 'subject': 'a', 'attrs': {'hair': 'red', 'eyes': 'blue'}");
    ok("implant", "'npc': 'ann', 'subject': 'b', 'attrs': {'hair': 'red'}");
    ok("implant", "'npc': 'ann', 'subject': 'c', 'attrs': {'hair': 'red', 'eyes': 'green'}");
    ok("implant", "'npc': 'ann', 'subject': 'd', 'attrs': {'hair': 'grey'}");
    expect(ok("who", "'npc': 'ann', 'attrs': {'hair': 'red', 'eyes': 'green'}"),
           "{'matches': [{'subject': 'c', 'score': 1}, {'subject': 'b', 'score': 0.5}, {'subject': "
           "'a', 'score': 0.5}]}");
}

Test(beliefs, pages_cover_every_facet_once)
{
    for (int i = 0; i < 5; i++)
        ok("implant", "'npc': 'ann', 'subject': '%d:', 'attrs': {'1:': ['', 'é'], 'b': 2}", i);
    json_t *all = keep(json_array());
    for (json_t *next = NULL; !next || json_is_string(next);) {
        json_t *page =
            ok("believes", "'npc': 'ann', 'limit': 2, 'after': %s", next ? spell(next) : "null");
        json_array_extend(all, at(page, "facets"));
        next = at(page, "next");
    }
    cr_assert(json_array_size(all) == 15);
    expect_text(spell(all), spell(at(ok("believes", "'npc': 'ann'"), "facets")));
    expect_error(attempt("believes", "'npc': 'ann', 'after': '9:x'"), "bad_request", "after",
                 "earlier page");
}

Test(beliefs, relations_merge_and_end)
{
    ok("relate", "'npc': 'ann', 'other': 'bob', 'kind': 'friend', 'affinity': 0.5");
    ok("relate", "'npc': 'ann', 'other': 'bob', 'romance': 0.25");
    expect(ok("describe", "'id': 'ann'"),
           "{'relations': [{'other': 'bob', 'kind': 'friend', 'affinity': 0.5, 'romance': 0.25}]}");
    expect(ok("describe", "'id': 'bob'"), "{'relations': []}");
    rules_are("'limits.relations': 1");
    expect_error(attempt("relate", "'npc': 'ann', 'other': 'cy'"), "too_large", "other",
                 "limits.relations");
    ok("relate", "'npc': 'ann', 'other': 'bob', 'kind': 'stranger', 'affinity': 0, 'romance': 0");
    ok("relate", "'npc': 'ann', 'other': 'cy'");
}

Test(beliefs, the_weakest_make_room_and_pins_share_one_cap)
{
    rules_are("'limits': {'facets': 3, 'pinned': 2}");
    ok("implant", "'npc': 'ann', 'subject': 'a', 'attrs': {'x': 1}, 'strength': 1, 'pinned': true");
    for (int i = 2; i < 9; i++)
        ok("implant", "'npc': 'ann', 'subject': 's%d', 'attrs': {'x': 1}, 'strength': %d", i,
           i * 3 % 10);
    expect(ok("believes", "'npc': 'ann'"),
           "{'facets': [{'subject': 'a'}, {'subject': 's3'}, {'subject': 's6'}]}");
    does("'task': 'vow', 'pinned': true");
    expect_error(
        attempt("implant", "'npc': 'ann', 'subject': 'b', 'attrs': {'x': 1}, 'pinned': true"),
        "too_large", "pinned", "limits.pinned");
    expect_error(attempt("do", "'actor': 'ann', 'task': 'x', 'pinned': true"), "too_large",
                 "pinned", "");
    ok("implant", "'npc': 'ann', 'subject': 'a', 'attrs': {'x': 2}, 'pinned': true");
}

Test(beliefs, bad_calls_name_their_cause_and_change_nothing)
{
    static const char *const cases[][4] = {
        {"tell", "'npc': 'ann', 'to': 'bob', " HAIR, "not_found", "attr"},
        {"tell", "'npc': 'ann', 'to': 'bob', 'episode': 'none'", "not_found", "episode"},
        {"tell", "'npc': 'ann', 'to': 'bob'", "bad_request", "subject"},
        {"tell", "'npc': 'ann', 'to': 'bob', 'subject': 'jill'", "bad_request", "attr"},
        {"tell", "'npc': 'ann', 'to': 'bob', 'episode': 1, " HAIR, "bad_request", "subject"},
        {"tell", "'npc': 'ann', 'to': 'bob', 'episode': 1, 'value': 'x'", "bad_request", "value"},
        {"tell", "'npc': 'ann', 'to': 'bob', 'blame': 'x', " HAIR, "bad_request", "blame"},
        {"tell", "'npc': 'ann', 'to': 'bob', 'value': {'a': 1}, " HAIR, "bad_request", "value"},
        {"tell", "'npc': 'ann', 'to': 'ann', 'value': 1, " HAIR, "bad_request", "to"},
        {"converse", "'npc': 'ann', 'other': 'ann'", "bad_request", "other"},
        {"relate", "'npc': 'ann', 'other': 'bob', 'affinity': 50", "bad_request", "affinity"},
        {"observe", "'npc': 'ann', 'subject': 'bob', 't': 1e12", "clock_jump", "t"},
        {"forget", "'npc': 'ann'", "bad_request", "subject"},
        {"believes", "'npc': 'nobody'", "unknown_npc", "npc"},
        {"opinion", "'npc': 'nobody', 'of': 'ann'", "unknown_npc", "npc"},
        {"trace", "'episode': 'none'", "not_found", "episode"},
        {"configure", "'rules': {'attributes': {'hair': {'salince': 2}}}", "bad_request",
         "attributes.hair.salince"},
        {"configure", "'rules': {'attributes.hair.mutates_to': {'red': {'grey': -1}}}",
         "bad_request", "attributes.hair.mutates_to.red.grey"},
        {"configure", "'rules': {'attributes.hair': 2}", "bad_request", "attributes.hair"},
        {"configure", "'rules': {'beliefs.eyes_win': 1}", "bad_request", "beliefs.eyes_win"},
    };
    does("'task': 'wake', 't': 0");
    const char *before = digest_of(game, "default");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_error(attempt(cases[i][0], "%s", cases[i][1]), cases[i][2], cases[i][3], "");
    expect_text(digest_of(game, "default"), before);
}

Test(beliefs, a_sighting_is_dated_by_a_look_at_that_place_and_none_lies_ahead)
{
    sees("jack", "jill", "'place': 'inn', 't': %d", 9 * HOUR);
    sees("jack", "jill", "'place': 'inn', 't': %d", 10 * HOUR);
    expect(ok("where", "'npc': 'jack', 'subject': 'jill', 'to': %d", 10 * HOUR),
           "{'sightings': [{'t': %d}]}", 9 * HOUR);
    sees("jack", "jill", "'place': 'well', 't': %d", 15 * HOUR);
    for (int i = 0; i < 3; i++)
        tells(path_of("n%d", i).text, "jack",
              "'subject': 'jill', 'attr': 'whereabouts', 'value': 'inn'");
    tells("ann", "jack", "'subject': 'jill', 'attr': 'whereabouts:9000:day', 'value': 'moon'");
    expect(ok("where", "'npc': 'jack', 'subject': 'jill'"),
           "{'sightings': [{'place': 'inn', 't': %d}]}", 9 * HOUR);
}

Test(beliefs, one_member_can_be_forgotten)
{
    ok("implant",
       "'npc': 'jack', 'subject': 'mill', 'attrs': {'staff': ['a', 'b']}, 'pinned': true");
    expect(ok("forget", "'npc': 'jack', 'subject': 'mill', 'attr': 'staff', 'value': 'a'"),
           "{'forgotten': 1}");
    expect_text(staff_known_to("jack"), spell(parse("['b']")));
}

Test(beliefs, what_a_night_took_does_not_come_back_as_a_predecessor)
{
    rules_are("'beliefs.fallibility': 1, 'attributes': {'hair': {'volatility': 1000}, 'name': "
              "{'volatility': 0}}");
    sees("jack", "jill", "'attrs': {'hair': 'red', 'name': 'Jill'}");
    sees("jack", "jill", "'attrs': {'hair': 'black'}, 't': %d", DAY);
    expect(facet_of("jack", "jill", "hair"), "{'predecessor': 'red', 'candidates': []}");
    expect(ok("believes", "'npc': 'jack', 'attr': 'hair'"),
           "{'facets': [{'predecessor': '<absent>'}]}");
}
