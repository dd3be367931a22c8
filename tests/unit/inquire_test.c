// One NPC asks another: what is said, what is kept back, and what each of them is left with.
#include "tests/unit/data_folder.h"
#include "tests/unit/society.h"

MODEL_SUITE(inquire);

#define asks(npc, other, format, ...)                                                              \
    ok("inquire", "'npc': '%s', 'other': '%s', 'truth': true, " format, npc, other, ##__VA_ARGS__)
#define HAIR "'subject': 'kes', 'attr': 'hair'"
#define WHO_KILLED "'question': 'who killed Tom?'"

static const char *text_in(const json_t *answer)
{
    return string_at(answer, "text");
}

static const char *answer_to(const char *listener, const char *npc, const char *question)
{
    return text_in(
        ok("ask", "'npc': '%s', 'listener': '%s', 'question': '%s'", npc, listener, question));
}

static const char *digest(void)
{
    return string_at(ok("digest", ""), "digest");
}

static int64_t episodes_of(const char *npc)
{
    return integer_at(ok("stats", "'npc': '%s'", npc), "episodes");
}

static void hanna_sees_the_murder(void)
{
    ok("entity", "'id': 'kes', 'attrs': {'hair': 'red'}, 't': %d", 8 * HOUR);
    ok("entity", "'id': 'ulf', 'attrs': {'hair': 'black'}");
    ok("do", MURDER ", 'witnesses': 'hanna', 't': %d", 9 * HOUR);
    looks("hanna", "kes");
}

static void expect_nothing_told(json_t *answer)
{
    expect_text(text_in(answer), "I can't tell you anything about that.");
    cr_assert_eq(json_array_size(at(answer, "said")), 0);
}

Test(inquire, the_asker_and_the_bystanders_learn_what_is_said)
{
    hanna_sees_the_murder();
    const char *expected = answer_to("pat", "hanna", "who killed Tom?");
    json_t *answer = asks("pat", "hanna", WHO_KILLED ", 'overheard_by': 'nan'");
    expect_text(text_in(answer), expected);
    expect(answer, "{'said': [{'from': 'hanna', 'to': 'pat', 'key': 'k', 'actor': 'kes', "
                   "'overheard_by': ['nan'], 'lie': false}]}");
    expect(deed_in("pat", "k"), "{'via': 'heard', 'actor': 'kes'}");
    expect(deed_in("nan", "k"), "{'via': 'heard', 'actor': 'kes'}");
    expect(asks("sam", "hanna", "'episode': 'k'"), "{'said': [{'key': 'k', 'actor': 'kes'}]}");

    answer = asks("pat", "hanna", HAIR);
    expect_text(text_in(answer), "Kes has red hair.");
    expect(answer, "{'said': [{'subject': 'kes', 'attr': 'hair', 'value': 'red'}]}");
    expect(facet_of("pat", "kes", "hair"), "{'value': 'red', 'evidence': [{'source': 'hanna'}]}");
}

Test(inquire, lists_whereabouts_and_its_own_attributes_can_be_asked_for)
{
    rules_are("'beliefs.lying': 0");
    ok("entity", "'id': 'hanna', 'attrs': {'job': 'baker', 'pets': ['cat', 'dog']}");
    sees("hanna", "kes", "'place': 'mill', 't': %d", 9 * HOUR);
    expect_text(text_in(asks("pat", "hanna", "'subject': 'kes', 'attr': 'whereabouts'")),
                "Kes was at the mill today.");
    expect(facet_of("pat", "kes", "whereabouts"), "{'value': 'mill'}");
    expect_within(text_in(asks("pat", "hanna", "'subject': 'hanna', 'attr': 'job'")), "baker");
    json_t *answer = asks("pat", "hanna", "'subject': 'hanna', 'attr': 'pets'");
    expect(answer, "{'said': [{'value': 'cat'}, {'value': 'dog'}]}");
    expect_within(text_in(answer), "cat");
    expect_within(text_in(answer), "dog");
}

Test(inquire, the_one_who_is_asked_remembers_it_and_may_gossip)
{
    hanna_sees_the_murder();
    asks("pat", "hanna", "'episode': 'k', 'place': 'inn'");
    asks("sam", "hanna", WHO_KILLED);
    const char *question = "{'episodes': [{'task': ['ask about'], 'target': 'tom'}]}";
    expect(ok("recall", "'npc': 'hanna', 'actor': 'pat'"), "%s", question);
    expect(ok("recall", "'npc': 'hanna', 'actor': 'sam'"), "%s", question);
    expect_within(answer_to("nan", "hanna", "what did Pat do?"), "Pat ask about Tom");
    const char *seen = text_in(asks("pat", "hanna", "'question': 'what did you see today?'"));
    cr_assert(!strstr(seen, "you"), "%s", seen);
    for (int i = 0; i < 20; i++)
        talks("hanna", "kes");
    expect(ok("recall", "'npc': 'kes', 'actor': 'pat'"), "%s", question);
    cr_assert_eq(score("hanna", "pat"), 0);
    cr_assert_eq(score("kes", "pat"), 0);
    cr_assert_eq(does("'task': 'sing'"), 2, "questions leave the game's numbering alone");
}

Test(inquire, a_question_is_about_the_last_name_in_it_that_the_npc_knows)
{
    ok("entity", "'id': 'n1', 'name': 'Tom Miller', 'attrs': {'hair': 'red'}");
    ok("entity", "'id': 'n2', 'name': 'Ann Miller', 'attrs': {'hair': 'red'}");
    looks("hanna", "n1");
    looks("hanna", "n2");
    asks("pat", "hanna", "'question': 'did you see TOM today?'");
    expect(ok("recall", "'npc': 'hanna', 'actor': 'pat'"), "{'episodes': [{'target': 'n1'}]}");
    asks("sam", "hanna", "'question': 'what do you know about tomatoes?'");
    expect(ok("recall", "'npc': 'hanna', 'actor': 'sam'"),
           "{'episodes': [{'task': ['question'], 'target': 'hanna', 'importance': 0.1}]}");
}

Test(inquire, a_thread_lets_the_asker_follow_up)
{
    does("'task': 'bake', 'why': 'hunger', 'key': 'b', 't': %d", 8 * HOUR);
    does("'task': 'sing', 'why': 'joy', 't': %d", 9 * HOUR);
    json_t *first = asks("pat", "ann", "'question': 'when did you bake?'");
    json_t *args = keep(json_pack("{s:s, s:s, s:s, s:O}", "npc", "pat", "other", "ann", "question",
                                  "why?", "thread", at(first, "thread")));
    expect_within(text_in(peer_call(game, "inquire", args)), "hunger");
    json_object_del(args, "question");
    json_object_set_new(args, "episode", json_string("b"));
    expect_error(peer_call(game, "inquire", args), "bad_request", "thread", "goes with `question`");
}

Test(inquire, a_secret_sounds_like_ignorance_until_the_asker_is_trusted)
{
    ok("implant", "'npc': 'nan', 'subject': 'gem', 'attrs': {'place': 'well'}, 'secret': true");
    ok("do", "'actor': 'nan', 'task': 'kiss', 'target': 'bob', 'secret': true, 'key': 's'");
    expect_nothing_told(asks("pat", "nan", "'subject': 'gem', 'attr': 'place'"));
    expect_nothing_told(asks("pat", "nan", "'subject': 'moon', 'attr': 'place'"));
    expect_nothing_told(asks("pat", "nan", "'episode': 's'"));
    expect_nothing_told(asks("pat", "nan", "'episode': 'no such key'"));
    cr_assert(!strstr(spell(ok("recall", "'npc': 'nan', 'actor': 'pat'")), "bob"));
    cr_assert(!strcasestr(spell(asks("pat", "nan", "'question': 'what did you do?'")), "bob"));
    cr_assert_null(deed_in("pat", "s"));

    relates("nan", "pat", "'affinity': 0.9");
    expect_within(text_in(asks("pat", "nan", "'subject': 'gem', 'attr': 'place'")), "well");
    expect(asks("pat", "nan", "'episode': 's'"), "{'said': [{'key': 's'}]}");
    expect_nothing_told(asks("sam", "pat", "'episode': 's'"));
    expect_nothing_told(asks("sam", "pat", "'subject': 'gem', 'attr': 'place'"));
}

Test(inquire, a_step_that_the_asker_saw_is_told_without_its_plot)
{
    ok("begin", "'actor': 'kes', 'task': 'poison', 'valence': -1");
    ok("begin", "'actor': 'kes', 'task': ['poison', 'cook'], 'with': 'pat', 'key': 'c'");
    json_t *answer = asks("pat", "kes", "'episode': 'c'");
    expect(answer, "{'said': [{'task': ['cook']}]}");
    cr_assert(!strstr(spell(answer), "poison") && !strstr(spell(memory_of("pat")), "poison"));
}

static void expect_ulf_is_blamed(const char *liar, const char *motive)
{
    json_t *answer = asks("pat", liar, WHO_KILLED);
    expect(answer, "{'said': [{'actor': 'ulf', 'lie': true, 'motive': '%s'}]}", motive);
    expect_within(text_in(answer), "Ulf");
    cr_assert(!strstr(text_in(answer), "Kes"), "%s", text_in(answer));
    expect_text(answer_to("pat", liar, "who killed Tom?"), text_in(answer));
    expect(asks("pat", liar, "'episode': 'k'"),
           "{'said': [{'actor': 'ulf', 'motive': 'repeated'}]}");
}

Test(inquire, a_friend_shields_the_doer_and_keeps_to_it)
{
    rules_are("'conversation.shielding': 1");
    relates("hanna", "kes", "'kind': 'partner'");
    relates("hanna", "ulf", "'kind': 'enemy'");
    hanna_sees_the_murder();
    expect_ulf_is_blamed("hanna", "shielding");
    expect(deed_in("pat", "k"), "{'actor': 'ulf'}");
    expect(deed_in("hanna", "k"), "{'actor': 'kes'}");
}

Test(inquire, the_doer_denies_it_only_to_one_who_has_heard_of_it)
{
    rules_are("'conversation.denial': 1");
    relates("kes", "ulf", "'kind': 'enemy'");
    hanna_sees_the_murder();
    expect_nothing_told(asks("pat", "kes", "'episode': 'k'"));
    tells("hanna", "pat", "'episode': 'k'");
    expect_ulf_is_blamed("kes", "denial");
}

Test(inquire, asking_again_never_rolls_again)
{
    rules_are("'conversation.lie_chance': 0.5, 'beliefs.fallibility': 0, 'limits.lies': 1");
    hanna_sees_the_murder();
    const char *first[20];
    int lies = 0;
    for (int day = 0; day < 5; day++) {
        for (size_t i = 0; i < COUNT_OF(first); i++) {
            json_t *answer = ok("inquire", "'npc': 'p%zu', 'other': 'hanna', 't': %d, " HAIR, i,
                                day * DAY + 10 * HOUR);
            const char *value = string_at(answer, "said.0.value");
            expect_within(text_in(answer), value);
            first[i] = day == 0 ? value : first[i];
            expect_text(value, first[i]);
            lies += day == 0 && strcmp(value, "black") == 0;
        }
    }
    cr_assert(lies >= 4 && lies <= 16, "%d", lies);
}

Test(inquire, what_was_told_truly_is_not_lied_about_later)
{
    hanna_sees_the_murder();
    asks("pat", "hanna", HAIR);
    rules_are("'conversation.lie_chance': 1");
    expect(asks("pat", "hanna", HAIR), "{'said': [{'value': 'red', 'lie': false}]}");
    expect(asks("sam", "hanna", HAIR), "{'said': [{'value': 'black', 'motive': 'whim'}]}");
    expect_within(answer_to("sam", "hanna", "what do you know about Kes?"), "black hair");
}

Test(inquire, the_same_question_a_thousand_times_changes_nothing_more)
{
    hanna_sees_the_murder();
    const char *before = NULL;
    for (int i = 0; i < 1000; i++) {
        notify(game, "inquire", "{'npc': 'pat', 'other': 'hanna', " HAIR "}");
        notify(game, "inquire", "{'npc': 'pat', 'other': 'hanna', " WHO_KILLED "}");
        before = i == 1 ? digest() : before; // having once said it, she is surer
    }
    expect_text(digest(), before);
}

Test(inquire, questions_have_a_cap_and_push_out_nothing_else)
{
    rules_are("'limits.episodes': 100");
    for (int i = 0; i < 100; i++)
        asks("pat", "ann", "'subject': 's%d', 'attr': 'hair', 't': %d", i, i);
    cr_assert_eq(episodes_of("ann"), 4);
    for (int i = 0; i < 100; i++)
        ok("inquire", "'npc': 'p%d', 'other': 'ann', " HAIR, i);
    cr_assert_eq(episodes_of("ann"), 32);

    for (int i = 0; i < 100; i++)
        ok("do", "'actor': 'bob', 'task': 'chore%d', 'importance': 0.01", i);
    asks("pat", "bob", HAIR);
    cr_assert_eq(json_array_size(at(ok("recall", "'npc': 'bob', 'via': 'self'"), "episodes")), 100);
}

Test(inquire, the_dead_neither_ask_nor_answer)
{
    ok("do", MURDER ", 'fatal': true, 'witnesses': ['hanna', 'tom']");
    int64_t before = episodes_of("tom") + episodes_of("hanna");
    expect(asks("pat", "tom", WHO_KILLED), "{'text': '', 'said': []}");
    expect(asks("tom", "hanna", WHO_KILLED), "{'text': '', 'said': []}");
    cr_assert_eq(episodes_of("tom") + episodes_of("hanna"), before);
}

Test(inquire, the_answer_comes_after_the_nights_that_its_time_brings)
{
    does("'task': 'sneeze', 'importance': 0.01, 'key': 'a', 't': %d", 9 * HOUR);
    does("'task': 'marry', 'importance': 1, 'key': 'm'");
    expect_within(text_in(asks("pat", "ann", "'episode': 'm', 't': %d", DAY + 9 * HOUR)),
                  "Yesterday");
    expect_nothing_told(
        asks("pat", "ann", "'episode': 'a', 't': %d, 'client': 'c', 'seq': 1", 20 * DAY));
    expect(asks("pat", "ann", "'episode': 'a', 'client': 'c', 'seq': 1"), "{'duplicate': true}");
}

Test(inquire, a_refusal_changes_nothing)
{
    hanna_sees_the_murder();
    const char *before = digest();
#define tries(more) attempt("inquire", "'npc': 'pat', 'other': 'hanna'" more)
    expect_error(tries(""), "bad_request", "question", "needs `question`");
    expect_error(tries(", " WHO_KILLED ", " HAIR), "bad_request", "question", "only one");
    expect_error(tries(", 'subject': 'kes'"), "bad_request", "attr", "needs `attr`");
    expect_error(tries(", 'episode': 'k', " HAIR), "bad_request", "subject", "not both");
    expect_error(tries(", 'question': 'blue the of', 't': 90000"), "bad_request", "question", "");
    expect_error(tries(", 'episode': 'k', 't': 900000000"), "clock_jump", "t", "");
    expect_error(attempt("inquire", "'npc': 'pat', 'other': 'pat', " HAIR), "bad_request", "other",
                 "somebody else");
    expect_text(digest(), before);
}

Test(inquire, a_question_moves_with_its_mind_and_an_erased_asker_leaves_it)
{
    hanna_sees_the_murder();
    asks("patrick", "hanna", HAIR);
    json_t *mind = at(ok("export", "'npc': 'hanna'"), "mind");
    ok("advance", "'world': 'far', 't': %d", 9 * HOUR);
    require_result(
        peer_call(game, "import",
                  keep(json_pack("{s:s, s:s, s:O}", "world", "far", "npc", "hanna", "mind", mind))),
        __FILE__, __LINE__);
    asks("patrick", "hanna", "'world': 'far', " HAIR);
    expect(ok("recall", "'world': 'far', 'npc': 'hanna', 'actor': 'patrick'"),
           "{'episodes': [{'target': 'kes'}]}");
    ok("erase", "'id': 'patrick'");
    cr_assert(!strstr(spell(memory_of("hanna")), "patrick"));
}

TestSuite(inquire_on_disk, .init = data_folder_open, .fini = fixture_close);

Test(inquire_on_disk, the_journal_has_the_outcome_and_not_the_words)
{
    rules_are("'conversation.lie_chance': 1");
    hanna_sees_the_murder();
    ok("sync", "");
    ok("checkpoint", "");
    data_folder_reopen();
    struct reader *on_the_loop = rig.store->cache.on_the_loop;
    rig.store->cache.on_the_loop = NULL; // so that using it would crash
    asks("pat", "hanna", WHO_KILLED);
    expect(asks("pat", "hanna", HAIR), "{'said': [{'lie': true}]}");
    rig.store->cache.on_the_loop = on_the_loop;
    asks("pat", "hanna", "'question': 'what do you know about xyzzy?'");
    const char *before = digest();
    ok("sync", "");
    cr_assert(!file_holds("hearsay.db", "xyzzy") && !file_holds("hearsay.db-wal", "xyzzy"));
    data_folder_reopen();
    expect_text(digest(), before);
}
