// Old deeds: their dates, the periods that count from them, and the habits that outlast them.
#include "tests/unit/fixture.h"

MODEL_SUITE(lifetime);

#define YEAR ((int64_t)365)
#define story(format, ...) string_at(ok("story", "'npc': 'ann', " format, ##__VA_ARGS__), "text")

static void on(int64_t day, int hour, const char *deed)
{
    advance_to(day * DAY + (int64_t)hour * HOUR);
    ok("do", "%s", deed);
}

static void expect_known_as(const char *habit)
{
    char whole[256];
    snprintf(whole, sizeof whole, "I remember you, Tom. %s", habit);
    json_t *answer =
        ok("ask", "'npc': 'ann', 'listener': 'tom', 'question': 'what do you know about Tom?'");
    expect_text(string_at(answer, "text"), whole);
}

static void live_through_a_fire(void)
{
    on(8, 9, "'actor': 'ann', 'task': 'paint', 'importance': 0.7, 'pinned': true");
    on(9, 23, "'actor': 'ann', 'task': 'sing', 'pinned': true");
    on(10, 14, "'actor': 'bob', 'task': 'fire', 'importance': 1, 'witnesses': 'ann'");
    on(10, 23, "'actor': 'ann', 'task': 'weep', 'pinned': true");
    on(11, 9, "'actor': 'ann', 'task': 'sweep', 'pinned': true");
    on(14, 9, "'actor': 'ann', 'task': 'buy', 'objects': 'cow', 'pinned': true");
    on(200, 9, "'actor': 'ann', 'task': 'marry', 'target': 'tom', 'importance': 1");
    on(201, 9, "'actor': 'ann', 'task': 'dance', 'pinned': true");
    advance_to_day(2 * YEAR + 20);
}

Test(lifetime, periods_count_from_a_deed)
{
    static const char *const periods[][2] = {
        {"before the fire", "paint sing"},
        {"since the wedding", "dance"},
        {"after you married Tom", "dance"},
        {"the day after the fire", "sweep"},
        {"two days before the fire", "paint"},
        {"a few days after the fire", "buy"},
        {"on the day of the fire", "fire weep"},
        {"the night of the fire", "weep"},
        {"the night before the fire", "sing"},
        {"the morning after the fire", "sweep"},
        {"during the fire", "fire"},
        {"the week of the fire", "paint sing fire weep sweep"},
        {"in the week after the fire", "weep sweep buy"},
        {"about six months after the fire", "marry dance"},
    };
    live_through_a_fire();
    for (size_t i = 0; i < COUNT_OF(periods); i++)
        expect_text(tasks_of(recalls("'when': '%s'", periods[i][0])), periods[i][1]);
    expect_error(attempt("recall", "'npc': 'ann', 'when': 'after the flood'"), "not_found", "when",
                 "no deed");
}

Test(lifetime, an_old_deed_is_dated_by_a_landmark_or_the_time_of_year)
{
    live_through_a_fire();
    expect_text(story("'about': 'cow'"),
                "About two years ago, a few days after the fire I bought a cow.");
    expect_text(story("'about': 'dance'"),
                "About two years ago, the day after I married Tom I danced.");
    expect_text(story("'about': 'marry'"), "About two years ago, in the summer I married Tom.");
    expect(recalls("'about': 'cow'"), "{'episodes': [{'when': {'label': 'about two years ago'}}]}");
}

Test(lifetime, a_secret_is_no_landmark_for_a_listener)
{
    on(10, 9, "'actor': 'ann', 'task': 'murder', 'target': 'bob', 'importance': 1, 'valence': -1");
    on(11, 9, "'actor': 'ann', 'task': 'dance', 'pinned': true");
    advance_to_day(60);
    expect_text(story("'listener': 'tom', 'about': 'dance'"), "About seven weeks ago I danced.");
    expect_text(story("'listener': 'tom', 'when': 'after the murder'"),
                story("'listener': 'tom', 'when': 'after the flood'"));
    expect_text(story("'listener': 'tom', 'when': 'after the murder'"),
                "I don't remember anything from then.");
}

Test(lifetime, deeds_with_one_rough_date_are_told_apart)
{
    on(0, 9, "'actor': 'ann', 'task': 'marry', 'target': 'tom', 'importance': 1");
    on(150, 9, "'actor': 'ann', 'task': 'build', 'objects': 'mill', 'importance': 1");
    on(10 * YEAR, 9, "'actor': 'ann', 'task': 'bury', 'target': 'tom', 'importance': 1");
    advance_to_day(20 * YEAR);
    advance_to_day(30 * YEAR + 60);
    expect_text(story("'sentences': 3"),
                "About 30 years ago, in the winter I married Tom. About five months later I built "
                "a mill. About 20 years ago I buried Tom.");
}

Test(lifetime, a_hazy_date_slips_by_a_week_and_always_the_same_way)
{
    enum {
        PEOPLE = 200
    };
    for (int i = 0; i < PEOPLE; i++)
        ok("do", "'actor': 'n%d', 'task': 'fish', 'importance': 0.45, 't': %d", i,
           20 * DAY + 9 * HOUR);
    advance_to_day(48);
    int right = 0;
    int a_week_off = 0;
    for (int i = 0; i < PEOPLE; i++) {
        const char *text = string_at(ok("story", "'npc': 'n%d'", i), "text");
        expect_text(string_at(ok("story", "'npc': 'n%d'", i), "text"), text);
        right += strstr(text, "four weeks") != NULL;
        a_week_off += strstr(text, "three weeks") || strstr(text, "five weeks");
        expect(ok("recall", "'npc': 'n%d'", i), "{'episodes': [{'when': {'days_ago': 28}}]}");
    }
    cr_assert(right + a_week_off == PEOPLE && a_week_off >= 20 && a_week_off <= 60, "%d",
              a_week_off);
    rules_are("'beliefs.fallibility': 0");
    for (int i = 0; i < PEOPLE; i++)
        cr_assert(strstr(string_at(ok("story", "'npc': 'n%d'", i), "text"), "four weeks"));
}

static void check_regular(const char *deed, const char *going, const char *ended)
{
    for (int day = 0; day < 63; day++)
        on(day, 8, deed);
    expect_known_as(going);
    advance_to_day(62 + 35);
    expect_known_as(ended);
}

Test(lifetime, a_customer_who_bought)
{
    check_regular("'actor': 'tom', 'task': 'buy', 'objects': 'bread', 'target': 'ann', "
                  "'witnesses': 'ann'",
                  "For about two months you have been buying bread from me every morning.",
                  "For about two months, until about five weeks ago, you bought bread from me "
                  "every morning.");
}

Test(lifetime, a_customer_who_was_sold_to)
{
    check_regular("'actor': 'ann', 'task': ['work', 'sell'], 'objects': 'bread', 'target': 'tom'",
                  "For about two months I have been selling bread to you every morning.",
                  "For about two months, until about five weeks ago, I sold bread to you every "
                  "morning.");
}

Test(lifetime, a_visitor_who_was_seen)
{
    check_regular("'actor': 'tom', 'task': 'pray', 'witnesses': 'ann'",
                  "For about two months you have been praying every morning.",
                  "For about two months, until about five weeks ago, you prayed every morning.");
}

Test(lifetime, a_companion)
{
    check_regular("'actor': 'ann', 'task': 'fish', 'with': 'tom'",
                  "For about two months I have been fishing with you every morning.",
                  "For about two months, until about five weeks ago, I fished with you every "
                  "morning.");
}

Test(lifetime, a_weekly_regular_stands_out_from_passing_trade)
{
    for (int day = 0; day < 140; day++) {
        for (int i = 0; i < 30; i++)
            ok("do",
               "'actor': 'p%d_%d', 'task': 'buy', 'target': 'ann', 'witnesses': 'ann', 't': %d",
               day, i, day * DAY + 7 * HOUR);
        if (day % 7 == 0)
            on(day, 8,
               "'actor': 'tom', 'task': 'buy', 'objects': 'bread', 'target': 'ann', "
               "'witnesses': 'ann'");
    }
    expect_text(story("'about': 'tom'"),
                "For about four months Tom has been buying bread from me every week.");
}

Test(lifetime, many_nights_as_one_leave_the_same_habits)
{
    const char *texts[2];
    for (int run = 0; run < 2; run++) {
        const char *npc = run ? "cid" : "ann";
        int first = run * 300;
        advance_to_day(first);
        for (int day = 0; day < 40; day++) {
            for (int i = 0; i < 70; i++) {
                if (day % (1 + i % 5) == 0)
                    ok("do",
                       "'actor': '%s', 'task': 'greet', 'target': 'p%d', 'importance': 0.%d, 't': "
                       "%d",
                       npc, i, 30 + (day + i) % 15, (first + day) * DAY + 7 * HOUR + i * 120);
            }
        }
        for (int day = 40; day < 140 && run; day++) {
            advance_to_day(first + day);
            memory_of(npc);
        }
        advance_to_day(first + 140);
        texts[run] =
            string_at(ok("story", "'npc': '%s', 'about': 'greet', 'sentences': 99", npc), "text");
    }
    cr_assert(strstr(texts[0], "every morning"), "%s", texts[0]);
    expect_text(texts[1], texts[0]);
}

Test(lifetime, secrets_and_the_erased_leave_no_habit)
{
    for (int day = 0; day < 30; day++) {
        on(day, 8, "'actor': 'ann', 'task': 'kiss', 'target': 'bob', 'secret': true");
        on(day, 9, "'actor': 'ann', 'task': 'rob', 'target': 'bob', 'valence': -1");
        on(day, 10, "'actor': 'tom', 'task': 'pray', 'witnesses': 'ann'");
    }
    advance_to_day(400);
    expect_text(story("'about': 'bob', 'listener': 'tom'"),
                "I don't remember anything about that.");
    cr_assert(strstr(story("'about': 'pray'"), "Tom prayed every morning"));
    ok("erase", "'id': 'tom'");
    expect_text(story("'about': 'pray'"), "I don't remember anything about that.");
}

Test(lifetime, a_habit_outlasts_its_erased_target)
{
    for (int day = 0; day < 10; day++)
        on(day, 8, "'actor': 'ann', 'task': 'sing', 'target': 'tom'");
    ok("erase", "'id': 'tom'");
    advance_to_day(44);
    expect_text(story("'about': 'sing'"),
                "For about ten days, until about five weeks ago, I sang every morning.");
}

Test(lifetime, sixty_years_are_told_in_order)
{
    for (int day = 0; day < 60 * YEAR; day++) {
        int age = (int)(day / YEAR);
        if (age >= 6)
            on(day, 7,
               age < 20   ? "'actor': 'ann', 'task': 'herd goats'"
               : age < 50 ? "'actor': 'ann', 'task': 'bake', 'objects': 'bread'"
                          : "'actor': 'ann', 'task': 'weave'");
        if (day == 22 * YEAR + 170)
            on(day, 12, "'actor': 'ann', 'task': 'marry', 'target': 'tom', 'importance': 1");
        if (day == 30 * YEAR)
            on(day, 12, "'actor': 'ann', 'task': 'build', 'objects': 'mill', 'importance': 0.9");
        if (day == 48 * YEAR + 100)
            on(day, 12, "'actor': 'ann', 'task': 'bury', 'target': 'tom', 'importance': 1");
        if (age >= 40 && day % 7 == 5)
            on(day, 19, "'actor': 'ann', 'task': 'play cards', 'with': 'bob'");
        on(day, 22, "'actor': 'ann', 'task': 'sleep'");
    }
    expect_text(story("'sentences': 8"),
                "For about 14 years, until about 40 years ago, I herded goats every morning. For "
                "about 30 years, until about ten years ago, I baked bread every morning. About 38 "
                "years ago, in the summer I married Tom. About 30 years ago I built a mill. For "
                "about 20 years I have been playing cards with Bob every week. About twelve years "
                "ago, in the spring I buried Tom. For about ten years I have been weaving every "
                "morning.");
    const char *life = string_at(ok("ask", "'npc': 'ann', 'question': 'sum up your life'"), "text");
    cr_assert(strstr(life, "married Tom") && strstr(life, "baked bread"), "%s", life);
    expect_text(story("'when': '45 years ago'"), "In those days I herded goats every morning.");
}
