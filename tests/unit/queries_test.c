// recall's filters and pages, why, ask, and the listings.
#include "tests/unit/fixture.h"

MODEL_SUITE(queries);

Test(queries, recall_filters)
{
    does("'task': ['Eat', 'Cook'], 't': 0, 'objects': ['pot'], 'place': 'hut', 'with': 'cy'");
    ok("do", "'actor': 'bo', 'task': 'Wave', 't': 1, 'target': 'di', 'witnesses': 'ann'");
    static const char *const cases[][2] = {
        {"'depth': 1", "Eat Wave"},         {"'about': 'Eat'", "Eat Eat/Cook"},
        {"'about': 'Cook'", "Eat/Cook"},    {"'about': 'pot'", "Eat Eat/Cook"},
        {"'about': 'hut'", "Eat/Cook"},     {"'about': 'cy'", "Eat/Cook"},
        {"'about': 'di'", "Wave"},          {"'about': 'bo'", "Wave"},
        {"'about': 'nothing'", ""},         {"'actor': 'bo'", "Wave"},
        {"'actor': 'ann'", "Eat Eat/Cook"}, {"'actor': 'nobody'", ""},
        {"'via': 'saw'", "Wave"},           {"'via': ['self', 'heard']", "Eat Eat/Cook"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(tasks_of(recalls("%s", cases[i][0])), cases[i][1]);
}

Test(queries, pages_cover_everything_once)
{
    for (int i = 0; i < 250; i++)
        does("'task': 't%d', 't': %d", i, 1000 - i / 10);
    json_t *all = at(memory_of("ann"), "episodes");
    json_t *paged = keep(json_array());
    json_t *page = ok("recall", "'npc': 'ann'");
    cr_assert(json_array_size(at(page, "episodes")) == 100);
    for (;; page = recalls("'limit': 75, 'after': '%s'", string_at(page, "next"))) {
        json_array_extend(paged, at(page, "episodes"));
        if (json_is_null(at(page, "next")))
            break;
    }
    cr_assert(json_array_size(all) == 250 && json_equal(all, paged));
    expect_error(attempt("recall", "'npc': 'ann', 'after': 'x'"), "bad_request", "after", "`next`");
}

Test(queries, a_page_of_huge_episodes_stops_early)
{
    for (int i = 0; i < 1500; i++)
        does("'task': 'Say', 'text': '%4000d'", i);
    json_t *page = memory_of("ann");
    size_t first = json_array_size(at(page, "episodes"));
    json_t *rest = recalls("'limit': 10000, 'after': '%s'", string_at(page, "next"));
    cr_assert(first < 1100 && first + json_array_size(at(rest, "episodes")) == 1500);
}

Test(queries, why_climbs_the_tree)
{
    begins("'task': 'Eat', 't': 0, 'why': 'hunger'");
    begins("'task': ['Eat', 'Cook'], 't': 1");
    int64_t id = does(
        "'task': ['Eat', 'Cook', 'Slice'], 't': 2, 'why': 'stew', 'key': '1', 'witnesses': 'bo'");
    const char *reasons = "{'reasons': ['stew', 'Cook', 'Eat', 'hunger']}";
    expect(ok("why", "'npc': 'ann', 'episode': %d", (int)id), "%s", reasons);
    expect(ok("why", "'npc': 'ann', 'episode': '1'"), "%s", reasons);
    expect(ok("why", "'npc': 'ann', 'episode': 1"), "{'reasons': ['hunger']}");
    expect(ok("why", "'npc': 'ann', 'task': 'Slice'"), "%s", reasons);
    expect(ok("why", "'npc': 'bo', 'task': 'Slice'"), "{'reasons': ['Cook', 'Eat']}");
    does("'task': ['Craft', 'Slice'], 't': 500");
    expect(ok("why", "'npc': 'ann', 'task': 'Slice'"), "{'reasons': ['Craft']}");
    expect(ok("why", "'npc': 'ann', 'task': ['Cook', 'Slice']"), "%s", reasons);
    expect_error(attempt("why", "'npc': 'ann', 'task': 'Fly'"), "not_found", "task", "Fly");
    expect_error(attempt("why", "'npc': 'ann', 'episode': 99"), "not_found", "episode", "99");
    expect_error(attempt("why", "'npc': 'ann'"), "bad_request", "episode", "`task`");
}

Test(queries, ask_gives_a_timeline)
{
    ok("entity", "'id': 'ann', 'name': 'Анна Do'");
    ok("entity", "'id': 'p1', 'name': 'the mill'");
    does(
        "'task': ['Work', 'Grind'], 't': 28800, 'end': 30000, 'place': 'p1', 'objects': ['stone']");
    does("'task': 'Sneeze\\nTuesday', 't': 29000");
    does("'task': 'Sneeze\\nTuesday', 't': 29010");
    does("'task': ['Work', 'Sift'], 't': 30000, 'end': 30600, 'with': 'bo', 'why': 'flour'");
    ok("do", "'actor': 'bo', 'task': 'Wave', 'witnesses': 'ann'");
    advance_to(DAY);
    json_t *answer = ok("ask", "'question': 'Please, WHAT did анна do do yesterday morning?'");
    expect_text(string_at(answer, "text"), "Анна Do, yesterday morning:\n\n"
                                           "Monday, day 0\n"
                                           "  08:00-08:30  Work\n"
                                           "  08:00-08:20    Grind (stone; at the mill)\n"
                                           "  08:20-08:30    Sift (with bo; because: flour)\n"
                                           "  08:03-08:03  Sneeze Tuesday, 2 times");
    expect(answer, "{'method': 'recall', 'args': {'npc': 'ann', 'when': 'yesterday morning'}}");
    cr_assert(json_equal(at(answer, "result"), peer_call(game, "recall", at(answer, "args"))));
    expect(ok("ask", "'question': 'what did you do today', 'npc': 'ann'"),
           "{'method': 'story', 'result': {'sentences': []}}");
    expect(ok("ask", "'question': 'what did the ANN do'"), "{'args': {'npc': 'ann'}}");
}

Test(queries, ask_says_what_it_could_not_read)
{
    does("'task': 'a'");
    expect_error(attempt("ask", "'question': 'hm'"), "bad_request", "question", "for example");
    expect_error(attempt("ask", "'question': 'what did ann do soon'"), "bad_request", "question",
                 "\"soon\"");
    expect_error(attempt("ask", "'question': 'what did Zed do today'"), "unknown_npc", NULL, "Zed");
    expect_error(attempt("ask", "'question': 'what did you do'"), "bad_request", "npc", "who");
}

Test(queries, two_guards_share_nothing_and_both_are_listed)
{
    ok("entity", "'id': 'guard:2', 'name': 'Guard'");
    ok("entity", "'id': 17, 'name': 'Guard'");
    ok("do", "'actor': 17.0, 'task': 'Patrol'");
    expect_text(tasks_of(memory_of("17")), "Patrol");
    expect_text(tasks_of(memory_of("guard:2")), "");
    expect_error(attempt("ask", "'question': 'what did Guard do today'"), "ambiguous", NULL,
                 "17, guard:2");
    expect(ok("npcs", "'match': 'GUA'"),
           "{'npcs': [{'id': '17', 'name': 'Guard'}, {'id': 'guard:2'}]}");
}

Test(queries, listings_page_in_order)
{
    for (int i = 3000; i > 0; i--)
        notify(game, "do", "{'actor': 'n%04d', 'task': 'a', 'target': 'bystander'}", i);
    expect(ok("npcs", "'limit': 2"),
           "{'npcs': [{'id': 'n0001'}, {'id': 'n0002'}], 'next': 'n0002'}");
    expect(ok("npcs", "'limit': 1, 'after': 'n2999'"), "{'npcs': [{'id': 'n3000'}], 'next': null}");
    expect(ok("stats", ""), "{'npcs': 3000, 'episodes': 3000}");
    ok("advance", "'world': 'b', 't': 1");
    ok("advance", "'world': 'a', 't': 1");
    expect(ok("worlds", "'limit': 2"), "{'worlds': ['a', 'b'], 'next': 'b'}");
    expect(ok("worlds", "'after': 'b'"), "{'worlds': ['default'], 'next': null}");
    expect(ok("worlds", "'match': 'FAU'"), "{'worlds': ['default']}");
}

Test(queries, worlds_share_nothing_and_only_a_write_makes_one)
{
    does("'task': 'a', 't': 500, 'key': 'k'");
    does("'task': 'b', 'world': 'other', 'key': 'k'");
    expect_text(tasks_of(recalls("'world': 'other'")), "b");
    expect(ok("stats", "'world': 'other'"), "{'clock': 0}");
    expect_error(attempt("recall", "'npc': 'ann', 'world': 'third'"), "unknown_npc", "npc",
                 "third");
    ok("configure", "'world': 'third'");
    attempt("do", "'world': 'third', 'seq': 1");
    expect(ok("worlds", ""), "{'worlds': ['default', 'other']}");
}

Test(queries, entity_merges_into_what_was_given)
{
    ok("entity", "'id': 'ann', 'name': 'Ann', 'kind': 'person', 'memory': 0.5, 'affords': 'Talk', "
                 "'attrs': {'hair': 'red', 'age': 30, 'tall': true, 'kin': ['bo', 7], 'pets': []}");
    ok("entity",
       "'id': 'ann', 'prestige': 1, 'unset': ['tall'], 'attrs': {'hair': 'grey', 'height': 1.7}");
    json_t *truth = ok("describe", "'id': 'ann'");
    expect(truth, "{'id': 'ann', 'name': 'Ann', 'kind': 'person', 'memory': 0.5, 'prestige': 1, "
                  "'salience': '<absent>', 'affords': ['Talk']}");
    cr_assert(json_equal(at(truth, "attrs"), parse("{'hair': 'grey', 'age': '30', 'height': '1.7', "
                                                   "'kin': ['bo', '7'], 'pets': []}")));
    ok("configure", "'rules': {'limits.attributes': 6}");
    expect_error(attempt("entity", "'id': 'ann', 'attrs': {'x': 'y'}"), "too_large", "attrs", "7");
    expect_error(attempt("describe", "'id': 'Ann'"), "unknown_npc", "id", "case-sensitive");
}

Test(queries, json_shortens_each_real_that_loses_nothing)
{
    json_t *value = keep(json_pack("[f, f, s, b]", 0.6, 1.0 / 3, "\" 0.59999999999999998", true));
    char *text = json_spell(value, JSON_COMPACT);
    expect_text(text, "[0.6,0.33333333333333331,\"\\\" 0.59999999999999998\",true]");
    free(text);
}

Test(queries, a_page_in_words_is_short_and_leads_on_to_the_rest)
{
    for (int i = 0; i < 600; i++)
        notify(game, "do", "{'actor': 'ann', 'task': 'chore %d'}", i);
    json_t *page = recalls("'limit': 10000, 'words': true");
    cr_assert_eq(json_array_size(at(page, "episodes")), 500);
    page = recalls("'limit': 10000, 'words': true, 'after': '%s'", string_at(page, "next"));
    cr_assert_eq(json_array_size(at(page, "episodes")), 100);
    cr_assert_eq(json_array_size(at(recalls("'limit': 10000"), "episodes")), 600);
}
