// Bad input is named, and changes nothing.
#include "tests/unit/fixture.h"

MODEL_SUITE(refusals);

static void refused(const char *method, const json_t *args, const char *code, const char *field,
                    const char *words)
{
    const char *before = digest_of(game, "default");
    expect_error(peer_call(game, method, args), code, field, words);
    expect_text(digest_of(game, "default"), before);
}

#define DEED(...) parse("{'actor': 'new', 'task': 'a', " __VA_ARGS__)

Test(refusals, missing_mistyped_and_misspelt_arguments)
{
    does("'task': 'a', 't': 100");
    refused("do", parse("{'task': 'a'}"), "bad_request", "actor", "needs `actor`");
    refused("do", parse("{'actor': null, 'task': 'a'}"), "bad_request", "actor", "needs");
    refused("do", parse("{'actor': '', 'task': 'a'}"), "bad_request", "actor", "empty");
    refused("do", parse("{'actor': 1.5, 'task': 'a'}"), "bad_request", "actor", "a float");
    refused("do", parse("{'actor': 'a', 'task': []}"), "bad_request", "task", "empty list");
    refused("do", parse("{'actor': 'a', 'task': [['a']]}"), "bad_request", "task", "holds a list");
    refused("do", DEED("'t': 'noon'}"), "bad_request", "t", "a string");
    refused("do", DEED("'t': -1}"), "bad_request", "t", "-1");
    refused("advance", parse("{'t': 9007199254740993}"), "bad_request", "t", "2^53");
    refused("do", DEED("'t': 500, 'end': 499}"), "bad_request", "end", "before");
    refused("do", DEED("'importance': 1.1}"), "bad_request", "importance", "0 to 1");
    refused("do", DEED("'pinned': 1}"), "bad_request", "pinned", "true or false");
    refused("do", DEED("'witneses': ['b']}"), "bad_request", "witneses", "mean `witnesses`");
    refused("do", DEED("'zzzzzz': 1}"), "bad_request", "zzzzzz", "it takes actor, task");
    refused("begin", DEED("'end': 900}"), "bad_request", "end", "no argument");
    refused("do", parse("[1, 2]"), "bad_request", NULL, "one map");
    refused("recal", parse("{}"), "unknown_method", NULL, "mean `recall`");
    refused("entity", parse("{'id': 'x', 'attrs': {'a': {'b': 1}}}"), "bad_request", "attrs",
            "\"a\"");
    refused("recall", parse("{'npc': 'ann', 'limit': 10001}"), "bad_request", "limit", "10,000");
    refused("recall", parse("{'npc': 'ann', 'via': 'dreamt'}"), "bad_request", "via", "dreamt");
    refused("recall", parse("{'npc': 'ann', 'when': 'today', 'to': 1}"), "bad_request", "when",
            "both");
}

Test(refusals, a_timestamp_in_milliseconds_is_a_clock_jump)
{
    does("'task': 'a', 't': 1700000000"); // the first may be anything
    refused("do", DEED("'t': 1700000000000}"), "clock_jump", "t", "milliseconds");
    refused("do", DEED("'end': 1700000000000}"), "clock_jump", "end", "`advance`");
    refused("entity", parse("{'id': 'x', 't': %d}", 1700000001 + 30 * DAY), "clock_jump", "t",
            "30");
    does("'task': 'a', 'end': %d", 1700000000 + 30 * DAY);
    expect(ok("advance", "'t': 5"), "{'clock': 1700000000}");
    expect(ok("advance", "'t': 9007199254740992, 'force': true"), "{'clock': 9007199254740992}");
}

Test(refusals, a_long_skip_needs_force_and_is_told_its_likely_unit)
{
    does("'task': 'a', 't': %d", 10 * DAY);
    refused("advance", parse("{'t': 950400000}"), "clock_jump", "t", "milliseconds, for 950400 ");
    refused("advance", parse("{'t': 950400000000}"), "clock_jump", "t",
            "microseconds, for 950400 ");
    refused("advance", parse("{'t': 1700000000}"), "clock_jump", "t", "Unix time in seconds");
    refused("advance", parse("{'t': 1700000000000, 'force': false}"), "clock_jump", "t",
            "Unix time in milliseconds");
    refused("advance", parse("{'t': %d}", 3670 * DAY + 1), "clock_jump", "t", "`force: true`");
    expect(ok("advance", "'t': %d", 3670 * DAY), "{'clock': %d}", 3670 * DAY);

    expect(ok("advance", "'t': 1700000000, 'force': true"), "{'clock': 1700000000}");
    refused("advance", parse("{'t': 1700000060000}"), "clock_jump", "t",
            "milliseconds, for 1700000060 ");
    rules_are("'max_skip_days': 40");
    refused("advance", parse("{'t': %d}", 1700000000 + 41 * DAY), "clock_jump", "t",
            "`max_skip_days` is 40");
    rules_are("'max_jump_days': 41");
    ok("advance", "'t': %d", 1700000000 + 41 * DAY);
}

Test(refusals, a_first_t_cannot_wipe_what_was_written_without_one)
{
    ok("implant", "'npc': 'ann', 'subject': 'bob', 'attrs': {'job': 'smith'}");
    refused("advance", parse("{'t': 1700000000}"), "clock_jump", "t", "dated 0");
    refused("do", DEED("'t': 1700000000}"), "clock_jump", "t", "dated 0");
    does("'task': 'a', 't': %d", 100 * DAY);

    ok("entity", "'world': 'b', 'id': 'bob', 'attrs': {'job': 'smith'}");
    ok("implant", "'world': 'b', 'npc': 'ann', 'subject': 'bob', 'attrs': {'job': 'smith'}, "
                  "'pinned': true");
    expect(ok("advance", "'world': 'b', 't': 1700000000"), "{'clock': 1700000000}");
}

static json_t *names(size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_sprintf("n%zu", i));
    return list;
}

static json_t *nested(size_t depth)
{
    return depth == 0 ? json_integer(1) : json_pack("[o]", nested(depth - 1));
}

static json_t *letters(size_t count)
{
    return json_sprintf("%*s", (int)count, "x");
}

Test(refusals, each_limit_allows_its_figure_refuses_one_more_and_can_be_raised)
{
    static const struct {
        const char *field, *rule;
        json_t *(*make)(size_t);
        size_t most;
    } limits[] = {{"actor", "name_bytes", letters, 1024}, {"task", "name_bytes", letters, 1024},
                  {"text", "text_bytes", letters, 4096},  {"data", "data_bytes", letters, 4096},
                  {"data", "nesting", nested, 16},        {"task", "path_levels", names, 8},
                  {"objects", "objects", names, 32},      {"with", "with", names, 32},
                  {"witnesses", "witnesses", names, 1024}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        json_t *args = parse("{'actor': 'a', 'task': 'b'}");
        json_object_set_new(args, limits[i].field, limits[i].make(limits[i].most));
        expect(peer_call(game, "do", args), "{'error': '<absent>'}");
        json_object_set_new(args, limits[i].field, limits[i].make(limits[i].most + 1));
        refused("do", args, "too_large", limits[i].field, limits[i].rule);
        ok("configure", "'rules': {'limits': {'%s': %zu}}", limits[i].rule, limits[i].most + 1);
        expect(peer_call(game, "do", args), "{'error': '<absent>'}");
        ok("configure", "'rules': {'limits': null}");
    }
    refused("do", keep(json_pack("{ss ss so}", "actor", "a", "task", "b", "data", nested(1000))),
            "too_large", "data", "nesting");
    refused("do", keep(json_pack("{ss ss so}", "actor", "a", "task", "b", "with", names(50000))),
            "too_large", "with", "limits.with");
    refused("advance", keep(json_pack("{si si so}", "t", 1, "seq", 1, "client", letters(70000))),
            "too_large", "client", "1024");
}

Test(refusals, bad_rules)
{
    static const char *const cases[][3] = {
        {"{'forgeting': {}}", "forgeting", "mean `forgetting`"},
        {"{'forgetting': {'treshold': 0}}", "forgetting.treshold", "mean `forgetting.threshold`"},
        {"{'forgetting': 1}", "forgetting", "a map"},
        {"{'seed': 1, 'forgetting.threshold': 2}", "forgetting.threshold", "0 to 1"},
        {"{'forgetting.mode': 'never'}", "forgetting.mode", "\"paper\""},
        {"{'calendar.day_length': 0.5}", "calendar.day_length", "an integer"},
        {"{'calendar.weekdays': ['a', 'a']}", "calendar.weekdays", "different"},
        {"{'calendar.first_weekday': 7}", "calendar.first_weekday", "0 to 6"},
        {"{'calendar.parts': {'morning': [6, 12]}}", "calendar.parts", "hour 5"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        refused("configure", parse("{'rules': %s}", cases[i][0]), "bad_request", cases[i][1],
                cases[i][2]);
}

Test(refusals, the_calendar_and_seed_are_fixed_by_the_first_t)
{
    ok("entity", "'id': 'ann'");
    ok("configure", "'rules': {'seed': 5, 'calendar': {'parts': {'dawn': [4, 6]}}}");
    advance_to(0);
    refused("configure", parse("{'rules': {'seed': 6}}"), "conflict", "seed", "first `t`");
    refused("configure", parse("{'rules': {'calendar': null}}"), "conflict", "calendar.parts",
            "keeps");
    expect(ok("configure", "'rules': {'seed': 5.0, 'limits.episodes': 9}"),
           "{'rules': {'seed': 5, 'max_jump_days': 30, 'limits': {'episodes': 9, 'pinned': 1000},"
           "'calendar': {'day_length': 86400, 'parts': {'dawn': [4, 6], 'night': [22, 5]}}}}");
    expect(peer_call(game, "configure", ok("configure", "")), "{'error': '<absent>'}");
}

Test(refusals, a_failed_notification_comes_back_with_its_method_and_seq)
{
    notify(game, "do", "{'actor': 5.5, 'task': 'a', 'seq': 9}");
    notify(game, "doo", "{'seq': 10}");
    expect(ok("sync", ""), "{'last_seq': 10}");
    expect(game->notifications,
           "[{'code': 'bad_request', 'field': 'actor', 'method': 'do', 'seq': 9},"
           "{'code': 'unknown_method', 'method': 'doo', 'seq': 10}]");
}

Test(refusals, another_timeline_is_stale)
{
    int64_t timeline = integer_at(ok("hello", ""), "timeline");
    does("'task': 'a', 'timeline': %d", (int)timeline);
    refused("do", DEED("'timeline': 5}"), "stale_timeline", "timeline", "`hello`");
    refused("hello", parse("{'timeline': 5}"), "stale_timeline", "timeline", "5");
}

Test(refusals, worlds_that_only_had_refusals_do_not_crowd_out_real_ones)
{
    rig.service->caps.worlds = 2;
    for (int i = 0; i < 50; i++)
        expect_error(attempt("do", "'world': 'typo%d', 'seq': 1", i), "bad_request", "actor",
                     "needs");
    cr_assert(rig.store->worlds.count == 2);
    ok("advance", "'world': 'a', 't': 1");
    ok("advance", "'world': 'b', 't': 1");
    expect_error(attempt("advance", "'world': 'typo0', 't': 1"), "overloaded", "world",
                 "--max-worlds");
    expect(ok("worlds", ""), "{'worlds': ['a', 'b']}");
}

Test(refusals, at_the_memory_cap_new_clients_and_worlds_take_no_memory)
{
    does("'task': 'a', 'client': 'old', 'seq': 1");
    rig_cap_memory(&rig, 1);
    attempt("advance", "'t': 1, 'client': 'first', 'seq': 1"); // may grow the table of names
    size_t bytes = rig.store->world_bytes;
    for (int i = 0; i < 200; i++)
        expect_error(attempt("advance", "'t': 1, 'world': '%s', 'client': 'c%d', 'seq': 1",
                             i % 2 ? "default" : "new", i),
                     "overloaded", NULL, "--max-memory");
    cr_assert(rig.store->world_bytes == bytes && rig.store->worlds.count == 1);
    ok("advance", "'t': 1, 'client': 'old', 'seq': 2");
}

Test(refusals, a_client_is_held_back_until_the_refused_write_itself_is_resent)
{
    ok("hello", "'client': 'g'");
    does("'task': 'a', 'seq': 10");
    rig_cap_memory(&rig, 1);
    expect_error(attempt("stop", "'actor': 'ann', 'seq': 20"), "overloaded", NULL, "--max-memory");
    rig_cap_memory(&rig, SIZE_MAX);
    does("'task': 'b', 'seq': 15");
    does("'task': 'c', 'seq': 30, 'client': 'other'");
    expect_error(attempt("stop", "'actor': 'ann', 'seq': 30"), "overloaded", NULL, "write 20");
    ok("stop", "'actor': 'ann', 'seq': 20");
    ok("stop", "'actor': 'ann', 'seq': 30");
}

Test(refusals, what_makes_room_overtakes_a_held_write_only_when_it_asks_to)
{
    does("'task': 'a'");
    ok("hello", "'client': 'new'");
    rig_cap_memory(&rig, 1);
    expect_error(attempt("stop", "'actor': 'ann', 'seq': 1"), "overloaded", NULL, "--max-memory");
    expect_error(attempt("advance", "'t': 5, 'seq': 2"), "overloaded", NULL, "write 1");
    expect(ok("advance", "'t': 5, 'seq': 2, 'overtake': true"), "{'clock': 5}");
    expect(ok("advance", "'t': 5, 'seq': 2"), "{'duplicate': true}");
    expect_error(attempt("advance", "'t': 6, 'seq': 3"), "overloaded", NULL, "write 1");
    ok("drop", "'world': 'default', 'seq': 4, 'overtake': true");
    rig_cap_memory(&rig, SIZE_MAX);
    does("'task': 'b', 'seq': 5");
}

Test(refusals, the_client_that_has_been_silent_longest_makes_room)
{
    for (int i = 0; i <= SENDERS_MAX; i++) {
        notify(game, "advance", "{'t': 0, 'client': 'c%d', 'seq': 1}", i);
        notify(game, "advance", "{'t': 0, 'client': 'busy', 'seq': %d}", i + 1);
    }
    expect(ok("sync", "'client': 'busy'"), "{'last_seq': %d}", SENDERS_MAX + 1);
    expect(ok("sync", "'client': 'c1'"), "{'last_seq': 0}");
    expect(ok("sync", "'client': 'c2'"), "{'last_seq': 1}");
}
