// What goes into chronobags, and the answers that come out of them.
#include "tests/unit/fixture.h"

MODEL_SUITE(chronobags);

static json_t *nodes_of(const char *bag, const char *cues)
{
    return at(ok("associate", "'npc': 'ann', 'bag': '%s', %s", bag, cues), "nodes");
}

Test(chronobags, a_link_stored_one_to_five_times)
{
    const double weights[] = {0.5, 0.5927, 0.6792, 0.7549, 0.8176};
    for (int i = 0; i < 5; i++) {
        does("'task': 'cook', 'objects': 'pot', 't': %d", 6 * HOUR + 600 * i);
        json_t *nodes = nodes_of("day", "'task': 'cook'");
        expect(nodes, "[{'kind': 'object', 'name': 'pot'}, {'kind': 'part', 'name': 'morning'}]");
        expect_near(number_at(nodes, "0.activation"), weights[i], 0.00005);
    }
}

Test(chronobags, nothing_is_stored_again_until_the_activity_or_the_concept_changes)
{
    for (int t = 12 * HOUR - 90; t <= 12 * HOUR + 90; t += 30)
        does("'task': 'hammer', 't': %d", t);
    begins("'task': 'rest', 'place': 'inn', 't': %d", 13 * HOUR);
    begins("'task': 'rest', 'place': 'inn', 'text': 'still', 't': %d", 14 * HOUR);
    expect(nodes_of("usual", "'task': 'hammer'"),
           "[{'name': 'afternoon', 'activation': 1}, {'name': 'morning', 'activation': 1}]");
    advance_to(DAY + HOUR);
    expect(nodes_of("usual", "'object': 'inn'"),
           "[{'name': 'night', 'activation': 1.95}, {'activation': 0.95}, {'activation': 0.95}]");
}

Test(chronobags, a_stop_that_comes_late_stores_only_what_lasted)
{
    advance_to_day(5);
    begins("'task': 'rest', 't': %d", DAY + 6 * HOUR);
    nodes_of("week", "'task': 'rest'");
    ok("stop", "'actor': 'ann', 't': %d", DAY + 12 * HOUR);
    expect(nodes_of("day", "'ago': 4, 'task': 'rest'"), "[{'name': 'morning', 'activation': 0.5}]");
    expect(nodes_of("usual", "'task': 'rest'"), "[{'activation': 1}]");
}

Test(chronobags, a_goal_wins_a_tie_with_its_steps_and_finer_cues_take_a_share)
{
    does("'task': ['z', 'm', 'a'], 't': %d", 11 * HOUR);
    expect(nodes_of("week", "'part': 'Mornings'"), "[{'name': 'z'}, {'name': 'm'}, {'name': 'a'}]");
    expect(nodes_of("week", "'part': 'around noon', 'limit': 1"), "[{'activation': 0.25}]");
    expect(nodes_of("week", "'part': 'after lunch'"), "[]");
    expect(nodes_of("week", "'task': 'never done'"), "[]");
    expect(nodes_of("week", "'part': 'morning', 'ago': 9007199254740992"), "[]");
}

static void play_cards_on_four_evenings(void)
{
    for (int day = 0; day < 7; day++) {
        does("'task': ['work', 'saw'], 't': %d, 'end': %d", day * DAY + 8 * HOUR,
             day * DAY + 11 * HOUR);
        if (day % 2 == 0)
            does("'task': ['cards', 'deal'], 'with': 'bo', 't': %d", day * DAY + 19 * HOUR);
    }
}

Test(chronobags, four_evenings_blend_once_the_days_are_gone)
{
    play_cards_on_four_evenings();
    expect(recalls("'when': 'this week'"), "{'gist': []}");
    advance_to_day(7 + 18);
    const char *cards = "{'task': 'cards', 'part': 'evening', 'bag': 'week', 'ago': 3, 'label': "
                        "'some evenings three weeks ago', 'from': 0, 'to': 604800}";
    expect(recalls("'from': 0, 'to': %d", 7 * DAY),
           "{'episodes': [], 'gist': [{'task': 'work', 'part': 'morning', 'bag': 'week'}, %s]}",
           cards);
    expect(recalls("'when': 'evenings'"), "{'gist': [%s]}", cards);
    expect(recalls("'about': 'bo'"), "{'gist': [%s]}", cards);
    expect(recalls("'about': 'deal'"), "{'gist': [%s]}", cards);
    expect(recalls("'via': 'saw'"), "{'gist': []}");
    expect(recalls("'from': %d, 'to': %d", 7 * DAY, 14 * DAY), "{'gist': []}");
    expect(ok("when", "'npc': 'ann', 'about': 'cards'"),
           "{'times': [], 'blended': [%s], 'usual': [{'part': 'evening'}]}", cards);
    expect(ok("when", "'npc': 'ann', 'about': 'bo'"), "{'blended': [%s]}", cards);
    advance_to_day(56);
    expect(memory_of("ann"), "{'gist': []}");
}

Test(chronobags, a_single_day_takes_the_shortest_bag_and_a_remembered_episode_hides_its_blend)
{
    does("'task': 'duel', 'importance': 0.1, 't': %d", 6 * HOUR);
    does("'task': 'fish', 'importance': 0.1, 't': %d", 3 * DAY + 6 * HOUR);
    does("'task': 'fish', 'importance': 0.1, 't': %d", 5 * DAY + 6 * HOUR);
    expect(recalls("'when': 'day 0'"), "{'episodes': [], 'gist': [{'task': 'duel', 'bag': 'pair', "
                                       "'ago': 2, 'label': 'some morning about five days ago'}]}");
    expect(recalls("'when': 'this week'"),
           "{'gist': [{'task': 'fish', 'bag': 'pair'}, {'task': 'duel', 'bag': 'week'}]}");
}

Test(chronobags, when_gives_the_most_exact_episodes_the_latest_first)
{
    play_cards_on_four_evenings();
    does("'task': ['work', 'saw'], 'objects': 'log', 't': %d", 7 * DAY);
    expect_text(tasks_of(parse("{'episodes': %s}",
                               spell(at(ok("when", "'npc': 'ann', 'about': 'log'"), "times")))),
                "work/saw");
    expect(ok("when", "'npc': 'ann', 'about': 'cards', 'limit': 2"),
           "{'times': [{'task': ['cards'], 'when': {'days_ago': 1}}, {'when': {'days_ago': 3}}], "
           "'blended': []}");
}

Test(chronobags, the_commonplace_can_be_left_out_of_day_bags)
{
    rules_are("'timing.day_bags': 'uncommon'");
    play_cards_on_four_evenings();
    expect(nodes_of("day", "'part': 'morning'"), "[]");
    expect(nodes_of("day", "'part': 'morning', 'ago': 6"), "[{'name': 'work'}, {'name': 'saw'}]");
    expect(nodes_of("day", "'part': 'evening', 'limit': 1"), "[{'name': 'cards'}]");
    expect(nodes_of("pair", "'part': 'morning', 'limit': 1"), "[{'name': 'work'}]");
}

Test(chronobags, what_a_designer_cuts_out_does_not_return_as_a_blend)
{
    play_cards_on_four_evenings();
    does("'task': ['sup', 'steal'], 'objects': 'pie', 'key': 'k', 't': %d", 7 * DAY);
    advance_to_day(8);
    does("'task': 'lie', 'key': 'l'");
    ok("forget", "'npc': 'ann', 'episode': 'k'"), ok("forget", "'npc': 'ann', 'episode': 'l'");
    expect(recalls("'when': 'this week'"), "{'gist': []}");
    expect(nodes_of("usual", "'task': ['steal', 'lie'], 'object': 'pie'"), "[]");
    expect(nodes_of("usual", "'task': 'cards'"), "[{'name': 'evening'}]");
}

static int64_t bytes_after(int first_day, int last_day, const char *task)
{
    for (int i = first_day * 25; i < last_day * 25; i++)
        notify(game, "do", "{'actor': 'ann', 'task': ['g%d', '%s'], 'objects': 'o%d', 't': %d}",
               i % 7, path_of(task, i).text, i % 11, i / 25 * DAY + i % 25 * 3000);
    return integer_at(ok("stats", ""), "bytes");
}

Test(chronobags, a_mind_levels_off_even_if_no_label_ever_repeats)
{
    int64_t at_first = bytes_after(0, 120, "label %d");
    cr_assert(bytes_after(120, 365, "label %d") < at_first + at_first / 8);
}

Test(chronobags, over_the_cap_the_oldest_storings_leave_the_bags_but_still_count)
{
    rules_are("'limits.storings': 8");
    play_cards_on_four_evenings();
    advance_to_day(7);
    expect(nodes_of("day", "'part': 'morning', 'ago': 7"), "[]");
    expect(nodes_of("day", "'part': 'morning', 'ago': 1, 'limit': 1"), "[{'name': 'work'}]");
    expect(nodes_of("usual", "'task': 'work'"), "[{'activation': %f}]",
           0.95 * (1 - pow(0.95, 7)) / 0.05);
}

Test(chronobags, a_calendar_of_its_own_gives_the_bags_and_concepts)
{
    rules_are("'calendar': {'day_length': 24000, 'weekdays': ['a', 'b', 'c'], 'first_weekday': 2, "
              "'parts': {'sun': [6, 18], 'moon': [18, 6]}}");
    does("'task': 'mine', 't': 17000, 'end': 25000");
    advance_to(25000);
    expect(nodes_of("week", "'task': 'mine'"), "[{'name': 'moon', 'activation': 0.5}]");
    expect(nodes_of("week", "'task': 'mine', 'ago': 1"),
           "[{'activation': 0.475}, {'activation': 0.475}]");
    expect(ok("concepts", "'npc': 'ann'"), "{'learned': false, 'concepts': [{'name': 'sun', "
                                           "'hours': [6, 18], 'contexts': []}, {'name': 'moon'}]}");
}

Test(chronobags, context_replaces_each_map_that_is_given)
{
    ok("context", "'npc': 'ann', 'states': {'hungry': 0.5, 'cold': true}, 'goals': {'Eat': 1}");
    ok("context", "'npc': 'ann', 'goals': []");
    expect_text(spell(at(ok("describe", "'id': 'ann'"), "states")),
                spell(parse("{'cold': 1.0, 'hungry': 0.5}")));
    expect_text(spell(at(ok("describe", "'id': 'ann'"), "goals")), "{}");
}

Test(chronobags, bad_calls_name_their_cause)
{
    does("'task': 'wake'");
    expect_error(attempt("associate", "'npc': 'ann', 'bag': 'month', 'task': 'a'"), "bad_request",
                 "bag", "week");
    expect_error(attempt("associate", "'npc': 'ann', 'bag': 'day'"), "bad_request", "part",
                 "needs a cue");
    expect_error(attempt("associate", "'npc': 'ann', 'bag': 'day', 'part': 'teatime'"),
                 "bad_request", "part", "after lunch");
    expect_error(attempt("associate", "'npc': 'ann', 'bag': 'usual', 'ago': 1, 'task': 'a'"),
                 "bad_request", "ago", "");
    expect_error(attempt("context", "'npc': 'ann', 'states': {'hungry': 80}"), "bad_request",
                 "states", "hungry");
    expect_error(attempt("context", "'npc': 'ann', 'goals': {'Eat': 'yes'}"), "bad_request",
                 "goals", "Eat");
    expect_error(attempt("configure", "'rules': {'timing.during': {'Eat': 1}}"), "bad_request",
                 "timing.during", "list");
    expect_error(attempt("configure", "'rules': {'timing.day_bags': 'rare'}"), "bad_request",
                 "timing.day_bags", "uncommon");
}
