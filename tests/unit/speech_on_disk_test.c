// Lines through saves, moves, cold minds and erasures.
#include "tests/unit/erasure_fixture.h"
#include "tests/unit/lines.h"

#define PLAYER "pl4yer-7731"

TestSuite(speech_on_disk, .init = erasure_open, .fini = fixture_close);

Test(speech_on_disk, a_load_takes_back_what_was_said_after_the_save)
{
    says("ann", "Bob is honest.", "'key': 'bob'");
    ok("save", "'name': 'before'");
    hears("bob", "I stole the horse.");
    says("ann", "Bob is a thief.", "'key': 'bob'");
    ok("load", "'name': 'before'");
    expect_text(texts_in("ann"), "Bob is honest.");
    expect(searches("'query': 'horse thief'"), "{'hits': []}");
}

Test(speech_on_disk, an_export_carries_lines_vectors_sources_and_names)
{
    ok("entity", "'id': 'p1', 'name': 'Wren'");
    says("p1", "My father was a blacksmith.", "'to': 'ann', 'vector': [1, 0], 't': %d", 9 * HOUR);
    says("bob", "The duke is dying.", "'to': 'cat', 'vector': [0, 1], 'key': 'duke'");
    tells("cat", "ann", "'episode': 'duke'");
    const char *mind = spell(at(ok("export", "'npc': 'ann'"), "mind"));
    ok("advance", "'world': 'far', 't': %d", 50 * DAY + 10 * HOUR);
    ok("import", "'world': 'far', 'npc': 'twin', 'mind': %s", mind);
    expect(ok("search", "'world': 'far', 'npc': 'twin', 'vector': [0, 1]"),
           "{'hits': [{'episode': {'text': 'The duke is dying.', 'source': 'cat'}}]}");
    expect(ok("brief", "'world': 'far', 'npc': 'twin', 'query': 'father', 'max_bytes': 99"),
           "{'text': 'Wren told me this morning: \\\"My father was a blacksmith.\\\"'}");
    ok("configure", "'world': 'small', 'rules': {'limits.lines': 1}");
    expect_error(attempt("import", "'world': 'small', 'npc': 'ann', 'mind': %s", mind), "too_large",
                 "mind", "limits.lines");
}

Test(speech_on_disk, minds_that_come_back_from_the_disk_share_their_lines_again)
{
    const char *text = json_string_value(keep(json_sprintf("%4000s", "turnips")));
    for (int i = 0; i < 10; i++)
        hears("bob", text);
    rig_make_all_cold(&rig);
    int64_t cold = integer_at(ok("stats", ""), "bytes");
    expect_text(best_for("turnip"), text);
    expect(ok("stats", "'npc': 'bob'"), "{'lines': 10}");
    int64_t growth = integer_at(ok("stats", ""), "bytes") - cold;
    cr_assert(growth > 40000 && growth < 50000, "%lld", (long long)growth);
}

Test(speech_on_disk, cold_speakers_are_found_and_called_by_their_names)
{
    ok("entity", "'id': 'p1', 'name': 'Wren'");
    hears("p1", "I shoe horses.");
    rig_make_all_cold(&rig);
    expect_text(best_for("Wren"), "I shoe horses.");
    rig_make_all_cold(&rig);
    expect_text(briefs("'recent': 1"), "Wren told me tonight: \"I shoe horses.\"");
    rig_make_all_cold(&rig);
    expect(ok("forget", "'episode': 1"), "{'forgotten': 2}");
    expect_text(texts_in("p1"), "");
}

static void expect_erased(void)
{
    expect(memory_of("ann"),
           "{'episodes': ["
           "{'text': 'Welcome, someone! And someone is a fine name.', 'to': null, "
           "'has_vector': '<absent>'},"
           "{'text': 'Write to someone, or ask someone’s cook.', 'has_vector': '<absent>'},"
           "{'text': 'Zebras are striped.', 'has_vector': true, 'overheard_by': []},"
           "{'text': 'someone owes me, says someone. 他叫someone。', 'key': '<absent>'},"
           "{'text': 'The duke is dying.', 'via': 'heard', 'source': null}]}");
    expect(searches("'query': 'Zebulon Quux xylophone'"), "{'hits': []}");
    expect_text(texts_in("dan"), "");
    expect_within(briefs("'query': 'duke'"), "Someone told me that Bob told the cat");
}

Test(speech_on_disk, an_erasure_takes_a_players_lines_and_their_name_from_others)
{
    ok("entity", "'id': '" PLAYER "', 'name': 'Zebulon Quux', "
                 "'attrs': {'mail': 'zq@example.com', 'nickname': '小明'}");
    says(PLAYER, "I play the xylophone.", "'to': 'ann', 'key': 'hobby', 'vector': [1, 0]");
    tells("ann", "dan", "'episode': 'hobby'");
    says("ann", "Welcome, Zebulon! And Quux is a fine name.",
         "'to': '" PLAYER "', 'vector': [1, 1]");
    says("bob", "Write to zq@example.com, or ask ＺＥＢＵＬＯＮ  qu\u200dux’s cook.",
         "'to': 'ann', 'vector': [0, 1]");
    says("bob", "Zebras are striped.",
         "'to': 'ann', 'overheard_by': '" PLAYER "', 'vector': [1, 2]");
    says("ann", PLAYER " owes me, says Zebulon. 他叫小明。",
         "'to': 'bob', 'key': 'debt:" PLAYER "'");
    says("bob", "The duke is dying.", "'to': 'cat', 'overheard_by': '" PLAYER "', 'key': 'duke'");
    tells(PLAYER, "ann", "'episode': 'duke'");
    ok("save", "'name': 'before'");
    rig_make_all_cold(&rig);
    cr_assert(files_hold("xylophone"));

    ok("erase", "'id': '" PLAYER "'");
    const char *const traces[] = {PLAYER, "xylophone", "Zebulon", "Quux", "ＺＥＢ", "zq@", "小明"};
    for (size_t i = 0; i < COUNT_OF(traces); i++)
        cr_assert_not(files_hold(traces[i]), "%s", traces[i]);
    expect_erased();
    erasure_restart();
    expect_erased();
    ok("load", "'name': 'before'");
    expect_erased();
}

Test(speech_on_disk, an_erasure_leaves_namesakes_and_plain_words_alone)
{
    ok("entity", "'id': 'p1', 'name': 'Rose'");
    ok("entity", "'id': 'p2', 'name': 'Kes'");
    ok("entity", "'id': 'smith', 'name': 'Kes Smith', 'attrs': {'flower': 'rose'}");
    hears("bob", "Rose picked a rose.");
    hears("bob", "Kes Smith met Kes.");
    ok("erase", "'id': 'p1'");
    ok("erase", "'id': 'p2'");
    expect_text(texts_in("ann"), "someone picked a rose.|Kes Smith met someone.");
}

Test(speech_on_disk, an_erasure_takes_one_word_of_a_name_from_talk_behind_their_back)
{
    ok("entity", "'id': 'p1', 'name': 'Sir Zebulon Quux'");
    ok("entity", "'id': 'p2', 'name': 'Ida Quux'");
    hears("bob", "Zebulon stole my goat, Sir.");
    hears("bob", "did zebulon quux?");
    hears("bob", "Quux baked a pie.");
    ok("save", "'name': 'before'");
    ok("erase", "'id': 'p1'");
    cr_assert_not(files_hold("ebulon"));
    ok("load", "'name': 'before'");
    expect_text(texts_in("ann"), "someone stole my goat, Sir.|did someone?|Quux baked a pie.");
}

Test(speech_on_disk, an_erasure_takes_a_name_that_follows_an_article)
{
    ok("entity", "'id': 'p1', 'name': 'Zebulon Quest'");
    hears("bob", "Have you seen my Zebulon, the Quest boy?");
    hears("bob", "Is the quest done?");
    ok("erase", "'id': 'p1'");
    expect_text(texts_in("ann"), "Have you seen my someone, the someone boy?|Is the quest done?");
}

Test(speech_on_disk, an_erasure_takes_a_note_that_is_filed_under_their_id_and_no_other)
{
    static const struct {
        const char *id, *name, *key, *text;
        bool stays;
    } cases[] = {
        {"player:1", "Zeb", "summary:player:1", "Lives in Leeds."},
        {"player:1", "Zeb", "summary:player:10", "Lives in Leeds.", true},
        {"wren", "Zeb", "summary:wren", "Lives in Leeds."}, // though another is called Wren
        {"wren", "Zeb", "summary:wren-junior", "Lives in Leeds.", true},
        {"7", "Zeb", "summary:7", "Zeb lives in Leeds."},
        {"7", "Zeb", "day:7", "It rained.", true},
        {"p1", "Summary", "summary:bob", "Lives in Leeds.", true},
        {"p1", "Quest Giver", "quest:bob", "What is your quest?", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture_close(), fixture_open();
        ok("entity", "'id': 'other', 'name': 'Wren'");
        ok("entity", "'id': '%s', 'name': '%s'", cases[i].id, cases[i].name);
        says("ann", cases[i].text, "'key': '%s'", cases[i].key);
        ok("erase", "'id': '%s'", cases[i].id);
        expect_text(texts_in("ann"), cases[i].stays ? cases[i].text : "");
    }
}

Test(speech_on_disk, an_erasure_finds_names_and_addresses_however_they_are_typed)
{
    ok("entity", "'id': 'p1', 'name': 'Will Quux', "
                 "'attrs': {'mail': 'zq77@mail.org', 'phone': '555 867 5309', 'room': 'B417'}");
    says("ann", "<ZQ77@mail.org>, 邮箱是zq77@mail.org。", "'to': 'p1'");
    says("ann", "call 555-867-5309: room:B417", "'to': 'p1'");
    says("ann", "quux will come", "'to': 'p1'");
    ok("erase", "'id': 'p1'");
    expect_text(texts_in("ann"),
                "<someone>, 邮箱是someone。|call someone: room:someone|someone will come");
}

Test(speech_on_disk, a_merged_note_stays_pinned_and_secret)
{
    says("bob", "a promise", "'key': 'k', 'secret': true, 'pinned': true");
    says("ann", "a later promise", "'key': 'k'");
    ok("merge", "'id': 'bob', 'into': 'ann'");
    expect(ok("recall", "'npc': 'ann'"),
           "{'episodes': [{'text': 'a later promise', 'secret': true, 'pinned': true}]}");
}

Test(speech_on_disk, a_copy_keeps_the_order_of_a_talk_and_new_lines_follow_it)
{
    for (int i = 0; i < 2; i++) {
        says("bob", i ? "three" : "one", "'to': 'ann', 't': %d", HOUR);
        says("ann", i ? "four" : "two", "'to': 'bob', 't': %d", HOUR);
    }
    const char *mind = spell(at(ok("export", "'npc': 'ann'"), "mind"));
    ok("import", "'npc': 'copy', 'mind': %s", mind);
    says("bob", "five", "'to': 'copy'");
    expect_text(texts_in("copy"), "one|two|three|four|five");
}
