// What an NPC says, and keeps back, depends on its own mind and on who is listening.
#include "tests/unit/fixture.h"

MODEL_SUITE(listener);

static json_t *ask(const char *npc, const char *listener, const char *question)
{
    return peer_call(game, "ask",
                     keep(json_pack("{s:s, s:s*, s:s}", "npc", npc, "listener", listener,
                                    "question", question)));
}

static const char *says(const char *npc, const char *listener, const char *question)
{
    return string_at(require_result(ask(npc, listener, question), __FILE__, __LINE__), "text");
}

static const char *brief(const char *npc, const char *listener)
{
    json_t *args =
        json_pack("{s:s, s:s*, s:i}", "npc", npc, "listener", listener, "max_bytes", 9999);
    return string_at(peer_call(game, "brief", keep(args)), "text");
}

#define expect_without(text, words) cr_assert(!strcasestr(text, words), "%s", text)

static void wren_steals(const char *details)
{
    ok("do",
       "'actor': 'wren', 'task': 'steal', 'objects': 'cake', 'place': 'bakery', 'why': 'hunger', "
       "'importance': 0.8, 't': %d, 'key': 'k', %s",
       9 * HOUR, details);
}

Test(listener, an_npc_tells_only_what_it_knows_of_somebody_else)
{
    ok("do", "'actor': 'silas', 'task': 'dig', 't': %d", 8 * HOUR);
    ok("do", "'actor': 'silas', 'task': 'sing', 't': %d, 'witnesses': 'marta'", 9 * HOUR);
    json_t *answer = ask("marta", NULL, "what did Silas do today?");
    expect(answer, "{'text': 'This morning I saw Silas sing.', 'method': 'recall', 'args': {'npc': "
                   "'marta', 'actor': 'silas'}, 'result': {'episodes': [{'task': ['sing']}]}}");
    expect_text(says("marta", NULL, "did Silas dig?"), "Not that I know of.");
    expect_text(says("marta", NULL, "when did Silas last sing?"), "This morning I saw Silas sing.");
    expect_text(says("marta", NULL, "why did Silas sing?"),
                "I don't know why. This morning I saw Silas sing.");
    expect_text(says("marta", NULL, "what does Silas think of Marta?"), "I can't speak for Silas.");
    expect_within(string_at(ok("ask", "'question': 'what did Silas do today?'"), "text"), "dig");
}

Test(listener, a_refusal_names_nobody_whom_the_npc_has_never_heard_of)
{
    ok("entity", "'id': 'g1', 'name': 'Guard'");
    ok("entity", "'id': 'g2', 'name': 'Guard'");
    ok("entity", "'id': 'g3', 'name': 'Guard'");
    ok("entity", "'id': 'p1', 'name': 'Silas'");
    ok("do", "'actor': 'g1', 'task': 'sing', 'with': 'g2', 'witnesses': 'marta'");
    static const char *const strangers[] = {"what did Silas do?", "what did Silsa do?",
                                            "what did Zed do?", "did Silas sing?",
                                            "what do you think of Silas?"};
    for (size_t i = 0; i < COUNT_OF(strangers); i++)
        expect_text(says("marta", NULL, strangers[i]), "I don't know anybody by that name.");
    expect_error(ask("marta", NULL, "what did she do?"), "unknown_npc", "question", "\"she\"");
    json_t *refusal = ask("marta", NULL, "what did the Guard do?");
    expect_error(refusal, "ambiguous", "question", "g1, g2");
    expect_without(spell(refusal), "g3");
    expect_error(ask("marta", NULL, "what did Gaurd do?"), "unknown_npc", "question",
                 "did you mean \"Guard\"");
}

Test(listener, an_unknown_word_is_not_taken_for_a_short_name)
{
    ok("do", "'actor': 'bob', 'task': 'sing', 'with': 'nan', 'witnesses': 'marta'");
    expect_text(says("marta", NULL, "what did Tom do?"), "I don't know anybody by that name.");
    expect_text(says("marta", NULL, "what do you know about rain?"),
                "I don't know anything about that.");
}

Test(listener, a_listener_needs_an_npc)
{
    wren_steals("'valence': -1");
    expect_error(attempt("ask", "'question': 'what did Wren do?', 'listener': 'nan'"),
                 "bad_request", "npc", "`listener` needs `npc`");
}

Test(listener, a_witness_does_not_see_through_a_disguise)
{
    wren_steals("'seen_as': 'fox', 'witnesses': 'marta'");
    json_t *answer = ask("marta", "marta", "who saw the theft?");
    expect_text(string_at(answer, "text"),
                "This morning I saw Fox steal a cake at the bakery. I saw nobody else there.");
    expect_without(spell(answer), "wren");
    expect_within(string_at(ok("ask", "'question': 'who saw the theft?'"), "text"), "Wren");
}

Test(listener, what_was_done_in_disguise_is_not_told_even_to_its_witnesses)
{
    wren_steals("'seen_as': 'fox', 'witnesses': 'marta', 'valence': 1, 'with': 'kit'");
    ok("relate", "'npc': 'wren', 'other': 'nan', 'affinity': 1");
    expect_without(brief("wren", "marta"), "cake");
    expect_without(brief("wren", "nan"), "cake");
    expect_within(brief("wren", "kit"), "stole a cake");
    for (int i = 0; i < 20; i++)
        ok("converse", "'npc': 'wren', 'other': 'nan'");
    expect(memory_of("nan"), "{'episodes': []}");
}

Test(listener, a_deed_in_disguise_is_no_repeat_of_an_open_one)
{
    does("'task': 'sing'");
    does("'task': 'sing', 'seen_as': 'fox'");
    expect(ask("ann", NULL, "did you sing?"), "{'result': {'episodes': [{'count': 1}]}}");
}

Test(listener, amends_do_not_name_a_deed_that_is_kept_back)
{
    ok("do", "'actor': 'wren', 'task': 'rob', 'valence': -1, 'key': 'heist', 'witnesses': 'marta'");
    ok("do", "'actor': 'wren', 'task': 'pay', 'amends': 'heist'");
    json_t *answer = ask("wren", "nan", "did you pay?");
    expect_within(string_at(answer, "text"), "I paid");
    expect_without(spell(answer), "heist");
    expect_within(spell(ask("wren", "marta", "did you pay?")), "heist");
    expect_within(spell(ask("wren", "wren", "did you pay?")), "heist");
}

Test(listener, a_misdeed_is_owned_only_to_those_who_saw_it)
{
    wren_steals("'valence': -1, 'witnesses': 'marta', 'target': 'osric'");
    ok("relate", "'npc': 'wren', 'other': 'nan', 'affinity': 1");
    static const char *const others[] = {NULL, "nan", "osric", "somebody-new"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        expect_text(brief("wren", others[i]), brief("wren", NULL));
    expect_text(says("wren", NULL, "who stole the cake?"), "I don't know anything about that.");
    expect_text(says("wren", NULL, "where is Osric?"), "I don't know where to look.");
    expect_within(says("wren", "marta", "who stole the cake?"), "I stole a cake");
    expect_without(spell(ask("wren", "marta", "why did you steal?")), "hunger");
    expect_within(says("wren", "wren", "why did you steal?"), "out of hunger");
    expect(ok("story", "'npc': 'wren'"), "{'sentences': []}");
    expect(ok("story", "'npc': 'wren', 'listener': 'wren'"), "{'sentences': [{'episodes': [1]}]}");
}

Test(listener, a_secret_is_told_to_a_confidant_a_fellow_witness_and_its_teller)
{
    wren_steals("'secret': true, 'witnesses': ['marta', 'osric']");
    ok("relate", "'npc': 'marta', 'other': 'nan', 'affinity': 0.7");
    ok("relate", "'npc': 'marta', 'other': 'kit', 'affinity': 0.69");
    tells("marta", "tom", "'episode': 'k'");
    static const char *const privy[] = {"nan", "osric", "wren", "tom"};
    for (size_t i = 0; i < COUNT_OF(privy); i++)
        expect_within(brief("marta", privy[i]), "cake");
    expect_without(brief("marta", "kit"), "cake");
    expect_within(brief("tom", "marta"), "cake");
    expect_without(brief("tom", "osric"), "cake");
}

Test(listener, a_liar_keeps_to_whom_it_blamed)
{
    wren_steals("'valence': -1, 'witnesses': 'marta'");
    tells("wren", "guard", "'episode': 'k', 'blame': 'nan'");
    tells("marta", "guard", "'episode': 'k', 'blame': 'kit'");
    json_t *answer = ask("wren", "guard", "who stole the cake?");
    expect(answer, "{'text': 'This morning I saw Nan steal a cake at the bakery.', "
                   "'result': {'episodes': [{'actor': 'nan', 'via': 'saw'}]}}");
    expect_without(spell(answer), "hunger");
    expect_without(spell(ask("wren", NULL, "who stole the cake?")), "nan");
    expect_without(spell(ask("marta", "guard", "who stole the cake?")), "wren");
    expect_within(says("marta", NULL, "who stole the cake?"), "Wren");

    tells("wren", "guard", "'episode': 'k'");
    expect_within(says("wren", "guard", "who stole the cake?"), "I stole");
}

Test(listener, a_lie_outlasts_witnesses_at_the_cap_and_is_never_taken_for_a_confession)
{
    rules_are("'limits.shared_deeds': 2");
    wren_steals("'valence': -1");
    tells("wren", "guard", "'episode': 'k', 'blame': 'nan'");
    ok("do", "'actor': 'wren', 'task': 'spit', 'valence': -1, 'witnesses': ['a', 'b', 'c']");
    expect_within(says("wren", "guard", "who stole the cake?"), "Nan");
    tells("wren", "a", "'episode': 'k', 'blame': 'nan'");
    tells("wren", "b", "'episode': 'k', 'blame': 'nan'");
    expect_text(says("wren", "guard", "who stole the cake?"), "I don't know anything about that.");
}

Test(listener, a_lie_moves_with_the_mind_and_goes_with_an_erasure)
{
    wren_steals("'valence': -1");
    tells("wren", "guard", "'episode': 'k', 'blame': 'nan'");
    const char *mind = string_at(ok("export", "'npc': 'wren'"), "mind");
    ok("hello", "'world': 'abroad'");
    ok("import", "'npc': 'wren', 'mind': '%s', 't': %d", mind, 10 * HOUR);
    expect_within(says("wren", "guard", "who stole the cake?"), "Nan");
    ok("erase", "'id': 'nan'");
    expect_text(says("wren", "guard", "who stole the cake?"), "I don't know anything about that.");
}

Test(listener, a_liar_keeps_to_what_it_said_of_itself_and_of_others)
{
    ok("entity", "'id': 'wren', 'attrs': {'job': 'thief'}");
    sees("wren", "kit", "'attrs': {'hair': 'red'}");
    tells("wren", "guard", "'subject': 'wren', 'attr': 'job', 'value': 'baker'");
    tells("wren", "guard", "'subject': 'kit', 'attr': 'hair', 'value': 'black'");
    expect_text(brief("wren", "guard"), "I am a baker.\nKit has black hair.");
    expect_without(spell(ask("wren", "guard", "what do you know about Kit?")), "\"red\"");
    expect_text(brief("wren", NULL), "I am a thief.\nKit has red hair.");
}

Test(listener, an_alibi_is_not_given_away)
{
    does("'task': 'dig', 'place': 'mill', 't': %d", 9 * HOUR);
    tells("ann", "guard", "'subject': 'ann', 'attr': 'whereabouts', 'value': 'tavern'");
    tells("ann", "kit", "'subject': 'ann', 'attr': 'whereabouts', 'value': 'mill'");
    expect_without(brief("ann", "guard"), "mill");
    expect_within(brief("ann", "kit"), "mill");

    ok("do", "'actor': 'wren', 'task': 'cheat', 'place': 'mill', 'witnesses': 'ann'");
    does("'task': 'drink', 'objects': 'ale', 'place': 'mill'");
    sees("ann", "osric", "'place': 'mill'");
    static const char *const questions[] = {"where were you today?", "where is the ale?",
                                            "where is Osric?"};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        expect_without(spell(ask("ann", "guard", questions[i])), "mill");
        expect_within(says("ann", "kit", questions[i]), "mill");
    }
}

Test(listener, nor_is_one_that_was_given_to_somebody_else)
{
    ok("do", "'actor': 'wren', 'task': 'drink', 'place': 'inn', 'witnesses': 'ann', 't': %d",
       9 * HOUR);
    tells("ann", "guard", "'subject': 'wren', 'attr': 'whereabouts', 'value': 'church'");
    expect_text(says("ann", "guard", "what do you know about Wren?"),
                "I last saw Wren at church this morning.");
}

Test(listener, a_plot_that_is_taken_up_again_stays_guarded_for_a_day)
{
    does("'task': ['poison the duke', 'drug the wine'], 'valence': -1, 't': %d", 9 * HOUR);
    does("'task': ['poison the duke', 'flee'], 't': %d", 10 * HOUR);
    begins("'task': 'rob the mill', 'secret': true, 't': %d", 11 * HOUR);
    begins("'task': 'eat', 't': %d", 12 * HOUR);
    begins("'task': ['rob the mill', 'take gold'], 't': %d", 13 * HOUR);
    ok("stop", "'actor': 'ann', 't': %d", 14 * HOUR);
    expect_text(brief("ann", NULL), "This afternoon I ate.\nThis morning I fled.");
    advance_to_day(20);
    expect_within(brief("ann", "ann"), "poisoned");
    expect_without(brief("ann", NULL), "poison");
    expect_without(brief("ann", NULL), "rob");
}

Test(listener, one_bad_step_does_not_hide_a_routine_for_good)
{
    does("'task': ['cook', 'spit'], 'valence': -1, 't': %d", 9 * HOUR);
    for (int day = 0; day < 3; day++)
        does("'task': ['cook', 'stir'], 't': %d", day * DAY + 8 * HOUR + 2 * HOUR * (day == 0));
    expect_within(says("ann", NULL, "what did you do today?"), "cooked");
}

Test(listener, the_witness_of_a_step_does_not_give_away_the_secret_above_it)
{
    begins("'task': 'poison the duke', 'secret': true");
    begins("'task': ['poison the duke', 'buy herbs'], 'witnesses': 'nan'");
    expect_without(spell(ask("nan", NULL, "what did Ann do?")), "duke");
}

Test(listener, what_is_seen_during_a_guarded_deed_is_guarded_too)
{
    begins("'task': 'bury', 'valence': -1");
    ok("see", "'npc': 'ann', 'objects': 'corpse', 'place': 'marsh'");
    expect_text(says("ann", NULL, "where is the corpse?"), "I don't know where to look.");
    expect_within(says("ann", "ann", "where is the corpse?"), "marsh");
}

Test(listener, an_innocent_step_is_told_without_its_plot)
{
    does("'task': ['burgle', 'buy rope'], 't': %d", 9 * HOUR);
    does("'task': ['burgle', 'steal'], 'objects': 'crown', 'valence': -1");
    does("'task': ['burgle', 'steal', 'climb']");
    expect_text(brief("ann", NULL), "This morning I bought a rope.");
    expect(ask("ann", NULL, "why did you buy rope?"), "{'result': {'reasons': []}}");
    expect_within(says("ann", "ann", "why did you buy rope?"), "to burgle");
}

Test(listener, a_plot_is_told_again_once_a_designer_has_cut_its_bad_step)
{
    does("'task': ['cook', 'stir'], 't': %d", 9 * HOUR);
    does("'task': ['cook', 'spit'], 'valence': -1, 'key': 'k'");
    expect_without(brief("ann", NULL), "cook");
    ok("forget", "'npc': 'ann', 'episode': 'k'");
    expect_within(brief("ann", NULL), "cooked");
}

Test(listener, a_task_that_turns_out_secret_takes_its_earlier_steps_along)
{
    begins("'task': ['conspire', 'whisper'], 't': %d", 9 * HOUR);
    begins("'task': 'conspire', 'secret': true, 't': %d", 11 * HOUR);
    ok("stop", "'actor': 'ann', 't': %d", 12 * HOUR);
    advance_to_day(20);
    expect_within(brief("ann", "ann"), "conspired some mornings, though the days run together");
    expect_text(brief("ann", NULL), "I don't remember anything.");
}

Test(listener, a_pronoun_comes_from_what_the_npc_believes)
{
    ok("entity", "'id': 'marta', 'attrs': {'gender': 'female'}");
    ok("do", "'actor': 'wren', 'task': 'rob', 'target': 'marta', 'witnesses': 'marta', 'key': 'k'");
    tells("marta", "guard", "'episode': 'k'");
    expect_within(brief("guard", NULL), "Wren robbed Marta");
    sees("guard", "marta", "'t': 0");
    expect_within(brief("guard", NULL), "Wren robbed her");
}

Test(listener, an_npc_with_an_empty_list_can_be_asked_about_a_stranger)
{
    ok("entity", "'id': 'ann', 'attrs': {'friends': []}");
    does("'task': 'bake'");
    expect_within(
        string_at(ok("ask", "'npc': 'ann', 'question': 'what did the miller do?'"), "text"),
        "know");
}
