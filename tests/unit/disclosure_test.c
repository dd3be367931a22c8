// Two properties of answers in words, over seeded worlds: they owe nothing to what the NPC does not
// know, and they give a stranger nothing that it guards.
#include "tests/support/scenario.h"
#include "tests/unit/fixture.h"

#define PEOPLE 5

static const char *const questions[] = {
    "what did you do?",
    "sum up your week in twenty sentences",
    "what did npc0 do today?",
    "what are you doing?",
    "what do you usually do?",
    "what do you usually do in the morning?",
    "why did you do that?",
    "what did you see?",
    "what did you hear?",
    "what do you know?",
    "who are you?",
    "what do you think of npc1?",
    "what do you think of Name2?",
    "what do you know about npc3?",
    "where is npc2?",
    "where is thing1?",
    "who knows about Task1?",
    "who knows about npc2's attr1?",
    "who told you about npc4?",
    "what did npc2 do?",
    "what happened to Name1?",
    "when did npc3 last Task0?",
    "why did npc1 do that?",
    "what does npc1 think of npc2?",
    "what did Nmae3 do?",
    "what did Silas do?",
    "what do you think of Silsa?",
};

static json_t *put_to(const char *npc, const char *listener, const char *method, json_t *args)
{
    json_object_set_new(args, "npc", json_string(npc));
    json_object_set_new(args, "listener", listener ? json_string(listener) : json_null());
    return peer_call(game, method, keep(args));
}

// Every answer whole, with its result, and every refusal.
static json_t *interview(const char *npc, const char *listener)
{
    json_t *answers = keep(json_array());
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        json_array_append(
            answers, put_to(npc, listener, "ask", json_pack("{s:s}", "question", questions[i])));
    json_array_append(answers,
                      put_to(npc, listener, "story", json_pack("{s:i}", "sentences", 100)));
    json_array_append(answers,
                      put_to(npc, listener, "brief", json_pack("{s:i}", "max_bytes", 100000)));
    return answers;
}

// No time passes, and npc0 has no part in any of it.
static void change_the_rest_of_the_world(struct dice *dice)
{
    ok("entity", "'id': 'newcomer', 'name': 'Silas'");
    ok("entity", "'id': 'namesake', 'name': 'Name%d'", roll(dice, 5));
    for (int i = 0; i < 30; i++) {
        int one = 1 + roll(dice, PEOPLE);
        int other = 1 + one % PEOPLE;
        ok("entity", "'id': 'npc%d', 'attrs': {'gender': '%s', 'attr%d': 'value9'}", one,
           one_in(dice, 2) ? "male" : "female", roll(dice, 3));
        ok("do", "'actor': '%s%d', 'task': 'Task1', 'witnesses': 'npc%d', 'importance': 1",
           one_in(dice, 3) ? "thing" : "npc", one, other);
        ok("converse", "'npc': 'npc%d', 'other': 'npc%d'", one, other);
        attempt("relate", "'npc': 'npc%d', 'other': 'npc0', 'affinity': 1", one);
    }
    ok("retire", "'npc': 'npc%d'", 1 + roll(dice, PEOPLE));
}

Test(disclosure, what_an_npc_does_not_know_never_changes_what_it_says)
{
    static const char *const listeners[] = {NULL, "npc0", "npc1"};
    size_t answered = 0;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        fixture_open();
        struct scenario scenario = scenario_of(seed, PEOPLE + 1);
        scenario_stream(&scenario, game, 400);
        ok("hello", "'world': 'default'");
        ok("do", "'actor': 'npc0', 'task': 'wake'");
        json_t *before[COUNT_OF(listeners)];
        for (size_t i = 0; i < COUNT_OF(listeners); i++)
            before[i] = interview("npc0", listeners[i]);
        change_the_rest_of_the_world(&scenario.dice);
        for (size_t i = 0; i < COUNT_OF(listeners); i++) {
            json_t *after = interview("npc0", listeners[i]);
            for (size_t j = 0; j < json_array_size(after); j++) {
                expect_text(spell(json_array_get(after, j)), spell(json_array_get(before[i], j)));
                answered += json_array_size(at(json_array_get(after, j), "result.episodes")) > 0;
            }
        }
        fixture_close();
    }
    cr_assert_gt(answered, 50);
}

// Two worlds differ only in who wore the mask, and in who started a lie that came by way of npc1.
Test(disclosure, nor_does_the_truth_behind_what_it_saw_and_heard, .init = fixture_open,
     .fini = fixture_close)
{
    const char *answers[2];
    for (int world = 0; world < 2; world++) {
        const char *hidden = world == 0 ? "Silas" : "Zed";
        ok("hello", "'world': 'w%d'", world);
        ok("do",
           "'actor': '%s', 'task': 'Task1', 'seen_as': 'npc2', 'witnesses': 'npc0', 'valence': -1",
           hidden);
        tells(hidden, "npc1", "'subject': 'npc3', 'attr': 'hair', 'value': 'red'");
        tells("npc1", "npc0", "'subject': 'npc3', 'attr': 'hair'");
        answers[world] = spell(interview("npc0", "npc0"));
    }
    expect_text(answers[0], answers[1]);
    expect_within(answers[0], "red hair");
}

// All that is particular to a guarded deed has a name with the mark in it: "hush" for a secret, and
// "sin" and a number for what that NPC alone must keep quiet about.
static void do_something(struct dice *dice, int actor, int t)
{
    static const char *const guards[] = {"'secret': true", "'valence': -0.5", "'seen_as': 'fox'"};
    int kind = roll(dice, 2 * COUNT_OF(guards));
    int other = (actor + 1 + roll(dice, PEOPLE - 1)) % PEOPLE;
    if (kind >= (int)COUNT_OF(guards)) {
        ok("do", "'actor': 'npc%d', 'task': ['Task0', 'Task%d'], 'objects': 'thing1', 't': %d",
           actor, roll(dice, 3), t);
        return;
    }
    const char *mark = kind == 0 ? "hush" : json_string_value(keep(json_sprintf("sin%d", actor)));
    bool has_plot = one_in(dice, 2);
    const char *plot = has_plot ? json_string_value(keep(json_sprintf("'%splot', ", mark))) : "";
    const char *method = one_in(dice, 2) ? "do" : "begin";
    // A witness may tell a misdeed, even to a doer who has forgotten it, unless it is slight.
    ok(method,
       "'actor': 'npc%d', 'task': [%s'%sdeed'], 'objects': '%sthing', 'place': '%slair', 'target': "
       "'%svictim', 'why': '%swhy', 'text': '%stext', 'witnesses': 'npc%d', 'importance': %f, "
       "'t': %d, %s",
       actor, plot, mark, mark, mark, mark, mark, mark, other,
       kind == 0 ? 0.1 * (1 + roll(dice, 10)) : 0.1 * (1 + roll(dice, 3)), t, guards[kind]);
    if (one_in(dice, 2))
        ok(method, "'actor': 'npc%d', 'task': [%s'%sdeed', '%sstep'], 'objects': '%stool', 't': %d",
           actor, plot, mark, mark, mark, t + 30);
    ok("stop", "'actor': 'npc%d', 't': %d", actor, t + HOUR / 2);
}

Test(disclosure, no_secret_or_misdeed_reaches_a_stranger)
{
    size_t blends_owned_to = 0;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        fixture_open();
        struct dice dice = {seed};
        for (int npc = 0; npc < PEOPLE; npc++)
            ok("relate", "'npc': 'npc%d', 'other': 'npc%d', 'affinity': 1", npc,
               (npc + 1) % PEOPLE);
        static const int days[] = {0, 1, 2, 3, 4, 5, 25, 70};
        for (size_t i = 0; i < COUNT_OF(days); i++) {
            advance_to_day(days[i]);
            for (int hour = 6; hour < 22 && days[i] <= 5; hour++) {
                int npc = roll(&dice, PEOPLE);
                do_something(&dice, npc, days[i] * DAY + hour * HOUR);
                ok("converse", "'npc': 'npc%d', 'other': 'npc%d'", npc, (npc + 1) % PEOPLE);
            }
            for (int npc = 0; npc < PEOPLE && (days[i] == 0 || days[i] >= 5); npc++) {
                struct path id = path_of("npc%d", npc);
                const char *told = spell(interview(id.text, NULL));
                cr_assert(!strcasestr(told, "hush"), "%.300s", strcasestr(told, "hush") - 100);
                struct path sin = path_of("sin%d", npc);
                cr_assert(!strcasestr(told, sin.text), "%.300s", strcasestr(told, sin.text) - 100);
                json_t *all = ok("ask", "'question': 'what did %s do?'", id.text);
                blends_owned_to += strstr(spell(at(all, "result.gist")), sin.text) != NULL;
            }
        }
        fixture_close();
    }
    cr_assert_gt(blends_owned_to, 10);
}
