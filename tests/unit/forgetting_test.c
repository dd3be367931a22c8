// What the nights and the cap take.
#include "tests/unit/fixture.h"

MODEL_SUITE(forgetting);

static size_t remembered(void)
{
    return json_array_size(at(memory_of("ann"), "episodes"));
}

Test(forgetting, the_table_holds_to_the_day)
{
    static const struct {
        double importance;
        int last_day[4];
    } table[] = {{0.3, {14, 3, 1, 0}}, {0.7, {76, 19, 8, 4}}, {1.0, {INT32_MAX, 39, 17, 9}}};
    for (size_t row = 0; row < COUNT_OF(table); row++) {
        ok("hello", "'world': 'row%zu'", row);
        does("'task': ['a', 'b', 'c', 'd'], 't': %d, 'importance': %g", DAY - 1,
             table[row].importance);
        for (int day = 0; day <= 400; day++) {
            advance_to((int64_t)day * DAY);
            size_t expected = 0;
            for (size_t level = 0; level < 4; level++)
                expected += day <= table[row].last_day[level];
            cr_assert(remembered() == expected, "importance %g, day %d", table[row].importance,
                      day);
        }
    }
}

Test(forgetting, an_episode_exactly_at_the_threshold_stays)
{
    does("'task': 'a', 't': 0, 'importance': 0.32");
    advance_to(16 * (int64_t)DAY);
    expect(memory_of("ann"), "{'episodes': [{'retention': 0.08}]}");
    advance_to(17 * (int64_t)DAY);
    cr_assert(remembered() == 0);
}

Test(forgetting, age_counts_from_the_end_and_open_episodes_stay)
{
    does("'task': 'Voyage', 't': 0, 'end': %d", 10 * DAY);
    begins("'task': ['a', 'b', 'c', 'd'], 't': 1, 'importance': 0");
    advance_to(24 * (int64_t)DAY);
    cr_assert(remembered() == 5);
    advance_to(25 * (int64_t)DAY);
    expect_text(tasks_of(memory_of("ann")), "a a/b a/b/c a/b/c/d");
}

Test(forgetting, landmarks_and_pins_outlast_a_century)
{
    // A 32-bit 0.9.
    does("'task': 'Wed', 't': 0, 'importance': 0.8999999761581421, 'witnesses': 'bo'");
    does("'task': 'Feast', 't': 100, 'importance': 0.89");
    does("'task': ['Quest', 'Find', 'Ring'], 't': 200, 'pinned': true, 'witnesses': 'bo'");
    does("'task': ['Quest', 'Nap'], 't': 201, 'objects': ['bed']");
    advance_to(36500 * (int64_t)DAY);
    expect_text(tasks_of(memory_of("ann")), "Wed Quest Quest/Find Quest/Find/Ring");
    expect(memory_of("ann"), "{'episodes': [{'landmark': true}, {'objects': ['bed'], 'pinned': "
                             "false}, {}, {'pinned': true}]}");
    expect_text(tasks_of(memory_of("bo")), "Wed Quest/Find/Ring");
}

Test(forgetting, a_witness_forgets_at_level_one)
{
    does("'task': ['a', 'b', 'c'], 't': 0, 'witnesses': 'bo'");
    advance_to(14 * (int64_t)DAY);
    expect_text(tasks_of(memory_of("bo")), "a/b/c");
    advance_to(15 * (int64_t)DAY);
    expect_text(tasks_of(memory_of("bo")), "");
}

Test(forgetting, a_threshold_of_zero_turns_it_off)
{
    ok("configure", "'rules': {'forgetting.threshold': 0}");
    does("'task': ['a', 'b'], 't': 0, 'importance': 0");
    advance_to(1000 * (int64_t)DAY);
    cr_assert(remembered() == 2);
}

Test(forgetting, a_night_keeps_the_rules_of_its_midnight)
{
    does("'task': ['a', 'b'], 't': 0");
    advance_to(5 * (int64_t)DAY);
    ok("configure", "'rules': {'forgetting.threshold': 0}"); // before anything has visited her
    expect_text(tasks_of(memory_of("ann")), "a");
}

Test(forgetting, paper_mode_drops_each_days_bottom_level_once)
{
    ok("configure", "'rules': {'forgetting': {'mode': 'paper'}}");
    does("'task': ['Eat', 'Cook', 'Stir'], 't': 0");
    does("'task': ['Fight', 'Strike'], 't': 100, 'importance': 0.9");
    does("'task': ['Wash', 'Scrub'], 't': 200");
    advance_to(DAY);
    expect_text(tasks_of(memory_of("ann")), "Eat Eat/Cook Fight Fight/Strike Wash");
    advance_to(100 * (int64_t)DAY);
    cr_assert(remembered() == 5);
}

Test(forgetting, the_cap_takes_the_weakest_first_then_landmarks_and_never_pins)
{
    ok("configure", "'rules': {'limits': {'episodes': 3}}");
    does("'task': 'pin', 't': 0, 'importance': 0, 'pinned': true");
    does("'task': 'landmark', 't': 1, 'importance': 0.9");
    does("'task': 'strong', 't': %d, 'importance': 0.8", 20 * DAY);
    does("'task': 'weak', 'importance': 0.2");
    expect_text(tasks_of(memory_of("ann")), "pin landmark strong");
    does("'task': 'landmark2', 'importance': 0.9");
    expect_text(tasks_of(memory_of("ann")), "pin landmark landmark2");
    does("'task': 'landmark3', 'importance': 0.9");
    expect_text(tasks_of(memory_of("ann")), "pin landmark2 landmark3");
}

Test(forgetting, the_default_cap_holds_and_leaves_no_orphans)
{
    for (int i = 0; i < 11000; i++)
        notify(game, "do", "{'actor': 'ann', 'task': ['t%d', 'step'], 't': %d}", i, i);
    int64_t count = integer_at(ok("stats", "'npc': 'ann'"), "episodes");
    cr_assert(count <= 20000 && count > 19700);
    cr_assert(json_array_size(at(recalls("'depth': 1, 'limit': 10000"), "episodes")) == 10000);
    expect_text(tasks_of(recalls("'to': 2")), "t0 t1");
}

Test(forgetting, an_actors_pins_are_capped)
{
    ok("configure", "'rules': {'limits.pinned': 1}");
    does("'task': 'a', 'pinned': true");
    expect_error(attempt("do", "'actor': 'ann', 'task': 'b', 'pinned': true"), "too_large",
                 "pinned", "ann");
    expect_error(attempt("do", "'actor': 'ann', 'task': 'b', 'pinned': true, 'witnesses': 'bo'"),
                 "too_large", "pinned", "limits.pinned");
    expect_error(attempt("recall", "'npc': 'bo'"), "unknown_npc", "npc", "bo");
}

Test(forgetting, forgotten_names_are_released)
{
    does("'task': 'a', 't': 0, 'with': 'bo'");
    advance_to_day(100);
    int64_t names = integer_at(ok("stats", ""), "names");
    for (int i = 0; i < 50; i++) {
        begins("'task': ['t%d', 'u%d'], 'objects': ['o%d'], 'place': 'p%d', 'why': 'w%d', 'text': "
               "'x%d', 'data': %d, 'key': 'k%d', 'with': 'bo', 'witnesses': 'bo'",
               i, i, i, i, i, i, i, i);
        begins("'task': 't%d', 'objects': ['q%d']", i, i);
    }
    ok("stop", "'actor': 'ann'");
    advance_to_day(200); // the chronobags hold some for longer than the episodes do
    expect(ok("stats", ""), "{'episodes': 0, 'names': %d}", (int)names);
}

Test(forgetting, episodes_larger_than_a_page_close_up_whole)
{
    enum {
        EPISODES = 200,
        MOST_OBJECTS = 700
    };
    rules_are("'limits': {'objects': %d}", MOST_OBJECTS);
    json_t *kept = keep(json_array());
    for (int i = 0; i < EPISODES; i++) {
        json_t *objects = keep(json_array());
        for (int object = 0; object < (i % 7 == 0 ? MOST_OBJECTS - i : 1); object++)
            json_array_append_new(objects, json_sprintf("thing:%d", i + object));
        bool lasts = i % 3 == 0;
        does("'task': 'sort', 't': %d, 'importance': %g, 'objects': %s", i * 400, lasts ? 0.9 : 0.1,
             spell(objects));
        if (lasts)
            json_array_append_new(kept, json_pack("{sisO}", "start", i * 400, "objects", objects));
    }
    advance_to_day(10);
    expect_fit(at(memory_of("ann"), "episodes"), kept, __LINE__);
}

Test(forgetting, a_witness_with_no_room_for_a_pin_keeps_the_deed_unpinned)
{
    rules_are("'limits.pinned': 1");
    ok("do", "'actor': 'bob', 'task': 'wed', 'pinned': true, 't': 0");
    does("'task': 'crown', 'pinned': true, 'witnesses': ['cat', 'bob', 'dan']");
    expect_text(tasks_of(memory_of("bob")), "wed crown");
    advance_to_day(100);
    expect_text(tasks_of(memory_of("bob")), "wed");
    expect_text(tasks_of(memory_of("ann")), "crown");
    expect_text(tasks_of(memory_of("cat")), "crown");
    expect_text(tasks_of(memory_of("dan")), "crown");
}
