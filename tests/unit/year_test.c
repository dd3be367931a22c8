// Months, seasons and years, and the periods that name them.
#include "store/language/parse/landmark.h"
#include "store/language/parse/when.h"
#include "store/rules/year.h"
#include "tests/unit/fixture.h"

MODEL_SUITE(year);

struct expected_days {
    const char *words;
    int64_t first, last;
};

static struct rules *rules_from(const char *json)
{
    struct fault fault;
    struct rules *rules = rules_parse(text_of(json), NULL, &fault);
    cr_assert(rules, "%s", fault.message);
    return rules;
}

static void check(const char *json, int64_t today, const struct expected_days *readings)
{
    struct rules *rules = rules_from(json);
    for (const struct expected_days *each = readings; each->words; each++) {
        struct period period;
        struct fault fault;
        cr_assert(when_parse(&rules->calendar, today * DAY + 15L * HOUR, text_of(each->words),
                             &period, &fault),
                  "%s", fault.message);
        int64_t first = max_i64(calendar_day(&rules->calendar, period.from), -999);
        int64_t last = min_i64(calendar_day(&rules->calendar, period.to - 1), 9999);
        cr_expect(first == each->first && last == each->last, "\"%s\" gave days %ld to %ld",
                  each->words, first, last);
        cr_expect(!landmark_is_period(&rules->calendar, text_of(each->words)), "%s", each->words);
    }
    rules_release(rules);
}

// Day 830 is Friday 11 April of the year 3.
Test(year, the_default_calendar)
{
    check("{}", 830,
          (struct expected_days[]){{"this month", 820, 849},
                                   {"last month", 789, 819},
                                   {"in the last month", 801, 830},
                                   {"this year", 730, 1094},
                                   {"earlier this year", 730, 1094},
                                   {"last year", 365, 729},
                                   {"the year before last", 0, 364},
                                   {"in year 1", 0, 364},
                                   {"last winter", 699, 788},
                                   {"two winters ago", 334, 423},
                                   {"last spring", 424, 515},
                                   {"this spring", 789, 880},
                                   {"in the fall", 608, 698},
                                   {"in March", 789, 819},
                                   {"in May", 485, 515},
                                   {"last April", 455, 484},
                                   {"March of last year", 424, 454},
                                   {"on the 3rd of March", 791, 791},
                                   {"April 20", 474, 474},
                                   {"two years ago", -82, 282},
                                   {"a month ago", 785, 814},
                                   {"a few days ago", 824, 828},
                                   {"a couple of weeks ago", 806, 819},
                                   {"about two weeks ago", 813, 819},
                                   {"the last few days", 825, 830},
                                   {"the other day", 823, 829},
                                   {"lately", 817, 830},
                                   {"recently", 817, 830},
                                   {"earlier", 830, 830},
                                   {"earlier today", 830, 830},
                                   {"just now", 830, 830},
                                   {"20 hours ago", 829, 829},
                                   {"last weekend", 824, 825},
                                   {"since Tuesday", 827, 9999},
                                   {"since March", 789, 9999},
                                   {"before yesterday", -999, 828},
                                   {"between Monday and Wednesday", 826, 828},
                                   {"from Thursday to Monday", 822, 826},
                                   {"between day 9 and day 5", 5, 9},
                                   {0}});
}

// Day 60 is 1 March 2012.
Test(year, an_epoch_gives_real_dates)
{
    check("{\"epoch\": \"2012-01-01\"}", 400,
          (struct expected_days[]){{"February 2012", 31, 59},
                                   {"29 February", 59, 59},
                                   {"in 2012", 0, 365},
                                   {"last summer", 152, 243},
                                   {0}});
    check("{\"epoch\": \"2012-01-01\", \"calendar.seasons_from\": \"September\"}", 400,
          (struct expected_days[]){{"last winter", 152, 243}, {0}});
}

Test(year, a_calendar_of_its_own)
{
    check("{\"calendar\": {\"months\": [\"Thaw\", \"High Sun\", \"Frost\"], \"month_days\": 20, "
          "\"first_month\": \"Frost\", \"seasons\": [\"wet\", \"dry\"]}}",
          85,
          (struct expected_days[]){{"in High Sun", 40, 59},
                                   {"last year", 20, 79},
                                   {"last dry", 50, 79},
                                   {"this season", 80, 109},
                                   {0}});
}

Test(year, every_day_lies_in_its_month_and_season)
{
    static const char *const calendars[] = {
        "{}", "{\"epoch\": \"1899-12-31\"}",
        "{\"calendar\": {\"months\": \"Only\", \"month_days\": 1}}"};
    static const int64_t starts[] = {-TICKS_FOREVER, -800, TICKS_MAX};
    for (size_t i = 0; i < COUNT_OF(calendars) * COUNT_OF(starts); i++) {
        struct rules *rules = rules_from(calendars[i / COUNT_OF(starts)]);
        const struct calendar *calendar = &rules->calendar;
        for (int64_t day = starts[i % COUNT_OF(starts)], end = day + 1600; day < end; day++) {
            int64_t month = year_month_of(calendar, day);
            int64_t season = year_season_of(calendar, day);
            cr_assert(year_month_start(calendar, month) <= day &&
                      day < year_month_start(calendar, month + 1) &&
                      year_season_start(calendar, season) <= day &&
                      day < year_season_start(calendar, season + 1));
        }
        rules_release(rules);
    }
}

Test(year, what_is_no_period_is_refused)
{
    static const char *const nonsense[] = {"May",   "fall",           "30 February",     "in 2012",
                                           "since", "between Monday", "just now evening"};
    does("'task': 'a'");
    for (size_t i = 0; i < COUNT_OF(nonsense); i++)
        expect_error(attempt("recall", "'npc': 'ann', 'when': '%s'", nonsense[i]), "bad_request",
                     "when", "try \"today\"");
    expect_error(attempt("configure", "'rules': {'calendar.month_days': [30, 0]}"), "bad_request",
                 "calendar.month_days", "1 to 1000");
    expect_error(attempt("configure", "'rules': {'calendar.first_month': 'Thaw'}"), "bad_request",
                 "calendar.first_month", "calendar.months");
}
