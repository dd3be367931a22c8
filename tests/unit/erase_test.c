// A player's right to be forgotten: all of them goes, and nothing else.
#include "store/engine/rows.h"
#include "store/engine/sweep.h"
#include "tests/support/scenario.h"

#include "tests/unit/erasure_fixture.h"
#include <unistd.h>

#define PLAYER "pl4yer-7731"
#define NAME "Zebulon Quux"

TestSuite(erase, .init = erasure_open, .fini = fixture_close);

static void play(void)
{
    rules_are("'beliefs.fallibility': 0");
    ok("entity", "'id': '" PLAYER "', 'name': '" NAME "', 'attrs': {'hair': 'red'}");
    ok("entity", "'id': 'ann', 'attrs': {'spouse': '" PLAYER "', 'friends': ['bob', '" PLAYER
                 "'], 'hair': 'grey'}");
    ok("relate", "'npc': 'ann', 'other': '" PLAYER "', 'kind': 'partner'");
    ok("relate", "'npc': 'ann', 'other': 'bob', 'kind': 'friend'");
    ok("do",
       "'actor': '" PLAYER
       "', 'task': 'steal', 'witnesses': 'ann', 'importance': 0.9, 'valence': -1, 'key': 'theft'");
    ok("do", "'actor': '" PLAYER
             "', 'task': 'spit', 'witnesses': 'ann', 'importance': 0.1, 'valence': -1");
    ok("do", "'actor': '" PLAYER
             "', 'task': 'burn', 'witnesses': 'ann', 'seen_as': 'bob', 'importance': 1");
    does("'task': ['fight', 'hit'], 'target': '" PLAYER "', 'with': ['bob', '" PLAYER
         "'], 'importance': 1, "
         "'text': 'Take that, " NAME "', 'data': {'who': '" PLAYER "'}, 'key': 'hit:" PLAYER "', "
         "'objects': ['stick', '" PLAYER "'], 'witnesses': 'bob'");
    does("'task': 'sing', 'text': 'la la', 'importance': 1, 'key': 'song', 'witnesses': '" PLAYER
         "'");
    tells(PLAYER, "cat", "'episode': 'song'");
    tells("cat", "dan", "'episode': 'song'");
    tells("ann", "bob", "'episode': 'theft'");
    sees("bob", "ann", "'place': 'inn'"), sees("bob", PLAYER, "'place': 'inn'");
    tells(PLAYER, "cat", "'subject': 'bob', 'attr': 'job', 'value': 'spy'");
    tells("cat", "dan", "'subject': 'bob', 'attr': 'job'");
    tells("bob", PLAYER, "'subject': 'ann', 'attr': 'hair', 'value': 'green'");
    ok("see", "'npc': 'bob', 'objects': '" PLAYER "', 'place': 'inn'");
    ok("begin", "'actor': 'bob', 'task': 'follow', 'target': '" PLAYER "'");
    ok("do", "'actor': 'eve', 'task': 'read', 'witnesses': 'fay', 'text': 'kept', 'importance': 1");
    advance_to_day(3);
}

static void expect_erased(void)
{
    expect_error(attempt("describe", "'id': '" PLAYER "'"), "unknown_npc", "id", PLAYER);
    expect(ok("describe", "'id': 'ann'"),
           "{'attrs': {'spouse': '<absent>', 'friends': ['bob'], 'hair': "
           "'grey'}, 'relations': [{'other': 'bob'}]}");
    expect(memory_of("ann"),
           "{'episodes': [{'task': ['fight'], 'objects': ['stick']}, "
           "{'task': ['fight', 'hit'], 'target': null, 'with': ['bob'], "
           "'objects': ['stick'], 'text': '<absent>', 'data': '<absent>', 'key': '<absent>'},"
           "{'task': ['sing'], 'text': 'la la', 'key': 'song'}]}");
    expect_text(tasks_of(memory_of("bob")), "fight/hit follow");
    expect(memory_of("cat"),
           "{'episodes': [{'task': ['sing'], 'actor': 'ann', 'via': 'heard', 'source': null}]}");
    expect(ok("believes", "'npc': 'bob'"),
           "{'facets': [{'attr': 'friends', 'value': 'bob'}, {'attr': 'hair'}]}");
    expect(ok("trace", "'subject': 'bob', 'attr': 'job'"),
           "{'holders': [{'npc': 'cat', 'source': null, 'origin': {'npc': null, 'type': 'lie'}},"
           " {'npc': 'dan', 'source': 'cat', 'origin': {'npc': null, 'type': 'lie'}}]}");
}

static const char *row_of(const char *id)
{
    struct world *world = store_find(rig.store, text_of("default"))->world;
    struct buffer row = {0};
    row_put_entity(world, world_visit(world, world_find(world, text_of(id))), &row);
    json_t *text = keep(json_sprintf("%zu %u", row.size, text_fingerprint(buffer_text(&row))));
    buffer_close(&row);
    return json_string_value(text);
}

Test(erase, no_mind_save_or_file_keeps_the_id_and_the_rest_is_unchanged)
{
    play();
    ok("save", "'name': 'old'");
    does("'task': 'nap', 'importance': 0, 'world': 'other'");
    ok("checkpoint", "");
    const char *rows[] = {row_of("eve"), row_of("fay"), digest_of(game, "other")};
    cr_assert(files_hold(PLAYER) && files_hold(NAME));

    ok("erase", "'id': '" PLAYER "'");
    cr_assert(!files_hold(PLAYER) && !files_hold(NAME));
    expect_erased();
    expect_text(row_of("eve"), rows[0]), expect_text(row_of("fay"), rows[1]);
    expect_text(digest_of(game, "other"), rows[2]);

    const char *digest = digest_of(game, "default");
    erasure_restart();
    ok("load", "'name': 'old'");
    expect_text(digest_of(game, "default"), digest);
}

Test(erase, a_crash_at_any_commit_is_finished_at_the_next_start)
{
    for (int commits = 1; commits <= 4; commits++) {
        fixture_close(), erasure_open();
        play();
        ok("save", "'name': 'old'");
        ok("checkpoint", "");
        notify(game, "erase", "{'id': '" PLAYER "'}");
        erasure_crash_after(commits);
        cr_assert(!files_hold(PLAYER) && !files_hold(NAME), "after %d commits", commits);
        expect_erased();
        ok("load", "'name': 'old'");
        expect_erased();
    }
}

Test(erase, it_reaches_an_id_that_only_a_save_has_and_spares_a_later_namesake)
{
    does("'task': 'a'");
    ok("save", "'name': 'empty'");
    ok("do", "'actor': '" PLAYER "', 'task': 'steal', 'witnesses': 'ann'");
    ok("save", "'name': 'old'");
    ok("load", "'name': 'empty'");
    notify(game, "erase", "{'id': '" PLAYER "'}");
    notify(game, "do", "{'actor': '" PLAYER "', 'task': 'return', 'witnesses': 'ann'}");
    notify(game, "save", "{'name': 'new'}");
    ok("load", "'name': 'old'");
    expect_text(tasks_of(memory_of("ann")), "a");
    ok("load", "'name': 'new'");
    expect_text(tasks_of(memory_of("ann")), "a return");
    expect_error(attempt("erase", "'id': 'x', 'world': 'defualt'"), "not_found", "world",
                 "defualt");
}

Test(erase, a_purge_that_fails_is_reported_and_tried_again)
{
    play();
    ok("save", "'name': 'old'");
    struct path twin = path_of("%s/twin", erasure_folder.text);
    REQUIRE(link(path_of("%s/hearsay.db", erasure_folder.text).text, twin.text) == 0);
    const char *erase = "{'id': '" PLAYER "', 'client': 'c', 'seq': 1}";
    expect_error(try_call(game, "erase", "%s", erase), "storage_failed", "id", "hard link");
    expect_erased();
    expect(ok("status", ""), "{'unpurged_erasures': 1}");
    expect_error(attempt("load", "'name': 'old'"), "conflict", "name", "erased id");
    does("'task': 'more'");
    ok("sync", "");
    expect_error(try_call(game, "erase", "%s", erase), "storage_failed", "id", "hard link");
    REQUIRE(unlink(twin.text) == 0);
    expect(call(game, "erase", "%s", erase), "{'duplicate': true}");
    cr_assert(!files_hold(PLAYER));
    expect(ok("status", ""), "{'unpurged_erasures': 0}");
}

static sqlite3 *attach_reader(const char *statements)
{
    sqlite3 *reader;
    sqlite3_open(path_of("%s/hearsay.db", erasure_folder.text).text, &reader);
    cr_assert(sql_run(reader, statements, NULL));
    return reader;
}

Test(erase, it_reaches_the_files_while_another_program_has_the_database_open)
{
    play();
    ok("save", "'name': 'old'");
    sqlite3 *reader = attach_reader("SELECT * FROM worlds");
    ok("erase", "'id': '" PLAYER "'");
    cr_assert(!files_hold(PLAYER));
    int64_t left;
    cr_assert(sql_integer(reader, "SELECT count(*) FROM erasures", &left, NULL) && left == 0);
    cr_assert(database_check(reader, NULL));
    sqlite3_close(reader);
    erasure_restart();
    ok("load", "'name': 'old'");
    expect_erased();
}

Test(erase, it_waits_for_a_read_under_way_even_across_a_crash)
{
    for (int crashes = 0; crashes <= 1; crashes++) {
        fixture_close(), erasure_open();
        play();
        ok("save", "'name': 'old'");
        sqlite3 *reader = attach_reader("BEGIN; SELECT * FROM worlds");
        const char *erase = "{'id': '" PLAYER "', 'client': 'c', 'seq': 1}";
        notify(game, "erase", "%s", erase);
        peer_flush(game);
        while (!rig.store->purge_has_begun)
            cr_assert(rig_step(&rig));
        for (int i = 0; i < 5; i++)
            rig_step(&rig);
        cr_assert(rig.store->purge_due && files_hold(PLAYER));
        if (crashes)
            erasure_restart();
        cr_assert(rig.store->purge_due);
        cr_assert(sql_run(reader, "COMMIT", NULL));
        expect(call(game, "erase", "%s", erase), "{'duplicate': true}");
        cr_assert(!files_hold(PLAYER));
        sqlite3_close(reader);
    }
}

Test(erase, after_any_history_no_name_is_left_in_memory_or_on_disk)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        fixture_close(), erasure_open();
        struct scenario scenario = scenario_of(seed, 8);
        scenario_stream(&scenario, game, 700);
        ok("save", "'name': 's'");
        scenario_stream(&scenario, game, 800);
        for (size_t i = 0; i < SCENARIO_WORLDS; i++)
            attempt("erase", "'id': 'npc5', 'world': '%s'", scenario_worlds[i]);
        cr_assert(files_hold("npc2") && !files_hold("npc5"), "seed %d", (int)seed);
        const struct terms *terms = &store_find(rig.store, text_of("default"))->world->terms;
        cr_assert(!terms_find(terms, TERM_ID, text_of("npc5")) &&
                  !terms_find(terms, TERM_LABEL, text_of("npc5")));
    }
}

static int64_t add_id(void *ids, struct world *world, struct entity *entity)
{
    struct text id = terms_text(&world->terms, entity->id);
    return json_array_append_new(ids, json_stringn(id.data, id.size));
}

Test(erase, erasing_everybody_gives_back_every_name)
{
    struct scenario scenario = scenario_of(9, 8);
    scenario_stream(&scenario, game, 900);
    ok("sync", "");
    struct world *world = store_find(rig.store, text_of("default"))->world;
    json_t *ids = keep(json_array());
    struct scan scan = {0};
    while (scan_step(&scan, world, add_id, ids) != SCAN_DONE)
        rig_read(&rig);
    for (size_t i = 0; i < json_array_size(ids); i++)
        ok("erase", "'id': %s", spell(json_array_get(ids, i)));
    rig_make_all_cold(&rig);
    // A value that was still another's when its holder went stays counted for those past days.
    for (uint32_t i = 0; i < world->census.count; i++) {
        const struct census_tally *tally = &world->census.tallies[i];
        cr_assert_eq(tally->editions[tally->edition_count - 1].values.count, 0);
    }
    census_close(&world->census, &world->terms);
    expect(ok("stats", ""),
           "{'npcs': 0, 'episodes': 0, 'facets': 0, 'sightings': 0, 'names': 1}"); // the client's
}
