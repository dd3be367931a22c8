// Rules that change how a world or one kind of NPC remembers.
#include "tests/unit/fixture.h"

MODEL_SUITE(rules);

static void cast(void)
{
    rules_are("'beliefs.fallibility': 0, 'archetypes': {"
              "'drunk': {'forgetting.threshold': 0.25, 'opinion.target': 0,"
              " 'beliefs': {'decay': 0.5, 'fallibility': 0}},"
              "'scholar': {'forgetting': {'threshold': 0}, 'attention.per_look': 3,"
              " 'timing.learn': true}}");
    ok("entity", "'id': 'drunk', 'archetype': 'drunk'");
    ok("entity", "'id': 'scholar', 'archetype': 'scholar'");
}

Test(rules, a_drunk_and_a_scholar_forget_at_their_own_pace)
{
    cast();
    ok("do", "'actor': 'bob', 'task': 'juggle', 'witnesses': ['drunk', 'scholar', 'ann']");
    advance_to_day(2);
    expect_text(tasks_of(memory_of("drunk")), "");
    expect_text(tasks_of(memory_of("ann")), "juggle");
    advance_to_day(100);
    expect_text(tasks_of(memory_of("ann")), "");
    expect_text(tasks_of(memory_of("scholar")), "juggle");
}

Test(rules, an_archetype_reaches_attention_time_beliefs_and_opinion)
{
    cast();
    const char *const npcs[] = {"ann", "drunk", "scholar"};
    for (size_t i = 0; i < COUNT_OF(npcs); i++) {
        json_t *look = ok("see", "'npc': '%s', 'objects': ['a', 'b', 'c', 'd']", npcs[i]);
        cr_assert_eq(json_array_size(at(look, "noticed")), i == 2 ? 3 : 1);
        sees(npcs[i], "bob", "'attrs': {'hair': 'red'}");
        ok("do", "'actor': '%s', 'task': 'rest'", npcs[i]);
        expect(ok("concepts", "'npc': '%s'", npcs[i]), "{'learned': %s}",
               i == 2 ? "true" : "false");
        ok("do", "'actor': 'bob', 'task': 'hit', 'valence': -1, 'target': '%s', 'witnesses': '%s'",
           npcs[i], npcs[i]);
        cr_assert_eq(number_at(ok("opinion", "'npc': '%s', 'of': 'bob'", npcs[i]), "score") < 0,
                     i != 1);
    }
    advance_to_day(1);
    expect(facet_of("ann", "bob", "hair"), "{'strength': 19}");
    expect(facet_of("drunk", "bob", "hair"), "{'strength': 10}");
}

Test(rules, an_archetype_must_exist_and_can_be_taken_off)
{
    cast();
    expect_error(attempt("entity", "'id': 'ann', 'archetype': 'drnuk'"), "not_found", "archetype",
                 "drnuk");
    expect(ok("describe", "'id': 'drunk'"), "{'archetype': 'drunk'}");
    ok("entity", "'id': 'drunk', 'archetype': 'none'");
    expect(ok("describe", "'id': 'drunk'"), "{'archetype': '<absent>'}");
    expect_error(attempt("configure", "'rules': {'archetypes.x': {'beliefs.decay': 2}}"),
                 "bad_request", "archetypes.x.beliefs.decay", "from 0 to 1");
    expect_error(attempt("configure", "'rules': {'archetypes.x': 3}"), "bad_request",
                 "archetypes.x", "a map of rules");
}

Test(rules, short_days_and_a_five_day_week_date_things)
{
    rules_are(
        "'calendar': {'day_length': 24000, 'weekdays': ['Sun', 'Moon', 'Star', 'Wind', 'Rain']}");
    does("'task': 'dig', 'importance': 1, 't': %d", 3 * 24000 + 19000);
    does("'task': 'fish', 'importance': 1, 't': %d", 5 * 24000 + 6000);
    advance_to(6 * 24000 + 12000);
    expect(memory_of("ann"),
           "{'episodes': [{'when': {'days_ago': 3, 'weekday': 'Wind', 'part': 'evening'}},"
           " {'when': {'days_ago': 1, 'weekday': 'Sun', 'label': 'yesterday morning'}}]}");
    expect_text(tasks_of(recalls("'when': 'last week'")), "dig");
    expect_text(tasks_of(recalls("'when': 'this week'")), "fish");
    expect_text(tasks_of(recalls("'when': 'Wind evening'")), "dig");
}

Test(rules, a_list_written_as_one_string_is_refused)
{
    static const char *const cases[][2] = {
        {"calendar.weekdays", "'Fireday, Waterday'"},
        {"calendar.weekdays", "'Fireday Waterday'"},
        {"calendar.weekdays", "['Fireday;Waterday']"},
        {"timing.during", "'eat, sleep'"},
        {"timing.after", "'eat|sleep'"},
        {"attributes.hair.mutates_to.red", "'brown, fair'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_error(attempt("configure", "'rules': {'%s': %s}", cases[i][0], cases[i][1]),
                     "bad_request", cases[i][0], "takes a list");
    rules_are("'calendar.weekdays': 'Everyday', 'timing.during': 'eat lunch', "
              "'timing.after': ['eat, then nap']");
}

Test(rules, such_a_string_that_is_already_stored_keeps_its_meaning)
{
    const char *stored = "{\"\": {\"calendar.weekdays\": \"Fireday, Waterday\"}}";
    struct fault fault;
    struct rules *rules = rules_parse(text_of(stored), NULL, &fault);
    cr_assert(rules && rules->calendar.weekday_count == 1);
    struct rules *changed = rules_with(rules, parse("{'seed': 1}"), &fault);
    cr_assert(changed, "%s", fault.message);
    rules_release(changed);
    rules_release(rules);
}
