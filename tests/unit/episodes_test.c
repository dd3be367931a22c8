// How deeds become episodes.
#include "tests/unit/fixture.h"

MODEL_SUITE(episodes);

Test(episodes, each_level_is_an_episode_and_details_belong_to_the_last)
{
    int64_t id = does("'task': ['Eat', 'Cook'], 't': 100, 'end': 160, 'place': 'hut', 'target': "
                      "'hen', 'objects': ['pot'], 'with': ['bo'], 'why': 'hunger', 'importance': "
                      "0.6, 'valence': -0.25, 'text': 'hi', 'data': {'a': [1, null]}, 'key': 'k'");
    expect(memory_of("ann"),
           "{'next': null, 'gist': [], 'episodes': ["
           "{'id': %d, 'parent': '<absent>', 'task': ['Eat'], 'start': 100, 'end': 160, 'place': "
           "'<absent>',"
           " 'objects': ['pot'], 'with': [], 'why': '<absent>', 'importance': 0.6, 'valence': 0},"
           "{'id': %d, 'parent': %d, 'task': ['Eat', 'Cook'], 'actor': 'ann', 'via': 'self',"
           " 'place': 'hut', 'target': 'hen', 'objects': ['pot'], 'with': ['bo'], 'why': 'hunger',"
           " 'valence': -0.25, 'text': 'hi', 'data': {'a': [1, null]}, 'key': 'k', 'count': 1}]}",
           (int)id - 1, (int)id, (int)id - 1);
}

Test(episodes, a_parent_continues_across_a_minute_and_no_more)
{
    does("'task': ['Eat', 'Cook'], 't': 0, 'end': 100, 'objects': ['pot']");
    does("'task': ['Eat', 'Chew'], 't': 160, 'end': 200, 'objects': ['spoon', 'pot']");
    does("'task': ['Eat', 'Wash'], 't': 261");
    expect(memory_of("ann"), "{'episodes': [{'start': 0, 'end': 200, 'objects': ['pot', 'spoon']},"
                             "{'parent': 1}, {'parent': 1}, {'start': 261}, {'parent': 4}]}");
}

Test(episodes, a_minute_is_on_the_dial_whatever_the_length_of_a_day)
{
    ok("configure", "'rules': {'calendar': {'day_length': 24000}}");
    does("'task': ['Eat', 'Cook'], 't': 0");
    does("'task': ['Eat', 'Chew'], 't': 16");
    does("'task': ['Eat', 'Wash'], 't': 33");
    expect_text(tasks_of(memory_of("ann")), "Eat Eat/Cook Eat/Chew Eat Eat/Wash");
}

Test(episodes, a_parent_is_as_important_as_its_most_important_child)
{
    does("'task': ['Idle', 'Yawn'], 't': 0, 'importance': 0.1");
    expect(memory_of("ann"), "{'episodes': [{'importance': 0.1}, {}]}");
    does("'task': ['Idle', 'Hum'], 't': 1, 'importance': 0.2");
    does("'task': ['Idle', 'Blink'], 't': 2, 'importance': 0.05");
    expect(at(memory_of("ann"), "episodes.0"), "{'importance': 0.2}");
    begins("'task': 'Fight', 't': 3, 'importance': 0.9");
    does("'task': ['Fight', 'Swing'], 't': 4");
    expect(at(memory_of("ann"), "episodes.4"), "{'task': ['Fight'], 'importance': 0.9}");
}

Test(episodes, repeats_are_counted)
{
    int64_t first = does("'task': ['Smith', 'Hammer'], 't': 0, 'objects': ['anvil']");
    cr_assert(does("'task': ['Smith', 'Hammer'], 't': 60, 'objects': ['anvil']") == first);
    cr_assert(does("'task': ['Smith', 'Hammer'], 't': 120, 'end': 130, 'objects': 'anvil'") ==
              first);
    expect(memory_of("ann"), "{'episodes': [{'count': 1, 'end': 130}, {'count': 3, 'end': 130}]}");
}

Test(episodes, what_differs_or_is_singular_is_no_repeat)
{
    static const char *const details[] = {
        "'place': 'x'", "'objects': ['x']", "'with': ['x']",   "'target': 'x'",  "'why': 'x'",
        "'valence': 1", "'importance': 1",  "'secret': true",  "'pinned': true", "'text': ''",
        "'data': 0",    "'key': 'x'",       "'witnesses': 'x'"};
    for (size_t i = 0; i < COUNT_OF(details); i++) {
        int64_t plain = does("'task': 'Nod'");
        cr_assert(does("'task': 'Nod', %s", details[i]) == plain + 1, "%s", details[i]);
    }
    cr_assert(does("'task': 'Say', 'text': 'a'") != does("'task': 'Say', 'text': 'a'"));
    int64_t before = does("'task': 'Hop'");
    does("'task': 'Skip'");
    cr_assert(does("'task': 'Hop'") == before + 2, "only the latest sibling can be repeated");
    cr_assert(does("'task': 'Hop', 't': 61") == before + 3);
}

Test(episodes, begin_ends_only_the_levels_that_differ)
{
    begins("'task': ['Work', 'Bake', 'Knead'], 't': 10");
    int64_t shape = begins("'task': ['Work', 'Bake', 'Shape'], 't': 500, 'place': 'table'");
    cr_assert(begins("'task': ['Work', 'Bake', 'Shape'], 't': 600, 'place': 'table'") == shape);
    begins("'task': ['Work', 'Sell'], 't': 900");
    expect(memory_of("ann"),
           "{'episodes': [{'start': 10, 'end': null}, {'end': 900}, {'end': 500},"
           "{'start': 500, 'end': 900, 'count': 1}, {'parent': 1, 'end': null}]}");
    ok("stop", "'actor': 'ann', 't': 1000");
    expect(memory_of("ann"), "{'episodes': [{'end': 1000}, {}, {}, {}, {'end': 1000}]}");
}

Test(episodes, begin_with_other_details_starts_a_new_episode)
{
    begins("'task': ['Patrol', 'Walk'], 't': 0, 'place': 'gate'");
    begins("'task': ['Patrol', 'Walk'], 't': 5, 'place': 'wall'");
    expect(memory_of("ann"), "{'episodes': [{'end': null}, {'end': 5}, {'place': 'wall'}]}");
}

Test(episodes, begin_of_a_shorter_path_goes_back_up_and_may_describe_that_level)
{
    begins("'task': ['Work', 'Saw'], 't': 0, 'objects': ['saw']");
    cr_assert(begins("'task': 'Work', 't': 9, 'objects': ['bench'], 'place': 'yard'") == 1);
    cr_assert(begins("'task': 'Work', 't': 12, 'objects': ['bench'], 'place': 'yard'") == 1);
    expect(memory_of("ann"), "{'episodes': [{'end': null, 'place': 'yard', 'objects': ['bench', "
                             "'saw']}, {'end': 9}]}");
}

Test(episodes, a_begin_or_stop_before_the_open_stack_conflicts)
{
    begins("'task': 'Sleep', 't': 100");
    expect_error(attempt("begin", "'actor': 'ann', 'task': 'Eat', 't': 99"), "conflict", "t",
                 "100");
    expect_error(attempt("stop", "'actor': 'ann', 't': 99"), "conflict", "t", "100");
    expect(memory_of("ann"), "{'episodes': [{'end': null}]}");
}

Test(episodes, activities_overlap)
{
    begins("'task': 'Cook', 't': 0");
    does("'task': ['Party', 'Dance'], 't': 10, 'end': 5000");
    does("'task': 'Sneeze', 't': 20");
    does("'task': ['Cook', 'Stir'], 't': 3000");
    does("'task': ['Party', 'Sing'], 't': 4000");
    expect(memory_of("ann"), "{'episodes': [{'id': 1, 'end': null}, {'id': 2, 'end': 5000}, {}, {},"
                             "{'parent': 1}, {'parent': 2}]}");
}

Test(episodes, a_stack_left_open_is_closed_after_max_jump_days)
{
    begins("'task': 'Wait', 't': 100, 'importance': 0.8");
    advance_to(30 * DAY + 99);
    expect(memory_of("ann"), "{'episodes': [{'end': null}]}");
    advance_to(33 * (int64_t)DAY);
    expect(memory_of("ann"), "{'episodes': [{'end': %d}]}", 30 * DAY + 100);
}

Test(episodes, a_late_event_keeps_its_own_time_and_joins_nothing)
{
    does("'task': ['Eat', 'Cook'], 't': %d", 10 * DAY + 9 * HOUR);
    does("'task': ['Eat', 'Cook'], 't': %d", 10 * DAY + 9 * HOUR - 1);
    does("'task': 'Wed', 't': %d", 3 * DAY + 14 * HOUR);
    expect_text(tasks_of(memory_of("ann")), "Wed Eat Eat/Cook Eat Eat/Cook");
    expect(recalls("'when': 'a week ago'"),
           "{'episodes': [{'when': {'days_ago': 7, 'weekday': 'Thursday', 'part': 'afternoon', "
           "'label': 'a week ago'}}]}");
    expect(ok("stats", ""), "{'clock': %d}", 10 * DAY + 9 * HOUR);
}

Test(episodes, ten_events_in_one_tick_come_back_in_order)
{
    for (const char *name = "jcahebifdg"; *name; name++)
        does("'task': '%c', 't': 5", *name);
    expect_text(tasks_of(memory_of("ann")), "j c a h e b i f d g");
}

Test(episodes, a_witness_gets_one_flat_record_without_the_why)
{
    int64_t id = does("'task': ['Rob', 'Grab'], 't': 7, 'end': 9, 'why': 'greed', 'target': 'cy', "
                      "'with': 'di', 'objects': ['purse'], 'text': 'x', 'key': 'theft', 'seen_as': "
                      "'ghost', 'witnesses': ['bo', 'bo', 'ann']");
    expect(
        memory_of("bo"),
        "{'episodes': [{'id': %d, 'parent': '<absent>', 'actor': 'ghost', 'true_actor': "
        "'<absent>', 'via': "
        "'saw', 'task': ['Rob', 'Grab'], 'start': 7, 'end': 7, 'why': '<absent>', 'target': 'cy', "
        "'with': ['di'], 'objects': ['purse'], 'text': 'x', 'key': 'theft'}]}",
        (int)id);
    expect(ok("recall", "'npc': 'bo', 'truth': true, 'depth': 1"),
           "{'episodes': [{'true_actor': 'ann'}]}");
    expect(memory_of("ann"), "{'episodes': [{'via': 'self'}, {'actor': 'ann'}]}");
    for (const char *const *id_of = (const char *[]){"cy", "di", "purse", NULL}; *id_of; id_of++)
        expect(memory_of(*id_of), "{'episodes': []}");
}

Test(episodes, a_key_is_unique_while_anyone_remembers_it)
{
    does("'task': ['Rob', 'Grab'], 't': 0, 'key': 'theft', 'witnesses': ['bo']");
    advance_to(14 * (int64_t)DAY);
    expect_text(tasks_of(memory_of("ann")), "Rob");
    expect_error(attempt("do", "'actor': 'cy', 'task': 'x', 'key': 'theft'"), "conflict", "key",
                 "theft");
    advance_to(15 * (int64_t)DAY); // and bo is not visited before the key is wanted
    ok("do", "'actor': 'cy', 'task': 'x', 'key': 'theft'");
}

Test(episodes, a_parent_keeps_a_bounded_number_of_objects)
{
    for (int i = 0; i < 200; i++)
        does("'task': ['Loot', 'Take'], 't': %d, 'objects': ['item%d']", i, i);
    advance_to(5 * (int64_t)DAY);
    json_t *objects = at(memory_of("ann"), "episodes.0.objects");
    cr_assert(json_array_size(objects) == 128);
    expect_text(string_at(objects, "127"), "item127");
}

Test(episodes, a_parent_continues_through_a_crowd_of_children_in_one_tick)
{
    for (int i = 0; i < 1000; i++)
        does("'task': ['Shop', 'Buy%d'], 't': 10", i);
    does("'task': ['Shop', 'Buy999']");
    expect_text(tasks_of(recalls("'depth': 1")), "Shop");
    expect(recalls("'about': 'Buy999'"), "{'episodes': [{'count': 2}]}");
}
