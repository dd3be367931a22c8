// Each stated chance of noticing and misremembering, counted over many seeded trials.
#include "tests/unit/fixture.h"

MODEL_SUITE(chances);

#define CROWD 4000

// The first piece of evidence of each of the crowd's facets about "x", as "type value".
static json_t *tally_of(const char *attr)
{
    json_t *tally = keep(json_object());
    for (int i = 0; i < CROWD; i++) {
        json_t *facet = facet_of(path_of("n%d", i).text, "x", attr);
        const char *type = facet ? string_at(facet, "evidence.0.type") : "forgetting";
        tally_add(tally, type);
        tally_add(tally, path_of("%s %s", type, string_at(facet, "value")).text);
    }
    return tally;
}

static void implant_in_crowd(const char *args)
{
    for (int i = 0; i < CROWD; i++)
        notify(game, "implant", "{'npc': 'n%d', %s}", i, args);
}

static void populate(const char *kind, const char *attrs, int count)
{
    static int next;
    for (int i = 0; i < count; i++)
        ok("entity", "'id': 'resident%d', 'kind': '%s', 'attrs': %s", next++, kind, attrs);
}

static int64_t count_noticed(const char *subject)
{
    int64_t noticed = 0;
    for (int i = 0; i < CROWD; i++)
        noticed += (int64_t)json_array_size(
            at(ok("observe", "'npc': 'ann', 'subject': '%s', 'attrs': {'chin': 1}", subject),
               "noticed"));
    return noticed;
}

Test(chances, noticing_follows_both_saliences)
{
    expect_rate(count_noticed("stranger"), CROWD, 0.75);
    rules_are("'attributes.chin.salience': 0.3");
    expect_rate(count_noticed("stranger"), CROWD, 0.75 * 0.3);
    ok("relate", "'npc': 'ann', 'other': 'foe', 'kind': 'enemy', 'affinity': -0.5");
    expect_rate(count_noticed("foe"), CROWD, 0.75 * 0.3 * sqrt(1 + 2 + 1));
    ok("relate", "'npc': 'ann', 'other': 'beau', 'kind': 'partner', 'romance': 1");
    expect_rate(count_noticed("beau"), CROWD, 0.75 * 0.3 * sqrt(1 + 5 + 3));
    ok("entity", "'id': 'mayor', 'prestige': 2");
    expect_rate(count_noticed("mayor"), CROWD, 0.75 * 0.3 * sqrt(1 + 4));
    ok("entity", "'id': 'ann', 'attrs': {'workplace': 'mill'}");
    expect_rate(count_noticed("mill"), CROWD, 0.75 * 0.3 * sqrt(1 + 2));
}

static void expect_lapses(const char *implant, int nights, double chance)
{
    implant_in_crowd(implant);
    advance_to_day(nights);
    expect_rate(CROWD - tallied(tally_of("hair"), "implant"), CROWD, chance);
}

Test(chances, a_weak_belief_lapses_by_its_volatility)
{
    expect_lapses("'subject': 'x', 'attrs': {'hair': 'red'}, 'strength': 0.5", 1, 0.1);
}

Test(chances, strength_memory_and_salience_each_protect)
{
    rules_are("'beliefs.fallibility': 60, 'attributes.hair': {'volatility': 0.4, 'salience': 1.5}");
    ok("entity", "'id': 'x', 'prestige': 0.5");
    for (int i = 0; i < CROWD; i++)
        notify(game, "entity", "{'id': 'n%d', 'memory': 2.5}", i);
    expect_lapses("'subject': 'x', 'attrs': {'hair': 'red'}", 1, 60 * 0.4 / (2.5 * 19 * 2 * 1.5));
}

Test(chances, a_peak_protects_a_belief_that_has_faded)
{
    rules_are("'beliefs': {'fallibility': 10, 'decay': 0}");
    expect_lapses("'subject': 'x', 'attrs': {'hair': 'red'}, 'strength': 200", 3, 1 - pow(0.9, 3));
}

Test(chances, lapses_split_70_20_10_and_transference_takes_the_closest_model)
{
    rules_are("'attributes': {'hair': {'volatility': 1000}, 'a': {'volatility': 0}, 'b': "
              "{'volatility': 0}}");
    populate("person", "{'hair': 'red'}", 50);
    populate("person", "{'hair': 'black'}", 3);
    populate("dog", "{'hair': 'grey'}", 1);
    implant_in_crowd("'subject': 'x', 'attrs': {'hair': 'red', 'a': 1, 'b': 1}");
    implant_in_crowd("'subject': 'cousin', 'attrs': {'hair': 'fair', 'a': 1, 'b': 2}");
    implant_in_crowd("'subject': 'twin', 'attrs': {'hair': 'white', 'a': 1, 'b': 1}");
    advance_to_day(1);
    json_t *tally = tally_of("hair");
    expect_rate(tallied(tally, "forgetting"), CROWD, 0.7);
    expect_rate(tallied(tally, "mutation"), CROWD, 0.2);
    expect_rate(tallied(tally, "transference white"), CROWD, 0.1);
    expect_rate(tallied(tally, "mutation black"), tallied(tally, "mutation"), 0.75);
    expect(tally,
           "{'mutation red': '<absent>', 'transference fair': '<absent>', 'implant': '<absent>'}");
}

Test(chances, mutates_to_is_followed_and_what_is_impossible_is_forgotten)
{
    rules_are("'attributes': {'eyes': {'volatility': 1000}, 'hair': {'volatility': 1000, "
              "'mutates_to': {'brown': {'black': 3, 'red': 1, 'brown': 9}}}}");
    populate("person", "{'hair': 'white', 'eyes': 'blue'}", 5);
    implant_in_crowd("'subject': 'x', 'attrs': {'hair': 'brown', 'eyes': 'blue'}");
    advance_to_day(1);
    json_t *tally = tally_of("hair");
    expect_rate(tallied(tally, "forgetting"), CROWD, 0.8);
    expect_rate(tallied(tally, "mutation black"), CROWD, 0.15);
    expect_rate(tallied(tally, "mutation red"), CROWD, 0.05);
    expect(tally_of("eyes"), "{'forgetting': %d}", CROWD);
    expect(ok("stats", ""), "{'facets': %d}", (int)tallied(tally, "mutation"));
}

Test(chances, confabulation_follows_the_distribution_of_that_kind)
{
    rules_are("'beliefs': {'fallibility': 20, 'mutation': 0, 'transference': 0}, "
              "'attributes.hair.volatility': 1000");
    populate("person", "{'hair': 'black', 'died': 1900}", 3);
    populate("person", "{'hair': 'red'}", 1);
    populate("dog", "{'hair': 'spotted'}", 9);
    ok("entity", "'id': 'x', 'kind': 'person'");
    implant_in_crowd("'subject': 'x', 'attrs': {'name': 'X'}, 'pinned': true");
    implant_in_crowd("'subject': 'x', 'attrs': {'hair': 'fair'}");
    advance_to_day(2);
    json_t *tally = tally_of("hair");
    expect_rate(tallied(tally, "confabulation"), CROWD, 0.005 * 20);
    expect_rate(tallied(tally, "confabulation black"), tallied(tally, "confabulation"), 0.75);
    expect(tally, "{'confabulation spotted': '<absent>'}");
    expect(ok("trace", "'subject': 'x', 'attr': 'died'"), "{'holders': []}");
}

Test(chances, nothing_is_invented_on_the_strength_of_an_error)
{
    rules_are("'beliefs': {'confabulation': 1, 'mutation': 1}, 'attributes': "
              "{'hair': {'volatility': 1000, 'mutates_to': {'a': 'b', 'b': ['a']}}, 'eyes': "
              "{'volatility': 1000}}");
    populate("person", "{'eyes': 'blue'}", 1);
    sees("ann", "x", "'attrs': {'hair': 'a', 'eyes': 'blue'}, 'place': 'inn', 't': 7");
    ok("forget", "'npc': 'ann', 'subject': 'x', 'attr': 'whereabouts'");
    advance_to_day(9);
    expect(facet_of("ann", "x", "eyes"),
           "{'value': null, 'predecessor': 'blue', 'evidence': [{'type': 'forgetting', 't': %d}]}",
           DAY);
    expect(facet_of("ann", "x", "hair"),
           "{'value': 'b', 'predecessor': 'a', 'evidence': [{'type': 'mutation', 't': %d, 'place': "
           "'<absent>'}]}",
           9 * DAY);
    expect(
        ok("believes", "'npc': 'ann'"),
        "{'facets': [{'value': 'b', 'strength': 3, 'predecessor': '<absent>', "
        "'evidence': [{'type': 'observation', 't': 7, 'place': 'inn', 'origin': '<absent>'}]}]}");
}

Test(chances, a_night_sees_the_world_as_it_was_at_midnight)
{
    rules_are("'beliefs.mutation': 1, 'attributes.hair.volatility': 1000");
    ok("entity", "'id': 'x', 'attrs': {'hair': 'black'}");
    ok("implant", "'npc': 'ann', 'subject': 'x', 'attrs': {'hair': 'red'}");
    ok("entity", "'id': 'x', 'attrs': {'hair': 'green'}, 'prestige': 1000, 't': %d", DAY);
    ok("entity", "'id': 'x', 'attrs': {'hair': 'blue'}, 'prestige': 999");
    cr_assert(!world_is_swept(rig.store->worlds.by_name[0].stored->world));
    expect(facet_of("ann", "x", "hair"), "{'value': 'black'}");
    ok("entity", "'id': 'x', 'prestige': 0");
    advance_to_day(2);
    expect(facet_of("ann", "x", "hair"), "{'value': 'blue'}");
}

Test(chances, the_longest_skip_ends_and_takes_what_is_not_pinned)
{
    rules_are("'beliefs.fallibility': 0.0001");
    ok("implant", "'npc': 'ann', 'subject': 'x', 'attrs': {'a': 1}, 'pinned': true");
    ok("implant", "'npc': 'ann', 'subject': 'x', 'attrs': {'b': 1}");
    advance_to(TICKS_MAX);
    expect(ok("believes", "'npc': 'ann'"), "{'facets': [{'attr': 'a'}]}");
}
