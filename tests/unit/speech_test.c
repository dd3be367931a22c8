// Who remembers a line, for how long, and whom they pass it on to.
#include "tests/unit/lines.h"

#include <inttypes.h>

MODEL_SUITE(speech);

Test(speech, the_speaker_and_each_hearer_remember_a_line_and_nobody_else)
{
    ok("entity", "'id': 'dan'");
    ok("entity", "'id': 'eve', 'dead': true");
    int64_t id = says("bob", "The mill burned.",
                      "'to': 'ann', 'overheard_by': ['cat', 'cat', 'ann', 'eve'], 'place': 'inn', "
                      "'key': 'k', 'importance': 0.555, 't': 60");
    expect(memory_of("ann"),
           "{'episodes': [{'id': %" PRId64 ", 'kind': 'line', 'task': ['say'], 'actor': 'bob', "
           "'to': 'ann', 'overheard_by': ['cat'], 'text': 'The mill burned.', 'place': 'inn', "
           "'key': 'k', 'importance': 0.555, 'start': 60, 'via': 'saw', 'hops': 0}]}",
           id);
    expect(memory_of("bob"), "{'episodes': [{'id': %" PRId64 ", 'via': 'self'}]}", id);
    expect_text(texts_in("cat"), "The mill burned.");
    expect_text(texts_in("dan"), "");
    expect_text(texts_in("eve"), "");
    expect(ok("say", "'npc': 'eve', 'to': 'dan', 'text': 'Boo'"), "{'id': null}");
    expect_text(texts_in("dan"), "");
    expect_error(attempt("say", "'npc': 'ann', 'to': 'ann', 'text': ''"), "bad_request", "to", "");
}

Test(speech, recall_pages_through_lines_and_deeds_in_one_order)
{
    says("bob", "third", "'to': 'ann', 't': 30");
    does("'task': 'sing', 'text': 'second', 't': 20");
    says("ann", "first", "'t': 10, 'key': 'plan'");
    expect_text(texts_in("ann"), "first|second|third");
    const json_t *page = recalls("'limit': 2, 'latest_first': true");
    expect(page, "{'episodes': [{'text': 'third'}, {'text': 'second'}]}");
    expect(recalls("'latest_first': true, 'after': %s", spell(at(page, "next"))),
           "{'episodes': [{'text': 'first', 'kind': 'note'}], 'next': null}");
    expect(recalls("'about': 'bob'"), "{'episodes': [{'text': 'third'}]}");
    expect(recalls("'about': 'note'"), "{'episodes': [{'text': 'first'}]}");
    expect(recalls("'key': 'plan'"), "{'episodes': [{'text': 'first'}]}");
}

Test(speech, methods_that_are_for_deeds_take_a_line_calmly)
{
    says("bob", "The duke is dying.", "'to': 'ann', 'key': 'k'");
    ok("entity", "'id': 'cat', 'groups': 'town'");
    expect(ok("why", "'npc': 'ann', 'episode': 'k'"), "{'reasons': [], 'episode': 1}");
    expect(ok("inquire", "'npc': 'cat', 'other': 'ann', 'episode': 'k'"), "{'said': []}");
    expect_error(attempt("announce", "'npc': 'ann', 'group': 'town', 'episode': 'k'"),
                 "bad_request", "episode", "is a line");
    expect_text(texts_in("cat"), "");
}

Test(speech, a_subscriber_learns_of_a_line_that_a_mind_hears)
{
    ok("subscribe", "'npc': 'ann'");
    says("ann", "Mine.", "'to': 'bob'");
    hears("bob", "His.");
    expect(game->notifications, "[{'npc': 'ann', 'episode': {'kind': 'line', 'text': 'His.'}}]");
}

Test(speech, a_note_replaces_its_own_npcs_note_with_that_key_unless_it_is_late)
{
    says("ann", "old", "'key': 'summary', 'pinned': true, 'secret': true, 't': 10");
    says("bob", "his", "'key': 'summary'");
    says("bob", "spoken", "'key': 'summary', 'to': 'ann'");
    int64_t id = says("ann", "new", "'key': 'summary', 't': 30");
    cr_assert_eq(says("ann", "late", "'key': 'summary', 't': 20"), id);
    expect(memory_of("ann"),
           "{'episodes': [{'text': 'spoken'}, {'text': 'new', 'pinned': true, 'secret': true}]}");
    expect_text(texts_in("bob"), "his|spoken");
}

Test(speech, small_talk_goes_and_what_was_new_or_important_stays)
{
    hears("bob", "Hello! Nice weather today.");
    hears("bob", "My sister Ingrid sailed north.");
    for (int i = 0; i < 12; i++)
        hears("cat", "Fresh turnips!");
    says("bob", "Hello again.", "'to': 'ann', 'importance': 0.9");
    advance_to_day(14);
    expect(ok("stats", "'npc': 'ann'"), "{'lines': 15}");
    advance_to_day(15);
    cr_assert_null(strstr(texts_in("ann"), "weather"));
    advance_to_day(200);
    expect_text(texts_in("ann"), "My sister Ingrid sailed north.|Fresh turnips!|Hello again.");
    advance_to_day(3800);
    expect_text(texts_in("ann"), "My sister Ingrid sailed north.|Hello again.");
    ok("advance", "'t': %" PRId64 ", 'force': true", (int64_t)20000 * DAY);
    expect_text(texts_in("ann"), "Hello again.");
}

Test(speech, a_line_or_a_step_can_be_pinned_afterwards_and_let_go_again)
{
    rules_are("'limits.pinned': 2");
    says("bob", "Okay, sure.", "'to': 'ann', 'key': 'promise'");
    int64_t other = hears("bob", "Yes.");
    int64_t step = does("'task': ['bake', 'knead']");
    ok("pin", "'npc': 'ann', 'episode': 'promise'");
    ok("pin", "'npc': 'ann', 'episode': %" PRId64, step);
    ok("pin", "'npc': 'ann', 'episode': 'promise'");
    expect_error(attempt("pin", "'npc': 'ann', 'episode': %" PRId64, other), "too_large", "pinned",
                 "limits.pinned");
    expect_error(attempt("pin", "'npc': 'ann', 'episode': 'x'"), "not_found", "episode", "");
    advance_to_day(100);
    expect_text(tasks_of(memory_of("ann")), "say bake bake/knead");
    expect_text(texts_in("bob"), "");
    ok("pin", "'npc': 'ann', 'episode': 'promise', 'pinned': false");
    ok("pin", "'npc': 'ann', 'episode': %" PRId64 ", 'pinned': false", step);
    advance_to_day(101);
    expect_text(tasks_of(memory_of("ann")), "");
}

Test(speech, one_who_floods_a_mind_pushes_out_only_their_own_lines)
{
    rules_are("'limits.lines': 40");
    hears("bob", "My sister Ingrid sailed north.");
    says("cat", "I owe you ten gold.", "'to': 'ann', 'importance': 0.5");
    advance_to_day(20);
    for (int i = 0; i < 200; i++)
        hears("cat", path_of("zork%d blarg%d quux%d", i, i, i).text);
    expect(ok("stats", "'npc': 'ann'"), "{'lines': 40}");
    expect_within(texts_in("ann"), "My sister Ingrid sailed north.|I owe you ten gold.|zork162");
    expect_within(texts_in("ann"), "quux199");
}

static void talk(const char *npc, const char *other)
{
    for (int i = 0; i < 12; i++)
        ok("converse", "'npc': '%s', 'other': '%s'", npc, other);
}

Test(speech, an_important_line_is_gossiped_with_its_words_and_can_be_traced)
{
    says("bob", "The duke is dying.", "'to': 'ann', 'importance': 1, 'key': 'duke', 'vector': [1]");
    hears("bob", "I like turnips.");
    says("ann", "Bob talks too much.", "'importance': 1");
    advance_to(60);
    expect(ok("converse", "'npc': 'ann', 'other': 'cat'"),
           "{'said': [{'from': 'ann', 'to': 'cat', 'actor': 'bob', 'task': ['say'], "
           "'text': 'The duke is dying.', 'key': 'duke'}]}");
    expect(ok("converse", "'npc': 'ann', 'other': 'cat'"), "{'said': []}");
    expect(ok("converse", "'npc': 'ann', 'other': 'bob'"), "{'said': []}");
    advance_to(120);
    tells("cat", "dan", "'episode': 'duke', 'overheard_by': 'eve'");
    expect(memory_of("dan"), "{'episodes': [{'actor': 'bob', 'to': 'ann', 'via': 'heard', "
                             "'source': 'cat', 'hops': 2, 'heard_at': 120, 'importance': 0.64, "
                             "'text': 'The duke is dying.', 'has_vector': true}]}");
    expect(ok("trace", "'episode': 'duke'"),
           "{'holders': [{'npc': 'ann', 'type': 'observation'}, {'npc': 'bob', 'type': "
           "'reflection'}, {'npc': 'cat', 'type': 'statement', 'source': 'ann', 'hops': 1, "
           "'value': 'bob'}, {'npc': 'dan', 'source': 'cat'}, {'npc': 'eve', 'type': "
           "'eavesdropping'}]}");
    expect(ok("knows", "'npc': 'cat', 'other': 'dan', 'episode': 'duke'"), "{'why': 'told_them'}");
    expect_text(string_at(ok("brief", "'npc': 'dan', 'query': 'duke', 'max_bytes': 200"), "text"),
                "The cat told me that Bob told Ann tonight: \"The duke is dying.\"");
    expect_error(attempt("tell", "'npc': 'ann', 'to': 'fay', 'episode': 'duke', 'blame': 'cat'"),
                 "bad_request", "blame", "is a line");
    expect(ok("forget", "'npc': 'eve', 'episode': 'duke'"), "{'forgotten': 1}");
    expect(ok("forget", "'episode': 'duke'"), "{'forgotten': 4}");
    expect_text(texts_in("dan"), "");
}

Test(speech, a_secret_is_gossiped_only_to_somebody_trusted)
{
    says("bob", "I hid the gold.", "'to': 'ann', 'importance': 1, 'secret': true");
    ok("relate", "'npc': 'ann', 'other': 'dan', 'affinity': 0.9");
    talk("ann", "cat"), talk("ann", "dan");
    expect_text(texts_in("cat"), "");
    expect(memory_of("dan"), "{'episodes': [{'text': 'I hid the gold.', 'secret': true}]}");
}

Test(speech, a_merge_joins_two_minds_lines_and_keeps_the_later_note)
{
    says("guest", "one", "'to': 'ann', 'overheard_by': 'bob', 't': 1, 'vector': [1, 2]");
    says("bob", "old", "'key': 'plan', 't': 2");
    says("guest", "new", "'key': 'plan', 't': 3");
    ok("merge", "'id': 'guest', 'into': 'bob'");
    expect(memory_of("bob"), "{'episodes': [{'text': 'one', 'via': 'self'}, {'text': 'new'}]}");
    expect(memory_of("ann"), "{'episodes': [{'actor': 'bob', 'has_vector': true}]}");
}

Test(speech, a_text_is_kept_once_for_all_its_hearers)
{
    const char *text = json_string_value(keep(json_sprintf("%4000s", "word")));
    const char *crowd = "'overheard_by': ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i']";
    says("bob", text, "%s", crowd);
    int64_t before = integer_at(ok("stats", ""), "bytes");
    for (int i = 0; i < 20; i++)
        says("bob", text, "%s", crowd);
    cr_assert_lt(integer_at(ok("stats", ""), "bytes") - before, INT64_C(20) * 4300);
}
