// Periods in words, and dates in answers.
#include "store/language/parse/when.h"
#include "tests/unit/fixture.h"

MODEL_SUITE(when);

struct expected_period {
    const char *words;
    double from_hours, to_hours; // since t = 0
};

static void check(const char *rules_json, double clock_hours,
                  const struct expected_period *readings)
{
    struct fault fault;
    struct rules *rules = rules_parse(text_of(rules_json), NULL, &fault);
    double hour = (double)rules->calendar.day_length / 24;
    for (const struct expected_period *each = readings; each->words; each++) {
        struct period period;
        cr_assert(when_parse(&rules->calendar, (int64_t)(clock_hours * hour), text_of(each->words),
                             &period, &fault),
                  "%s", fault.message);
        cr_assert((double)period.from == each->from_hours * hour &&
                      (double)period.to == each->to_hours * hour,
                  "\"%s\" gave hours %g to %g", each->words, (double)period.from / hour,
                  (double)period.to / hour);
    }
    rules_release(rules);
}

#define D(day) ((day)*24.0)

Test(when, every_expression_on_a_thursday_afternoon)
{
    check("{}", D(31) + 15,
          (struct expected_period[]){{"today", D(31), D(32)},
                                     {"  Yesterday! ", D(30), D(31)},
                                     {"the day before yesterday", D(29), D(30)},
                                     {"3 days ago", D(28), D(29)},
                                     {"one day ago", D(30), D(31)},
                                     {"twenty-one days ago", D(10), D(11)},
                                     {"a hundred and two days ago", D(-71), D(-70)},
                                     {"two weeks ago", D(17), D(18)},
                                     {"Thursday", D(31), D(32)},
                                     {"on friday", D(25), D(26)},
                                     {"last Thursday", D(24), D(25)},
                                     {"last Monday", D(28), D(29)},
                                     {"day 0", 0, D(1)},
                                     {"day twelve", D(12), D(13)},
                                     {"this week", D(28), D(35)},
                                     {"last week", D(21), D(28)},
                                     {"the past week", D(25), D(32)},
                                     {"in the last 3 days", D(29), D(32)},
                                     {"this morning", D(31) + 5, D(31) + 12},
                                     {"this evening", D(31) + 18, D(31) + 22},
                                     {"tonight", D(31) + 22, D(32) + 5},
                                     {"last night", D(30) + 22, D(31) + 5},
                                     {"yesterday afternoon", D(30) + 12, D(30) + 18},
                                     {"Saturday night", D(26) + 22, D(27) + 5},
                                     {"the morning of day 3", D(3) + 5, D(3) + 12},
                                     {"early morning yesterday", D(30) + 5, D(30) + 8},
                                     {"yesterday late morning", D(30) + 10, D(30) + 12},
                                     {"around noon today", D(31) + 11, D(31) + 13},
                                     {"two days ago after lunch", D(29) + 13, D(29) + 15},
                                     {"last Tuesday, late evening", D(29) + 20, D(29) + 23},
                                     {"evenings last week", D(21) + 18, D(27) + 22},
                                     {0}});
}

Test(when, in_the_small_hours_last_night_is_the_one_that_has_ended)
{
    check("{}", D(3) + 2,
          (struct expected_period[]){{"last night", D(1) + 22, D(2) + 5},
                                     {"tonight", D(2) + 22, D(3) + 5},
                                     {"this morning", D(3) + 5, D(3) + 12},
                                     {0}});
    check("{}", D(3) + 5, (struct expected_period[]){{"last night", D(2) + 22, D(3) + 5}, {0}});
}

Test(when, a_calendar_of_its_own)
{
    check("{\"calendar\": {\"day_length\": 24000, \"first_weekday\": \"Вторник\", \"weekdays\": "
          "[\"Sun's Day\", \"Вторник\", \"C\", \"D\", \"E\"], \"parts\": {\"day\": [6, 18], "
          "\"dark\": [18, 6]}}}",
          D(11) + 12,
          (struct expected_period[]){{"this week", D(9), D(14)},
                                     {"the past week", D(7), D(12)},
                                     {"ВТОРНИК", D(10), D(11)},
                                     {"last sun's day dark", D(9) + 18, D(10) + 6},
                                     {"day 3", D(3), D(4)},
                                     {"yesterday morning", D(10) + 5, D(10) + 12},
                                     {0}});
}

Test(when, nonsense_is_refused_with_examples)
{
    static const char *const nonsense[] = {"",
                                           "tomorrow",
                                           "day -1",
                                           "1.5 days ago",
                                           "yesterday today",
                                           "last",
                                           "the last 0 days",
                                           "morning evening",
                                           "99999999999999999999 days ago"};
    does("'task': 'a'");
    for (size_t i = 0; i < COUNT_OF(nonsense); i++)
        expect_error(attempt("recall", "'npc': 'ann', 'when': '%s'", nonsense[i]), "bad_request",
                     "when", "try \"today\"");
}

Test(when, what_falls_in_a_period)
{
    does("'task': 'ends_at_start', 't': 50, 'end': 100");
    does("'task': 'overlaps', 't': 60, 'end': 101");
    does("'task': 'instant_at_start', 't': 100");
    does("'task': 'instant_at_end', 't': 200");
    expect_text(tasks_of(recalls("'from': 100, 'to': 200")), "overlaps instant_at_start");
    begins("'task': 'open', 't': 300");
    advance_to(DAY);
    expect_text(tasks_of(recalls("'when': 'today'")), "open");
    expect_text(tasks_of(recalls("'when': 'tonight'")), "open");
    expect_text(tasks_of(recalls("'when': 'this evening'")), "");
}

Test(when, a_part_over_many_days_skips_the_hours_between)
{
    for (int day = 0; day < 8; day++) {
        does("'task': 'lunch', 't': %d", day * DAY + 13 * HOUR);
        does("'task': 'cards%d', 't': %d", day, day * DAY + 19 * HOUR);
    }
    expect_text(tasks_of(recalls("'when': 'evenings last week'")),
                "cards0 cards1 cards2 cards3 cards4 cards5 cards6");
}

Test(when, dates_grow_vaguer_with_age)
{
    static const struct {
        int day, hour;
        const char *label;
    } dates[] = {{2, 9, "four weeks ago"},        {14, 9, "about two weeks ago"},
                 {21, 9, "nine days ago"},        {23, 9, "a week ago"},
                 {26, 19, "Saturday evening"},    {27, 2, "Saturday night"},
                 {29, 13, "yesterday afternoon"}, {30, 2, "last night"},
                 {30, 6, "this morning"},         {30, 23, "tonight"}};
    for (size_t i = 0; i < COUNT_OF(dates); i++)
        does("'task': 'a', 'pinned': true, 't': %d", dates[i].day * DAY + dates[i].hour * HOUR);
    json_t *episodes = at(memory_of("ann"), "episodes");
    for (size_t i = 0; i < COUNT_OF(dates); i++)
        expect(at(json_array_get(episodes, i), "when"), "{'label': '%s', 'days_ago': %d}",
               dates[i].label, 30 - dates[i].day);
}
