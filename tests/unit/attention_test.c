// The attention filter, the short-term fields, and memory for objects.
#include "store/mind/mind.h"
#include "tests/unit/fixture.h"

MODEL_SUITE(attention);

#define looks(format, ...) ok("see", "'npc': 'ann', " format, ##__VA_ARGS__)
#define finds(format, ...) at(ok("where", "'npc': 'ann', " format, ##__VA_ARGS__), "sightings")

static json_t *fields(void)
{
    return ok("stm", "'npc': 'ann'");
}

Test(attention, each_look_lets_through_the_most_salient_new_object)
{
    ok("entity", "'id': 'fire', 'salience': 0.9, 'affords': ['warm', 'cook']");
    ok("entity", "'id': 'dust', 'salience': 0.09");
    const char *room = "'objects': ['dust', 'cup', 'fire', 'pot', 'cup'], 'place': 'hut'";
    expect(looks("%s", room),
           "{'noticed': ['fire'], 'suggests': ['warm', 'cook'], 'remembered': null}");
    expect(looks("%s", room), "{'noticed': ['cup'], 'suggests': []}");
    expect(looks("%s", room), "{'noticed': ['pot']}");
    expect(looks("%s", room), "{'noticed': []}");
    expect(finds("'subject': 'dust'"), "[]");
    expect(looks("%s, 'looking_for': 'dust'", room), "{'noticed': ['dust']}");
    expect(looks("%s, 'looking_for': 'cook'", room), "{'noticed': ['fire'], 'remembered': null}");

    rules_are("'attention.per_look': 2");
    expect(looks("%s, 't': 300", room), "{'noticed': ['fire', 'cup']}");
}

Test(attention, a_goal_makes_what_affords_it_salient)
{
    ok("entity", "'id': 'bread', 'salience': 0, 'affords': 'eat'");
    ok("context", "'npc': 'ann', 'goals': {'eat': 0.2, 'play': 1}");
    expect(looks("'objects': ['bread', 'ball']"), "{'noticed': ['ball']}");
    ok("context", "'npc': 'ann', 'goals': {'eat': 0.31}, 't': 1000");
    expect(looks("'objects': ['ball', 'bread']"), "{'noticed': ['bread'], 'suggests': ['eat']}");
}

Test(attention, an_item_fades_after_five_minutes_unless_seen_or_used_again)
{
    rules_are("'attention.per_look': 3");
    looks("'objects': ['cup', 'pot', 'axe'], 'place': 'hut', 't': 0");
    expect(looks("'objects': 'cup', 't': 200"), "{'noticed': []}");
    does("'task': 'chop', 'objects': 'axe', 't': 250");
    advance_to(299);
    cr_assert(json_array_size(at(fields(), "perception")) == 3);
    advance_to(300);
    expect(fields(), "{'perception': [{'subject': 'cup'}, {'subject': 'axe', 'place': 'hut', 't': "
                     "0}], 'memory': []}");
    advance_to(550);
    expect(fields(), "{'perception': [], 'tasks': []}");
    expect(finds("'subject': 'pot'"), "[{'place': 'hut', 't': 0, 'via': 'saw'}]");
}

Test(attention, the_task_fields_hold_what_is_open_or_just_over)
{
    does("'task': 'wake', 't': 0");
    begins("'task': ['cook', 'stir'], 't': 10");
    ok("do", "'actor': 'bo', 'task': 'knock', 'witnesses': 'ann', 't': 305");
    expect(
        fields(),
        "{'tasks': [{'task': ['cook']}, {'task': ['cook', 'stir']}], 'others': [{'actor': 'bo'}]}");
    advance_to(605);
    expect(fields(), "{'tasks': [{}, {'end': null}], 'others': []}");
}

Test(attention, the_newer_place_is_believed_until_the_object_is_missed_there)
{
    looks("'objects': 'knife', 'place': 'A', 't': 0");
    looks("'objects': 'knife', 'place': 'B', 't': %d", DAY);
    expect(finds("'subject': 'knife'"),
           "[{'place': 'B', 'trust': 1}, {'place': 'A', 'trust': 0.5}]");
    expect(finds("'subject': 'knife', 'when': 'yesterday'"), "[{'place': 'A'}]");
    const char *search = "'objects': [], 'looking_for': 'knife'";
    expect(looks("%s, 'place': 'C', 't': %d", search, DAY + HOUR),
           "{'remembered': {'subject': 'knife', 'place': 'B'}}");
    expect(fields(), "{'perception': [], 'memory': [{'place': 'B', 't': %d}]}", DAY);
    looks("'objects': [], 'place': 'B', 't': 5"); // an older look refutes nothing
    expect(finds("'subject': 'knife'"), "[{'place': 'B'}, {}]");
    expect(looks("%s, 'place': 'B'", search), "{'remembered': {'place': 'A'}}");
    expect(looks("%s, 'place': 'A'", search), "{'remembered': null}");
    expect(finds("'subject': 'knife'"), "[]");
}

Test(attention, within_one_tick_the_later_look_wins)
{
    for (const char *place = "ABCAB"; *place; place++) {
        looks("'objects': 'knife', 'place': '%c'", *place);
        expect(at(finds("'subject': 'knife'"), "0"), "{'place': '%c'}", *place);
    }
    does("'task': 'cut', 'objects': 'knife', 'place': 'C'");
    expect(finds("'subject': 'knife'"), "[{'place': 'C'}, {'place': 'B'}, {'place': 'A'}]");
}

Test(attention, a_state_makes_a_sighting_of_its_own_and_use_keeps_it)
{
    looks("'objects': {'id': 'door', 'state': 'shut'}, 'place': 'hut', 't': 0");
    looks("'objects': [{'id': 'door', 'state': 'open'}], 'place': 'hut', 't': 10");
    looks("'objects': [{'state': 'open', 'id': 'door'}], 'place': 'hut', 't': 20");
    does("'task': 'oil', 'target': 'door', 'place': 'hut', 't': 30");
    expect(finds("'subject': 'door'"), "[{'state': 'open', 't': 30}, {'state': 'shut', 't': 0}]");
    expect(fields(), "{'perception': [{'state': 'open'}]}");
}

Test(attention, use_and_affordance_both_say_what_serves_a_task)
{
    ok("entity", "'id': 'sword', 'affords': 'slice'");
    looks("'objects': 'sword', 'place': 'wall', 't': 0");
    does("'task': ['eat', 'cook', 'slice'], 'objects': 'knife', 'target': 'loaf', 'place': 'hut', "
         "'t': 10");
    does("'task': ['eat', 'sip'], 'objects': 'cup', 't': 20");
    expect(finds("'for': 'slice'"), "[{'subject': 'knife', 'place': 'hut'}, {'subject': 'sword'}]");
    expect(finds("'for': 'eat'"), "[{'subject': 'knife'}]");
    expect(
        looks("'objects': ['hat', 'cup'], 'place': 'inn', 'looking_for': 'eat', 't': %d", 3 * DAY),
        "{'noticed': ['cup']}");
    expect(ok("where", "'npc': 'ann', 'for': 'fly'"), "{'sightings': []}");
    expect(ok("forget", "'npc': 'ann', 'subject': 'knife'"), "{'forgotten': 1}");
    expect(finds("'for': 'cook'"), "[]");
}

Test(attention, sightings_are_forgotten_by_their_saliency)
{
    ok("entity", "'id': 'crown', 'salience': 0.7");
    for (int i = 0; i < 2; i++)
        looks("'objects': ['crown', 'cup'], 'place': 'hall'");
    const int days[][2] = {{14, 2}, {15, 1}, {76, 1}, {77, 0}};
    for (size_t i = 0; i < COUNT_OF(days); i++) {
        advance_to_day(days[i][0]);
        expect(ok("stats", ""), "{'sightings': %d}", days[i][1]);
    }
}

Test(attention, the_papers_forgetting_leaves_sightings_and_the_cap_takes_the_faintest)
{
    rules_are("'forgetting.mode': 'paper', 'limits.sightings': 2");
    ok("entity", "'id': 'crown', 'salience': 0.7");
    for (const char *const *id = (const char *[]){"crown", "cup", "pot", NULL}; *id; id++)
        does("'task': 'hold', 'objects': '%s', 'place': 'hall'", *id);
    advance_to_day(999);
    expect(finds("'for': 'hold'"), "[{'subject': 'pot'}]"); // the crown's use was the oldest
    expect(finds("'subject': 'crown'"), "[{'place': 'hall'}]");
    expect(finds("'subject': 'cup'"), "[]");
}

Test(attention, a_person_is_found_by_deeds_and_by_whereabouts)
{
    sees("ann", "bo", "'place': 'inn', 't': %d", 7 * HOUR);
    does("'task': 'greet', 'target': 'bo', 'place': 'mill', 't': %d", 8 * HOUR);
    expect(finds("'subject': 'bo'"), "[{'place': 'mill'}, {'place': 'inn'}]");
}

Test(attention, the_last_time_of_a_task_comes_from_an_index_that_keeps_up)
{
    for (int i = 0; i < 2000; i++) {
        does("'task': ['g%d', 's%d'], 'importance': %f, 't': %d", i % 3, i % 7, i % 2 ? 0.1 : 0.5,
             i * 500);
        if (i % 97 == 0)
            ok("do", "'actor': 'bo', 'task': ['s1', 's1'], 'witnesses': 'ann'");
        if (i % 41 != 40)
            continue;
        json_t *all = at(recalls("'about': 's1', 'limit': 10000"), "episodes");
        json_t *times = at(ok("when", "'npc': 'ann', 'about': 's1', 'limit': 10000"), "times");
        cr_assert(json_array_size(times) == json_array_size(all));
        cr_assert(json_equal(at(times, "0"), json_array_get(all, json_array_size(all) - 1)));
    }
    const struct entity *ann =
        world_find(rig.store->worlds.by_name[0].stored->world, text_of("ann"));
    expect(ok("why", "'npc': 'ann', 'task': 's4'"), "{'reasons': ['g1']}");
    cr_assert(ann->mind->history.index != NULL);
}

Test(attention, bad_calls_name_their_cause)
{
    static const char *const cases[][2] = {{"{'state': 'hot'}", "no `id`"},
                                           {"[{'id': 'a', 'colour': 1}]", "another key"},
                                           {"[{'id': 'a', 'state': [1]}]", "a list"},
                                           {"[['a']]", "a list"},
                                           {"true", "it is"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_error(attempt("see", "'npc': 'ann', 'objects': %s", cases[i][0]), "bad_request",
                     "objects", cases[i][1]);
    rules_are("'limits.objects': 1");
    expect_error(attempt("see", "'npc': 'ann', 'objects': ['a', 'b']"), "too_large", "objects",
                 "limits.objects");
    looks("'objects': {}");
    expect_error(attempt("where", "'npc': 'ann'"), "bad_request", "subject", "`for`");
    expect_error(attempt("where", "'npc': 'ann', 'subject': 'a', 'for': 'b'"), "bad_request",
                 "subject", "both");
}
