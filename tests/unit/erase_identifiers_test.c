// An erased player's names and values go too, and what others share with them stays.
#include "tests/support/dice.h"
#include "tests/unit/erasure_fixture.h"

TestSuite(erase_identifiers, .init = erasure_open, .fini = fixture_close);

#define PLAYERS 20
#define VILLAGERS 200

static void erase(const char *id)
{
    ok("erase", "'id': '%s'", id);
}

static const char *name_of(int player)
{
    return json_string_value(keep(json_sprintf("Qx%cvald", 'a' + player)));
}

static void gossip_for_days(int days)
{
    struct dice dice = {7};
    for (int i = 0; i < PLAYERS; i++)
        ok("entity",
           "'id': 'p%d', 'attrs': {'name': '%s', 'mail': 'x%d@example.org', 'hair': 'brown'}", i,
           name_of(i), i);
    for (int day = 0; day < days; day++) {
        for (int i = 0; i < VILLAGERS; i++) {
            notify(game, "observe", "{'npc': 'n%d', 'subject': 'p%d', 't': %d}", i,
                   roll(&dice, PLAYERS), day * DAY);
            notify(game, "converse", "{'npc': 'n%d', 'other': 'n%d'}", i,
                   (i + 1 + roll(&dice, VILLAGERS - 1)) % VILLAGERS);
        }
    }
}

// Of the players who stay.
static int count_beliefs(const char *attr, const char *value)
{
    int count = 0;
    for (int i = PLAYERS / 2; i < PLAYERS; i++)
        count += (int)json_array_size(
            at(ok("trace", "'subject': 'p%d', 'attr': '%s', 'value': '%s', 'limit': 1000", i, attr,
                  value),
               "holders"));
    return count;
}

Test(erase_identifiers, what_lies_and_lapses_copied_onto_others_goes)
{
    gossip_for_days(60);
    ok("save", "'name': 'old'");
    int copies = 0;
    for (int i = 0; i < PLAYERS / 2; i++)
        copies += count_beliefs("name", name_of(i));
    cr_assert_gt(copies, 0);
    int brown = count_beliefs("hair", "brown");
    int own = count_beliefs("name", name_of(PLAYERS - 1));
    cr_assert(brown > 100 && own > 10);

    for (int i = 0; i < PLAYERS / 2; i++)
        notify(game, "erase", "{'id': 'p%d'}", i);
    erase("p0");
    for (int i = 0; i < PLAYERS; i++) {
        cr_assert_eq(files_hold(name_of(i)), i >= PLAYERS / 2, "player %d", i);
        cr_assert_eq(files_hold(path_of("x%d@", i).text), i >= PLAYERS / 2, "player %d", i);
    }
    cr_assert_eq(count_beliefs("hair", "brown"), brown);
    cr_assert_eq(count_beliefs("name", name_of(PLAYERS - 1)), own);
    const char *digest = digest_of(game, "default");
    ok("load", "'name': 'old'");
    expect_text(digest_of(game, "default"), digest);
}

static void spread_secrets(void)
{
    rules_are("'beliefs.fallibility': 0, 'timing.learn': true");
    ok("entity", "'id': 'p1', 'name': 'Oldwick', 'attrs': {'name': 'Oldham', 'mail': 'a@old'}");
    ok("entity", "'id': 'bob', 'attrs': {'hair': 'auburn'}");
    sees("ann", "bob", "'attrs': {'mail': 'bob@inn', 'hair': 'auburn'}");
    tells("cat", "ann", "'subject': 'bob', 'attr': 'mail', 'value': 'a@old'"); // a rival
    tells("cat", "dan", "'subject': 'bob', 'attr': 'mail', 'value': 'a@old'");
    sees("dan", "bob", "'attrs': {'mail': 'bob@inn'}"); // and a predecessor
    ok("see", "'npc': 'ann', 'place': 'inn', 'objects': [{'id': 'sign', 'state': 'a@old'}]");
    ok("context", "'npc': 'ann', 'goals': {'find Oldwick': 1, 'eat': 1}, "
                  "'states': {'fears Oldham': 1}");
    ok("entity", "'id': 'wolf', 'name': 'Oldwick\\u2019s wolf', 'kind': 'pet of Oldwick', "
                 "'affords': ['fetch Oldwick', 'bite'], "
                 "'attrs': {'owes Oldham': 3, 'tags': ['by Oldham'], 'fur': 'grey'}");
    ok("relate", "'npc': 'ann', 'other': 'bob', 'kind': 'heir of Oldwick', 'affinity': 1");
    does("'task': ['greet Oldwick', 'bow'], 'objects': 'hat', 'place': 'inn', 'pinned': true");
    begins("'task': 'avoid Oldham', 'why': 'Oldham stinks', 'importance': 1");
    ok("entity", "'id': 'bob', 'attrs': {'hair': 'grey'}");
    ok("save", "'name': 'old'");
    ok("entity", "'id': 'p1', 'name': 'Newton', 'attrs': {'name': 'Newt', 'hair': 'auburn'}");
    ok("entity", "'id': 'p1', 'unset': 'mail'");
    for (int i = 0; i < 100; i++)
        ok("entity", "'id': 'p1', 'attrs': {'mood': %d}", i);
}

static void expect_no_secrets(void)
{
    cr_assert(!files_hold("Oldwick") && !files_hold("Oldham") && !files_hold("a@old"));
    expect(facet_of("ann", "bob", "mail"), "{'value': 'bob@inn', 'candidates': []}");
    expect(facet_of("dan", "bob", "mail"), "{'value': 'bob@inn', 'predecessor': '<absent>'}");
    expect(facet_of("ann", "bob", "hair"), "{'value': 'auburn'}"); // once true of him too
    expect(ok("describe", "'id': 'wolf'"), "{'affords': ['bite'], 'kind': '<absent>', "
                                           "'attrs': {'tags': [], 'fur': 'grey'}}");
    expect_text(tasks_of(memory_of("ann")), "do something do something/bow do something mislead");
    cr_assert(files_hold("eat") && files_hold("hat"));
}

Test(erase_identifiers, earlier_names_and_values_go_from_every_part_of_a_mind)
{
    spread_secrets();
    ok("unsave", "'name': 'old'");
    ok("checkpoint", "");
    erasure_restart();
    cr_assert(files_hold("Oldwick") && files_hold("Oldham") && files_hold("a@old"));
    erase("p1");
    expect_no_secrets();
}

Test(erase_identifiers, a_crash_at_any_commit_ends_in_the_same_world_and_save)
{
    const char *digests[2] = {0};
    for (int commits = 5; commits > 0; commits--) {
        fixture_close(), erasure_open();
        spread_secrets();
        ok("sync", "");
        notify(game, "erase", "{'id': 'p1'}");
        // Somebody new, while the sweep is under way.
        notify(game, "do", "{'actor': 'eve', 'task': 'hum', 'text': 'NEWTON is back'}");
        erasure_crash_after(commits);
        expect(memory_of("eve"), "{'episodes': [{'text': 'NEWTON is back'}]}");
        for (int i = 0; i < 2; i++) {
            expect_no_secrets();
            digests[i] = digests[i] ? digests[i] : digest_of(game, "default");
            expect_text(digest_of(game, "default"), digests[i]);
            ok("load", "'name': 'old'");
        }
    }
}

Test(erase_identifiers, a_save_keeps_what_only_it_knows_to_be_shared_and_loses_the_rest)
{
    ok("entity", "'id': 'p1', 'name': 'Newton', 'attrs': {'hair': 'auburn'}");
    ok("save", "'name': 'start'");
    ok("entity", "'id': 'p1', 'name': 'Oldwick', 'attrs': {'mail': 'a@old'}");
    ok("entity", "'id': 'bob', 'attrs': {'hair': 'auburn'}");
    tells("cat", "ann", "'subject': 'bob', 'attr': 'mail', 'value': 'a@old'");
    does("'task': 'write', 'text': 'Dear Oldwick', 'key': 'to Latham'");
    ok("save", "'name': 'abandoned'");
    ok("load", "'name': 'start'");
    ok("entity", "'id': 'p1', 'name': 'Latham'"); // which no save knows to be theirs
    erase("p1");
    cr_assert(!files_hold("Oldwick") && !files_hold("a@old") && !files_hold("Latham"));
    ok("load", "'name': 'abandoned'");
    expect(ok("describe", "'id': 'bob'"), "{'attrs': {'hair': 'auburn'}}");
}

Test(erase_identifiers, a_plain_or_merely_seen_value_goes_only_where_it_was_copied)
{
    ok("entity", "'id': 'p1', 'attrs': {'job': 'miller', 'home': 'inn', 'name': 'Baker'}");
    ok("entity", "'id': 'eve', 'attrs': {'job': 'Baker'}");
    sees("ann", "p1", "'attrs': {'mask': 'heron'}");
    sees("ann", "bob", "'attrs': {'job': 'miller', 'mask': 'heron'}, 'place': 'inn'");
    tells("cat", "dan", "'subject': 'bob', 'attr': 'job', 'value': 'miller'");
    tells("cat", "dan", "'subject': 'bob', 'attr': 'mask', 'value': 'heron'");
    tells("cat", "dan", "'subject': 'bob', 'attr': 'name', 'value': 'Baker'");
    erase("p1");
    expect(ok("believes", "'npc': 'dan'"), "{'facets': []}");
    expect(ok("believes", "'npc': 'ann'"), "{'facets': [{'value': 'miller'}, {'value': 'heron'}]}");
    expect(facet_of("ann", "bob", "whereabouts"), "{'value': 'inn'}");
    expect(ok("describe", "'id': 'eve'"), "{'attrs': {'job': 'Baker'}}");
}

Test(erase_identifiers, a_copied_surname_goes_though_another_has_it_as_a_nickname)
{
    ok("entity", "'id': 'p1', 'attrs': {'surname': 'Fennick'}");
    ok("entity", "'id': 'eve', 'attrs': {'nickname': 'Fennick'}");
    ok("entity", "'id': 'bob', 'attrs': {'surname': 'Orr'}");
    tells("cat", "ann", "'subject': 'bob', 'attr': 'surname', 'value': 'Fennick'");
    sees("ann", "eve", "'attrs': {'nickname': 'Fennick'}");
    expect(facet_of("ann", "bob", "surname"), "{'value': 'Fennick'}");
    erase("p1");
    cr_assert_null(facet_of("ann", "bob", "surname"));
    expect(facet_of("ann", "eve", "nickname"), "{'value': 'Fennick'}");
}

Test(erase_identifiers, a_name_is_found_as_whole_words_however_it_is_written)
{
    static const struct {
        const char *name, *other_name, *field, *value;
        bool stays;
    } cases[] = {
        {"Zeb Quux", "x", "text", "'Ask (ZEB  QUUX)!'"},
        {"Zeb Quux", "x", "key", "'met:zeb_quux:2'"},
        {"Zeb Quux", "x", "why", "'for \\u201cZeb\\u00a0Quux\\u201d'"},
        {"Zeb Quux", "x", "text", "'Zebra Quuxley'", true},
        {"Zeb Quux", "x", "text", "'zeb stole my goat'"},
        {"Zeb_Quux", "x", "why", "'to spite Quux'"},
        {"山田\\u3000太郎", "x", "text", "'昨日太郎に会った'"},
        {"王 小明", "x", "text", "'国王来了'", true},
        {"Zeb Quux", "Ann Quux", "text", "'Quux waved'", true},
        {"Zeb Quux", "Ann Quux", "text", "'Zeb waved'"},
        {"Zeb Quux", "house-of-quux", "text", "'house-of-quux fell'", true},
        {"Zeb Quux", "house-of-quux", "text", "'Quux fell'"},
        {"Old Will Quux", "x", "text", "'Old friends. Will you come?'", true},
        {"Quest Giver", "x", "key", "'quest:7'", true},
        {"Quest Giver", "x", "data", "{'quest': 7}", true},
        {"Quest Giver", "x", "text", "'Is the quest done?'", true},
        {"Zeb Quux", "x", "key", "'met:Zeb'"},
        {"Zeb Quux", "Zeb Quux Junior", "text", "'Zeb Quux Junior waved'", true},
        {"Wyrm Quux", "x", "task", "['slay wyrm']", true},
        {"Zeb", "x", "text", "'Zebra, Zeb\\u00e9e'", true},
        {"Zeb", "x", "text", "'it is 7731-ish'", true},
        {"Silas", "x", "key", "'met:silas'"},
        {"Zeb", "x", "key", "'hit:90210'"},
        {"Zeb", "x", "data", "{'a': [1, {'who': 'to zeb'}]}"},
        {"Zeb", "x", "data", "{'Zeb': 1}"},
        {"Zeb", "x", "data", "['Zeb', 65]"}, // packed, the number is a letter after the name
        {"Zeb", "x", "data", "[90, 101, 98]", true}, // and these spell it
        {"Zeb", "x", "data", "{'by': 90210}"},
        {"Zo\\u00eb", "x", "text", "'ZOE\\u0308?'"},
        {"Иван", "x", "text", "'Это ИВАН.'"},
        {"Иван", "x", "text", "'Иванов'", true},
        {"太郎", "x", "text", "'昨日太郎に会った'"},
        {"Zeb", "Zeb", "text", "'Zeb waved'", true},
        {"Zeb", "Zeb Smith", "text", "'Zeb Smith waved'", true},
        {"Zeb", "Zeb Smith", "text", "'Zeb Smith met Zeb'"},
        {"Zeb Quux", "Zeb", "text", "'Zeb Quux waved'"},
        {"Hunter", "x", "text", "'a hunter came'", true},
        {"Hunter", "x", "text", "'Hunter came'"},
        {"Hunter", "x", "task", "['Hunter']", true},
        {"Rose", "rose", "text", "'a rose'", true},
        {"Rose", "rose", "text", "'for Rose'"},
        {"Al", "x", "text", "'al dente'", true},
        {"Al", "x", "text", "'Al did'"},
        {"the", "x", "text", "'the end'", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture_close(), fixture_open();
        ok("entity", "'id': '90210', 'name': '%s'", cases[i].name);
        ok("entity", "'id': 'other', 'name': '%s'", cases[i].other_name);
        json_t *deed = parse("{'actor': 'ann', 'task': 'note'}");
        json_object_update(deed, parse("{'%s': %s}", cases[i].field, cases[i].value));
        require_result(peer_call(game, "do", deed), __FILE__, __LINE__);
        erase("90210");
        expect(memory_of("ann"), "{'episodes': [{'%s': %s}]}", cases[i].field,
               cases[i].stays ? cases[i].value : "'<absent>'");
        expect(ok("describe", "'id': 'other'"), "{'name': '%s'}", cases[i].other_name);
    }
}

Test(erase_identifiers, a_word_of_a_name_stays_where_the_game_uses_it_for_something_else)
{
    ok("entity", "'id': 'p1', 'name': 'Zeb Horde Murk Vale'");
    ok("entity", "'id': 'ann', 'groups': ['Murk'], 'attrs': {'side': 'Horde', 'home': 'Vale End'}");
    ok("do", "'actor': 'ann', 'task': 'chat with Zeb', 'text': 'For the Horde, at Vale End!'");
    erase("p1");
    expect(ok("describe", "'id': 'ann'"),
           "{'groups': ['Murk'], 'attrs': {'side': 'Horde', 'home': 'Vale End'}}");
    expect(memory_of("ann"),
           "{'episodes': [{'task': ['do something'], 'text': 'For the Horde, at Vale End!'}]}");
}

Test(erase_identifiers, a_first_name_goes_from_a_value_and_stays_in_anothers_name)
{
    ok("entity", "'id': 'wren', 'name': 'Wren Ashby'");
    ok("entity", "'id': 'ann', 'name': 'Wren Tolliver', 'attrs': {'debt': 'owes Ashby money'}");
    does("'task': 'visit Wren Tolliver'");
    erase("wren");
    expect(ok("describe", "'id': 'ann'"),
           "{'name': 'Wren Tolliver', 'attrs': {'debt': '<absent>'}}");
    expect(memory_of("ann"), "{'episodes': [{'task': ['visit Wren Tolliver']}]}");
}

Test(erase_identifiers, a_name_in_place_of_the_id_is_refused)
{
    ok("entity", "'id': 'p2', 'name': 'Zeb Quux', 'attrs': {'nickname': 'Zed'}");
    ok("entity", "'id': 'p1', 'name': 'Zeb Quux'");
    const char *digest = digest_of(game, "default");
    expect_error(attempt("erase", "'id': 'Zeb Quux'"), "bad_request", "id", "\"p1\", \"p2\"");
    expect_error(attempt("erase", "'id': 'zeb quux '"), "bad_request", "id", "\"p1\", \"p2\"");
    expect_error(attempt("erase", "'id': 'Zed'"), "bad_request", "id", "of \"p2\"");
    expect_error(attempt("erase", "'id': 'P1'"), "bad_request", "id", "of \"p1\"");
    erase("never-known");
    expect_text(digest_of(game, "default"), digest);
    ok("erase", "'id': 'Zed', 'force': true");
    ok("describe", "'id': 'p2'");
    erase("p1"), erase("p1");
}
