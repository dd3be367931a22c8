// Topics, lies and eavesdropping.
#include "tests/unit/fixture.h"

static void open_with_subjects(void)
{
    fixture_open();
    rules_are("'beliefs': {'fallibility': 0, 'lying': 0}");
    for (int i = 0; i < 12; i++) {
        ok("entity", "'id': 's%d', 'attrs': {'a': %d, 'b': %d, 'c': %d, 'd': %d}", i, i, i, i, i);
        sees("ann", path_of("s%d", i).text, "'t': 0");
    }
}

TestSuite(conversation, .init = open_with_subjects, .fini = fixture_close);

static json_t *talk(const char *npc, const char *other)
{
    return at(ok("converse", "'npc': '%s', 'other': '%s', 'truth': true", npc, other), "said");
}

// How many utterances have each value of that field.
static json_t *tally(const json_t *said, const char *field, json_t *counts)
{
    counts = counts ? counts : keep(json_object());
    for (size_t i = 0; i < json_array_size(said); i++) {
        const json_t *value = at(json_array_get(said, i), field);
        const char *key = json_is_string(value) ? json_string_value(value) : spell(value);
        tally_add(counts, key);
    }
    return counts;
}

Test(conversation, warmth_and_extroversion_set_the_number_of_topics)
{
    json_t *said = talk("ann", "bob");
    cr_assert(json_object_size(tally(said, "subject", NULL)) == 2 && json_array_size(said) == 6);
    ok("entity", "'id': 'cy', 'extroversion': 1");
    ok("relate", "'npc': 'cy', 'other': 'ann', 'affinity': 0.9");
    ok("relate", "'npc': 'ann', 'other': 'cy', 'affinity': -1");
    cr_assert(json_object_size(tally(talk("ann", "cy"), "subject", NULL)) == 5);
}

Test(conversation, salient_subjects_and_news_come_first_and_are_then_left_alone)
{
    advance_to_day(5);
    ok("relate", "'npc': 'bob', 'other': 's3', 'kind': 'family'");
    sees("ann", "s7", "'attrs': {'a': 'changed'}");
    expect(tally(talk("ann", "bob"), "subject", NULL), "{'s3': 3, 's7': 3}");
    expect(tally(talk("bob", "ann"), "subject", NULL), "{'s3': '<absent>', 's7': '<absent>'}");
    advance_to_day(9);
    cr_assert(at(tally(talk("bob", "ann"), "subject", NULL), "s3") != NULL);
}

Test(conversation, speakers_neither_crowd_out_others_nor_describe_each_other)
{
    for (const char *const *id = (const char *[]){"ann", "bob", NULL}; *id; id++)
        ok("entity", "'id': '%s', 'attrs': {'a': 1}, 'prestige': 50, 'extroversion': 0", *id);
    sees("ann", "bob", "'t': 0"), sees("bob", "ann", "'t': 0");
    for (int i = 0; i < 20; i++) {
        json_t *said = talk("ann", "bob");
        json_t *subjects = tally(said, "subject", NULL);
        cr_assert(json_object_size(subjects) == 2);
        cr_assert(tallied(subjects, "ann") + tallied(subjects, "bob") == 1);
        for (size_t j = 0; j < json_array_size(said); j++)
            cr_assert(!json_equal(at(json_array_get(said, j), "subject"),
                                  at(json_array_get(said, j), "to")));
    }
}

Test(conversation, attributes_are_drawn_by_salience)
{
    rules_are("'conversation.attributes': 1, 'attributes': {'a': {'salience': 6}, 'b': "
              "{'salience': 3}, 'd': {'salience': 0}}");
    json_t *attrs = keep(json_object());
    for (int i = 0; i < 1500; i++)
        tally(talk("ann", path_of("n%d", i).text), "attr", attrs);
    expect_rate(tallied(attrs, "a"), 3000, 0.6);
    expect_rate(tallied(attrs, "b"), 3000, 0.3);
    expect(attrs, "{'d': '<absent>'}");
}

static int64_t count_lies(const char *stem, double affinity)
{
    json_t *lies = keep(json_object());
    for (int i = 0; i < 1500; i++) {
        ok("relate", "'npc': 'ann', 'other': '%s%d', 'affinity': %f", stem, i, affinity);
        tally(talk("ann", path_of("%s%d", stem, i).text), "lie", lies);
    }
    return tallied(lies, "true");
}

Test(conversation, lies_follow_dislike)
{
    rules_are("'beliefs.lying': 1");
    expect_rate(count_lies("foe", -0.5), 3000, 0.002 + 0.18 * 0.5);
    rules_are("'beliefs.lying': 50");
    expect_rate(count_lies("stranger", 0), 3000, 50 * 0.002);
}

Test(conversation, a_lie_is_a_true_value_of_somebody_else_and_needs_one)
{
    rules_are("'beliefs.lying': 500");
    ok("implant", "'npc': 'cy', 'subject': 's1', 'attrs': {'a': 1}");
    ok("entity", "'id': 'x', 'attrs': {'unique': 'only'}");
    sees("cy", "x", "'t': 0");
    for (int i = 0; i < 50; i++) {
        json_t *said = talk("cy", path_of("n%d", i).text);
        expect(tally(said, "lie", NULL), "{'true': 1, 'false': 1}");
        expect(tally(said, "value", NULL), "{'only': 1, '1': '<absent>'}");
    }
}

Test(conversation, a_liar_keeps_to_a_lie_with_that_hearer_until_telling_the_truth)
{
    ok("implant", "'npc': 'cy', 'subject': 'x', 'attrs': {'hair': 'red'}");
    tells("cy", "bob", "'subject': 'x', 'attr': 'hair', 'value': 'grey'");
    advance_to_day(30);
    expect(talk("cy", "bob"), "[{'from': 'cy', 'value': 'grey', 'lie': true}, {'from': 'bob', "
                              "'value': 'grey', 'lie': false}]");
    expect(talk("cy", "dee"), "[{'value': 'red', 'lie': false}]");
    tells("cy", "bob", "'subject': 'x', 'attr': 'hair'");
    expect(at(talk("cy", "bob"), "0"), "{'value': 'red', 'lie': false}");
}

Test(conversation, each_bystander_overhears_a_topic_one_time_in_twenty)
{
    json_t *nearby = parse("['ann', 'bob']");
    for (int i = 0; i < 1000; i++)
        json_array_append_new(nearby, json_sprintf("n%d", i % 500));
    int64_t overheard = 0;
    json_t *said = NULL;
    for (int i = 0; i < 5; i++) {
        json_t *args = parse("{'npc': 'ann', 'other': 'hearer%d', 'place': 'inn'}", i);
        json_object_set(args, "nearby", nearby);
        said = at(peer_call(game, "converse", args), "said");
        expect_text(spell(at(said, "0.overheard_by")), spell(at(said, "2.overheard_by")));
        overheard += (int64_t)(json_array_size(at(said, "0.overheard_by")) +
                               json_array_size(at(said, "3.overheard_by")));
    }
    expect_rate(overheard, (int64_t)10 * 501, 0.05);
    json_t *holders = at(ok("trace", "'subject': '%s', 'attr': '%s'", string_at(said, "0.subject"),
                            string_at(said, "0.attr")),
                         "holders");
    cr_assert(tallied(tally(holders, "type", NULL), "eavesdropping") >=
              (int64_t)json_array_size(at(said, "0.overheard_by")));
}

#define HAIR "'subject': 'x', 'attr': 'hair'"

Test(conversation, a_lie_is_traced_through_people_who_have_forgotten_it)
{
    tells("liar", "a", HAIR ", 'value': 'green', 'place': 'inn', 't': 5");
    tells("a", "b", HAIR ", 't': 6"), tells("b", "c", HAIR ", 't': 7");
    tells("c", "d", HAIR ", 't': 8, 'place': 'well', 'overheard_by': 'e'");
    for (const char *const *npc = (const char *[]){"a", "b", "c", NULL}; *npc; npc++)
        ok("forget", "'npc': '%s', 'subject': 'x'", *npc);
    const char *rest = "'value': 'green', 'source': 'c', 'place': 'well', 't': 8, 'hops': 4, "
                       "'origin': {'npc': 'liar', 'type': 'lie', 't': 5}";
    expect(ok("trace", HAIR ", 'value': 'green'"),
           "{'holders': [{'npc': 'd', 'type': 'statement', %s}, {'npc': 'e', 'type': "
           "'eavesdropping', %s}], 'total': 2}",
           rest, rest);
    expect(ok("trace", HAIR ", 'value': 'red'"), "{'holders': []}");
    json_t *page = ok("trace", HAIR ", 'limit': 1");
    expect(ok("trace", HAIR ", 'after': '%s'", string_at(page, "next")),
           "{'holders': [{'npc': 'e'}], 'next': null}");
}

// Every answer about the hearers of one claim, which is honest in one world and a lie in another.
static const char *answers_after_claim(const char *world, const char *seen)
{
    ok("hello", "'world': '%s'", world);
    ok("subscribe", "'npc': 'bob'");
    sees("cy", "x", "'attrs': {'hair': '%s'}", seen);
    ok("do", "'actor': '%s', 'task': 'steal', 'valence': -1, 'witnesses': 'cy', 'key': 'k'", seen);
    ok("entity", "'id': 'grey'");
    json_t *answers = keep(json_array());
    json_array_clear(game->notifications);
    json_array_append(
        answers,
        ok("tell", "'npc': 'cy', 'to': 'bob', 'overheard_by': 'dee', 'value': 'grey', " HAIR));
    json_array_append(answers,
                      ok("tell", "'npc': 'cy', 'to': 'bob', 'episode': 'k', 'blame': 'grey'"));
    json_array_append(answers, ok("believes", "'npc': 'bob'"));
    json_array_append(answers, ok("believes", "'npc': 'dee'"));
    json_array_append(answers, ok("recall", "'npc': 'bob'"));
    json_array_append(answers, ok("opinion", "'npc': 'bob', 'of': 'grey'"));
    cr_assert(json_array_size(game->notifications) == 2);
    for (size_t i = 0; i < 2; i++)
        json_object_del(json_array_get(game->notifications, i), "world");
    json_array_extend(answers, game->notifications);
    return spell(answers);
}

Test(conversation, without_truth_a_lie_looks_exactly_like_the_truth)
{
    const char *honest = answers_after_claim("honest", "grey");
    expect_text(answers_after_claim("lying", "red"), honest);
    expect(facet_of("bob", "x", "hair"), "{'evidence': [{'type': 'lie'}]}");
}

// Dan's belief is the last thing to name the erased teller, and listening pushes it out.
Test(conversation, a_speaker_may_lose_a_belief_between_choosing_its_words_and_saying_them)
{
    tells("gone", "dan", "'subject': 'x', 'attr': 'hair', 'value': 'red'");
    ok("erase", "'id': 'gone'");
    sees("dan", "y", "'attrs': {'hair': 'grey'}");
    sees("cy", "x", "'attrs': {'job': 'smith'}");
    ok("relate", "'npc': 'dan', 'other': 'cy', 'affinity': 1");
    ok("relate", "'npc': 'dan', 'other': 'x', 'kind': 'family'");
    rules_are("'limits.facets': 2");
    rules_are("'conversation': {'least_topics': 1, 'topics_factor': 0}");
    talk("cy", "dan");
    cr_assert(facet_of("dan", "x", "hair") == NULL);
    expect(ok("trace", "'subject': 'x', 'attr': 'hair'"),
           "{'holders': [{'npc': 'cy', 'source': 'dan', 'origin': {'npc': null, 'type': 'lie'}}]}");
}
