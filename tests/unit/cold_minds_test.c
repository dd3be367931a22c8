// Minds that are only on disk: when they leave, when they come back, and that nobody can tell.
#include "store/disk/spans.h"
#include "store/engine/catch_up.h"
#include "store/engine/erasing.h"
#include "tests/support/faulty_disk.h"
#include "tests/support/scenario.h"
#include "tests/unit/data_folder.h"

#include <inttypes.h>

#define CROWD 400
#define TEXT_BYTES 4000

TestSuite(cold_minds, .init = data_folder_open, .fini = fixture_close);

static struct world *default_world(void)
{
    return store_find(rig.store, text_of("default"))->world;
}

static void restart(void)
{
    ok("checkpoint", "");
    data_folder_reopen();
}

// Too large to be checked whole when it is opened, or to stay after a scan.
static void fill_world(void)
{
    for (int i = 0; i < CROWD; i++)
        notify(game, "do", "{'actor': 'n%d', 'task': 'sing', 'pinned': true, 'text': '%0*d'}", i,
               TEXT_BYTES, i);
    ok("sync", "");
}

Test(cold_minds, a_start_and_a_load_read_no_mind_until_a_call_needs_it)
{
    fill_world();
    ok("save", "'name': 's'");
    restart();
    expect(ok("stats", ""), "{'npcs': %d, 'episodes': %d}", CROWD, CROWD);
    expect(ok("status", ""), "{'resident_minds': 0, 'cold_minds': %d}", CROWD);
    for (int i = 0; i < 3; i++)
        expect(memory_of("n7"), "{'episodes': [{'task': ['sing']}]}");
    ok("do", "'actor': 'n8', 'task': 'dance', 'target': 'n9'");
    expect(ok("status", ""), "{'resident_minds': 2, 'mind_misses': 2, 'mind_hits': 2}");
    ok("load", "'name': 's'");
    expect(ok("status", ""), "{'resident_minds': 0, 'cold_minds': %d}", CROWD);
    expect(memory_of("n8"), "{'episodes': [{'task': ['sing']}]}");
}

Test(cold_minds, a_call_counts_each_mind_once_however_often_it_is_tried)
{
    fill_world();
    ok("do", "'actor': 'n1', 'task': 'greet', 'target': 'n2', 'importance': 1");
    ok("do", "'actor': 'n4', 'task': 'greet', 'target': 'n9', 'importance': 1");
    restart();
    ok("story", "'npc': 'n1'");
    ok("inquire", "'npc': 'n3', 'other': 'n4', 'question': 'what did you do?'");
    ok("opinions", "'of': 'n1', 'npcs': ['n5', 'n6']");
    expect(ok("status", ""), "{'mind_misses': 5, 'mind_hits': 0}");
    ok("converse", "'npc': 'n1', 'other': 'n5'");
    expect(ok("status", ""), "{'mind_misses': 5, 'mind_hits': 2}");
}

Test(cold_minds, a_call_waits_while_another_thread_reads_all_that_it_names)
{
    fill_world();
    ok("entity", "'id': 'n2', 'name': 'Marta'");
    ok("do", "'actor': 'n1', 'task': 'greet', 'target': 'n2', 'importance': 1");
    restart();
    struct reader *on_the_loop = rig.store->cache.on_the_loop;
    rig.store->cache.on_the_loop = NULL; // so that using it would crash
    expect_within(string_at(ok("story", "'npc': 'n1'"), "text"), "Marta");
    ok("do", "'actor': 'n3', 'task': 'hit', 'target': 'n4', 'with': ['n5', 'new'], "
             "'witnesses': ['n6', 'newer'], 'objects': 'club', 'place': 'inn'");
    ok("converse", "'npc': 'n6', 'other': 'n7', 'nearby': 'n8'");
    ok("trace", "'episode': 1");
    rig.store->cache.on_the_loop = on_the_loop;
}

Test(cold_minds, thousands_of_names_that_might_be_ids_are_all_looked_up_off_the_loop)
{
    fill_world();
    for (int i = 0; i < 5000; i++)
        notify(game, "do", "{'actor': 'ann', 'task': 'chore %d'}", i);
    restart();
    struct reader *on_the_loop = rig.store->cache.on_the_loop;
    rig.store->cache.on_the_loop = NULL;
    expect_within(string_at(ok("story", "'npc': 'ann'"), "text"), "chore");
    rig.store->cache.on_the_loop = on_the_loop;
}

static int64_t count_showing(void *counts, struct world *world, struct entity *entity)
{
    struct text id = terms_text(&world->terms, entity->id);
    int64_t number = 0;
    cr_assert(text_take_prefix(&id, "n") && text_take_digits(&id, &number));
    ((int *)counts)[number]++;
    return EFFORT_A_STEP;
}

// The old rows go when it ends, and the new ones may not be on disk yet.
Test(cold_minds, a_scan_meets_everybody_once_however_a_renewal_overtakes_it)
{
    fill_world();
    for (uint64_t seed = 1; seed <= 12; seed++) {
        restart();
        struct dice dice = {seed};
        struct world *world = default_world();
        world->cold.spare_bytes = 0;
        struct scan scan = {.reads_minds = seed % 2};
        int counts[CROWD] = {0};
        scan_begin(&scan, world);
        notify(game, "erase", "{'id': 'nobody', 'force': true}");
        peer_flush(game);
        while (world->renewal.number == 0 || world->renewal.is_under_way) {
            if (one_in(&dice, 10))
                scan_step(&scan, world, count_showing, counts);
            rig_step(&rig);
        }
        cr_assert(!scan.is_done);
        for (int odds = 1 << roll(&dice, 12); !scan.is_done;) {
            enum scan_state state = scan_step(&scan, world, count_showing, counts);
            bool is_stuck = !store_work(rig.store) && !rig_read(&rig) && state == SCAN_WAITING;
            if (is_stuck || one_in(&dice, odds))
                rig_commit(&rig);
        }
        for (int i = 0; i < CROWD; i++)
            cr_assert_eq(counts[i], 1, "seed %d: n%d came %d times", (int)seed, i, counts[i]);
    }
}

Test(cold_minds, a_mind_of_megabytes_comes_back_whole_for_a_call_and_for_a_scan)
{
    for (int i = 0; i < CROWD; i++) {
        notify(game, "do", "{'actor': 'ann', 'task': 'read', 'text': '%0*d', 'witnesses': '%s'}",
               TEXT_BYTES, i, i % 2 ? "bob" : "cat");
        notify(game, "say", "{'npc': 'dan', 'text': '%0*d', 'pinned': true}", TEXT_BYTES, i);
    }
    const char *digest = digest_of(game, "default");
    restart();
    expect_text(digest_of(game, "default"), digest);
    restart();
    memory_of("bob"); // who shares half of the texts
    expect(recalls("'limit': 1"), "{'episodes': [{'text': '%0*d'}]}", TEXT_BYTES, 0);
    rig_validate(&rig);
    expect_text(digest_of(game, "default"), digest);
}

Test(cold_minds, passers_by_leave_memory_however_much_room_there_is)
{
    size_t bytes[2];
    for (int day = 0; day < 60; day++) {
        for (int i = 0; i < 50; i++) {
            notify(game, "entity", "{'id': '%d-%d', 'attrs': {'nick': '%d-%d'}, 't': %d}", day, i,
                   day, i, day * DAY);
            notify(game, "do", "{'actor': '%d-%d', 'task': 'slay', 'target': 'rat %d-%d'}", day, i,
                   day, i);
        }
        ok("checkpoint", "");
        bytes[day >= 30] = default_world()->heap.bytes;
    }
    cr_assert_leq(default_world()->entity_count, 9 * 100);
    cr_assert_leq(bytes[1], bytes[0] + bytes[0] / 50);
    expect(ok("describe", "'id': '0-0'"), "{'attrs': {'nick': '0-0'}}");
    advance_to_day(500);
    cr_assert_gt(integer_at(ok("stats", "'approximate': true"), "episodes"), 0);
    expect(ok("stats", ""), "{'npcs': 3000, 'episodes': 0}");
}

Test(cold_minds, a_few_idle_minds_stay_so_that_a_scan_need_not_read_the_disk)
{
    for (int day = 0; day < 40; day++) {
        int busy = day == 0 ? 100 : day < 20 ? 80 : 60;
        for (int i = 0; i < busy; i++)
            notify(game, "do", "{'actor': 'n%d', 'task': 'toil', 't': %d}", i, day * DAY);
        ok("checkpoint", "");
        if (day < 20)
            cr_assert(!world_has_cold_minds(default_world()));
    }
    cr_assert_eq(default_world()->entity_count, 60);
}

Test(cold_minds, worlds_that_fill_the_cache_in_turn_leave_nothing_in_it)
{
    rig_cap_memory(&rig, 300 << 10);
    for (int world = 0; world < 15; world++) {
        for (int i = 0; i < 600; i++)
            notify(game, "entity",
                   "{'world': 'w%d', 'id': %d, 'name': 'N%d', 'attrs': {'hair': %d}, 'seq': %d}",
                   world, i, i, i % 3, i + 1);
        ok("sync", "");
    }
    rig_make_all_cold(&rig);
    cr_assert_lt(rig.store->world_bytes, 100 << 10);
    expect(ok("do", "'world': 'w0', 'actor': 1, 'task': 'wake', 'seq': 600"),
           "{'duplicate': true}");
    ok("do", "'world': 'w14', 'actor': 1, 'task': 'wake', 'seq': 601");
    const char *digest = digest_of(game, "w14");
    ok("sync", "");
    data_folder_reopen();
    expect_text(digest_of(game, "w14"), digest);
    expect(ok("stats", "'world': 'w14'"), "{'npcs': 600, 'episodes': 1}");
}

static const char *digest_after_changing_times(bool is_cold)
{
    rules_are("'beliefs.fallibility': 40, 'beliefs.confabulation': 0.01");
    for (int i = 0; i < 8; i++) {
        ok("entity", "'id': 'p%d', 'kind': 'k%d', 'attrs': {'hair': 'h%d', 'job': 'j%d'}", i, i % 2,
           i, i);
        for (int watcher = 0; watcher < 6; watcher++)
            sees(path_of("w%d", watcher).text, path_of("p%d", i).text, "'t': 0");
    }
    for (int day = 1; day <= 2 * ERAS_MAX; day++) {
        if (is_cold)
            rig_make_all_cold(&rig);
        ok("entity",
           "'id': 'p%d', 'kind': 'k%d', 'prestige': %d, 'attrs': {'hair': 'dye%d'}, 't': %d",
           day % 8, day % 3, day % 2, day, day * DAY);
        if (day > 20)
            rules_are("'beliefs.fallibility': %d", 20 + day);
        if (day == 10)
            ok("erase", "'id': 'p3'");
        for (int watcher = 0; !is_cold && watcher < 6; watcher++)
            memory_of(path_of("w%d", watcher).text);
        cr_assert_leq(default_world()->eras.count, ERAS_MAX);
    }
    advance_to_day(5000);
    return digest_of(game, "default");
}

Test(cold_minds, missed_nights_meet_the_rules_and_the_truth_of_their_own_time)
{
    const char *expected = digest_after_changing_times(false);
    fixture_close();
    fixture_open();
    expect_text(digest_after_changing_times(true), expected);
}

Test(cold_minds, what_changes_every_day_is_kept_in_few_editions)
{
    for (int day = 0; day < 3000; day++)
        notify(game, "entity", "{'id': 'ann', 'prestige': %d, 'attrs': {'mood': %d}, 't': %d}",
               day % 2, day, day * DAY);
    ok("sync", "");
    const struct world *world = default_world();
    cr_assert_leq(world->census.tallies[0].edition_count, 64);
    cr_assert_leq(world_find(world, text_of("ann"))->standings->count, 64);
}

Test(cold_minds, searches_cover_cold_minds_and_leave_the_cache_as_it_was)
{
    fill_world();
    ok("entity", "'id': 'n300', 'name': 'Old Marta'");
    ok("do", "'actor': 'n1', 'task': 'steal', 'key': 'theft', 'witnesses': ['n2', 'n399']");
    const char *digest = digest_of(game, "default");
    restart();
    for (int i = 0; i < 300; i++)
        memory_of(path_of("n%d", i).text);
    expect(ok("trace", "'episode': 'theft'"), "{'total': 3}");
    expect(ok("npcs", "'match': 'marta'"), "{'npcs': [{'id': 'n300'}]}");
    expect(ok("ask", "'question': 'who knows about the theft?'"), "{'result': {'total': 3}}");
    expect_error(attempt("erase", "'id': 'Old Marta'"), "bad_request", "id", "\"n300\"");
    expect_text(digest_of(game, "default"), digest);
    expect(ok("status", ""), "{'resident_minds': 300}");
    ok("erase", "'id': 'n399'");
    rig_work(&rig);
    expect(ok("status", ""), "{'resident_minds': 300}");
    expect(ok("trace", "'episode': 'theft'"), "{'total': 2}");
}

Test(cold_minds, a_digest_is_one_cut_while_minds_come_and_go)
{
    struct scenario scenario = scenario_of(5, 40);
    struct dice dice = {1};
    for (int round = 0; round < 12; round++) {
        scenario_stream(&scenario, game, scenario.seq + 60);
        const char *before = digest_of(game, "default");
        rig_make_all_cold(&rig);
        rig.store->cache.max_bytes = 0;
        int64_t id = peer_request(game, "digest", parse("{}"));
        for (int i = 0; i < 40; i++) {
            scenario_stream(&scenario, game, scenario.seq + 1);
            peer_flush(game);
            rig_evict(&rig, &dice, 2);
            if (one_in(&dice, 4))
                rig_step(&rig);
            rig_commit(&rig);
        }
        expect_text(string_at(peer_await(game, id), "digest"), before);
    }
}

Test(cold_minds, a_key_is_taken_while_a_cold_mind_remembers_it)
{
    does("'task': 'sing', 'key': 'song', 'importance': 0.5");
    restart();
    expect_error(attempt("do", "'actor': 'bob', 'task': 'hum', 'key': 'song'"), "conflict", "key",
                 "");
    rig_make_all_cold(&rig);
    advance_to_day(3000);
    ok("do", "'actor': 'bob', 'task': 'hum', 'key': 'song'");
}

static bool is_known(const char *id)
{
    json_t *answer = attempt("believes", "'npc': 'bob', 'subject': '%s'", id);
    if (at(answer, "error"))
        expect_error(answer, "unknown_npc", "subject", id);
    return !at(answer, "error");
}

Test(cold_minds, a_place_or_an_object_is_known_until_it_is_erased_or_its_world_dropped)
{
    does("'task': 'bake', 'objects': ['cake', 'pie'], 'place': 'mill'");
    ok("entity", "'id': 'bob'");
    restart();
    cr_assert(is_known("cake") && is_known("mill") && !is_known("tart"));
    notify(game, "erase", "{'id': 'cake'}");
    cr_assert(!is_known("cake"));
    restart();
    cr_assert(!is_known("cake") && is_known("pie"));
    ok("drop", "'world': 'default'");
    ok("entity", "'id': 'bob'");
    cr_assert(!is_known("pie"));
    restart();
    cr_assert(!is_known("pie"));
}

Test(cold_minds, a_crowd_that_is_larger_than_the_cache_is_served_and_so_is_its_replay)
{
    fill_world();
    json_t *crowd = keep(json_array());
    for (int i = 0; i < CROWD; i++)
        json_array_append_new(crowd, json_sprintf("n%d", i));
    rig_cap_memory(&rig, 300 << 10);
    cr_assert_lt(default_world()->whole_count, CROWD / 4);
    does("'task': 'juggle', 'key': 'show', 'witnesses': %s", spell(crowd));
    ok("checkpoint", "");
    for (int i = 0; i < CROWD; i++)
        notify(game, "do", "{'actor': 'n%d', 'task': 'clap'}", i);
    const char *digest = digest_of(game, "default");
    ok("sync", "");
    rig_cache_bytes = 300 << 10;
    data_folder_reopen();
    cr_assert_lt(default_world()->whole_count, CROWD / 4);
    expect_text(digest_of(game, "default"), digest);
    expect(ok("trace", "'episode': 'show'"), "{'total': %d}", CROWD + 1);
}

Test(cold_minds, saving_and_loading_for_ever_keeps_few_spans_and_few_rows)
{
    ok("do", "'actor': 'idle', 'task': 'doze'");
    for (int i = 0; i < 3 * SPANS_MANY; i++) {
        does("'task': 'step', 'text': '%d'", i);
        ok("save", "'name': 'quick'");
        does("'task': 'die'");
        rig_make_all_cold(&rig);
        ok("load", "'name': 'quick'");
        cr_assert_leq(spans_count(buffer_text(&store_find(rig.store, text_of("default"))->spans)),
                      SPANS_MANY + 1);
    }
    restart();
    expect(ok("stats", ""), "{'npcs': 2, 'episodes': %d}", 3 * SPANS_MANY + 1);
    int64_t rows;
    cr_assert(sql_integer(rig.store->database.db, "SELECT count(*) FROM minds", &rows, NULL));
    cr_assert_leq(rows, 4);
}

Test(cold_minds, the_clock_goes_ahead_of_a_deed_whose_witness_has_many_nights_to_take)
{
    for (int i = 0; i < 3000; i++)
        notify(game, "observe",
               "{'npc': 'guard', 'subject': %d, 'sure': true, 'attrs': {'hair': 'red'}, 't': 0}",
               i);
    ok("sync", "");
    struct world *world = default_world();
    term_id guard = terms_find(&world->terms, TERM_ID, text_of("guard"));
    struct write write = {WRITE_STOP, true, (int64_t)20 * DAY, .actor = guard};
    int tries = 1;
    while (write_submit(world, &write, &(struct fault){0}) == VERDICT_WAIT)
        tries++;
    cr_assert(tries > 3 && tries <= 21, "%d tries", tries);
}

Test(cold_minds, erasures_that_come_together_share_one_pass)
{
    fill_world();
    restart();
    int64_t last = 0;
    for (int i = 0; i < 20; i++)
        last = peer_request(game, "erase", parse("{'id': 'n%d'}", 100 + i));
    expect(peer_await(game, last), "{}");
    cr_assert_eq(default_world()->renewal.number, 1);
    cr_assert(!file_holds("hearsay.db", "n119") && file_holds("hearsay.db", "n120"));
    expect(ok("stats", ""), "{'npcs': %d}", CROWD - 20);
}

Test(cold_minds, another_worlds_saves_loads_and_erasures_go_on_during_a_purge)
{
    for (int i = 0; i < 8; i++, ok("save", "'name': '%d'", i))
        fill_world();
    ok("do", "'world': 'isle', 'actor': 'ann', 'task': 'row', 'target': 'late-player'");
    notify(game, "erase", "{'id': 'n399'}");
    peer_flush(game);
    while (!rig.store->purge_has_begun)
        cr_assert(rig_step(&rig));
    ok("save", "'world': 'isle', 'name': 's'");
    ok("do", "'world': 'isle', 'actor': 'ann', 'task': 'sink', 'objects': 'boat'");
    ok("load", "'world': 'isle', 'name': 's'");
    const struct stored_world *erasing = store_find(rig.store, text_of("default"));
    cr_assert_eq(erasing->erasures_purged, 0);

    ok("erase", "'world': 'isle', 'id': 'late-player'");
    const char *digest = digest_of(game, "isle");
    restart();
    cr_assert(!file_holds("hearsay.db", "n399") && !file_holds("hearsay.db", "late-player"));
    expect_text(digest_of(game, "isle"), digest);
    ok("describe", "'world': 'isle', 'id': 'boat'");
    ok("backup", "'name': 'b'");
    cr_assert_eq(rig.service->backup.tries, 0);
}

Test(cold_minds, a_damaged_mind_of_a_large_world_stops_only_the_calls_that_need_it)
{
    fill_world();
    ok("entity", "'id': 'n99', 'name': 'Nan'");
    ok("checkpoint", "");
    cr_assert(sql_run(rig.store->database.db,
                      "UPDATE minds SET body = x'00' WHERE id = CAST('n99' AS BLOB)", NULL));
    data_folder_reopen();
    memory_of("n98");
    expect_error(attempt("recall", "'npc': 'n99'"), "storage_failed", NULL, "\"n99\" fails its");
    expect_error(attempt("do", "'actor': 'ann', 'task': 'wave', 'witnesses': 'n99'"), "conflict",
                 NULL, "`retire`");
    expect_error(attempt("digest", ""), "storage_failed", NULL, "\"n99\"");
    expect_error(attempt("backup", "'name': 'b'"), "storage_failed", NULL, "\"n99\"");
    ok("retire", "'npc': 'n99'");
    const char *digest = digest_of(game, "default");
    ok("sync", "");
    data_folder_reopen();
    expect_text(digest_of(game, "default"), digest);
    expect(ok("describe", "'id': 'n99'"), "{'name': 'Nan'}");
    ok("checkpoint", "");
    ok("backup", "'name': 'b'");
}

Test(cold_minds, a_write_whose_mind_the_disk_will_not_give_is_kept_for_later)
{
    faulty_disk_install();
    fill_world();
    restart();
    ok("hello", "'client': 'g'");
    faulty_disk.fails_reads = true;
    expect_error(attempt("do", "'actor': 'n1', 'task': 'a', 'seq': 1"), "storage_failed", NULL,
                 "\"n1\"");
    expect_error(attempt("recall", "'npc': 'n2'"), "storage_failed", NULL, "\"n2\"");
    expect_error(attempt("npcs", ""), "storage_failed", NULL, "");
    faulty_disk.fails_reads = false;
    rig_make_all_cold(&rig);
    expect_error(attempt("do", "'actor': 'n1', 'task': 'b', 'seq': 2"), "storage_failed", NULL,
                 "write 1");
    ok("do", "'actor': 'n1', 'task': 'a', 'seq': 1");
    expect(memory_of("n1"), "{'episodes': [{'task': ['sing']}, {'task': ['a']}]}");
}

Test(cold_minds, a_search_for_a_key_is_not_used_after_the_write_that_it_was_for)
{
    ok("entity", "'id': 'bob'");
    does("'task': 'sing', 'key': 'song'");
    ok("retire", "'npc': 'ann'");
    does("'task': 'write', 'text': 'song'"); // so that the search leaves nobody cold
    restart();
    ok("do", "'actor': 'bob', 'task': 'hum', 'key': 'song', 'importance': 1");
    advance_to_day(1);
    expect_error(attempt("do", "'actor': 'cy', 'task': 'hum', 'key': 'song'"), "conflict", "key",
                 "");
}

Test(cold_minds, an_erasure_does_not_free_the_entity_that_a_scan_has_in_hand)
{
    does("'task': 'sing'");
    notify(game, "erase", "{'id': 'ann'}");
    peer_flush(game);
    struct world *world = default_world();
    while (world->survey) {
        cr_assert(!erasing_is_surveyed(world), "a call's scan could now take hold of ann");
        cr_assert(rig_step(&rig));
    }
}

Test(cold_minds, an_erasure_goes_on_after_the_disk_has_failed_to_give_the_erased_mind)
{
    faulty_disk_install();
    fill_world();
    restart();
    int64_t id = peer_request(game, "erase", parse("{'id': 'n1'}"));
    peer_flush(game);
    const struct world *world = default_world();
    while (world->survey->stage != SURVEY_FETCHING)
        cr_assert(rig_step(&rig));
    rig_evict(&rig, &(struct dice){0}, 1);
    reader_suspend(rig.store->cache.off_the_loop); // which empties SQLite's cache
    reader_resume(rig.store->cache.off_the_loop);
    faulty_disk.fails_reads = true;
    rig_work(&rig);
    faulty_disk.fails_reads = false;
    for (int turn = 0; turn < 10 && world->survey; turn++)
        rig_step(&rig);
    cr_assert(!world->survey);
    expect(peer_await(game, id), "{}");
}

Test(cold_minds, a_replay_does_not_take_an_unreadable_target_for_a_stranger)
{
    faulty_disk_install();
    fill_world();
    restart();
    does("'task': 'hit', 'target': 'n1'");
    struct buffer batch = {0};
    buffer_add(&batch, buffer_text(&default_world()->journal.pending));
    data_folder_reopen();
    ok("entity", "'id': 'ann'");
    faulty_disk.fails_reads = true;
    cr_assert(!replay_batch(default_world(), buffer_text(&batch)));
    faulty_disk.fails_reads = false;
    buffer_close(&batch);
}

Test(cold_minds, an_answer_names_its_subject_although_the_search_has_sent_them_back_to_disk)
{
    ok("entity", "'id': 'wren', 'name': 'Wren', 'attrs': {'hair': 'red'}");
    sees("ann", "wren", "'t': 0");
    const char *question = "who knows about Wren\\u0027s hair?";
    const char *expected = string_at(ok("ask", "'question': '%s'", question), "text");
    expect_within(expected, "Wren");
    rig_cache_bytes = 0;
    restart();
    expect_text(string_at(ok("ask", "'question': '%s'", question), "text"), expected);
}

Test(cold_minds, writes_are_not_refused_for_memory_that_minds_could_give_up)
{
    does("'task': 'sing'");
    rig_cap_memory(&rig, 1);
    expect_error(attempt("do", "'actor': 'ann', 'task': 'hum'"), "overloaded", NULL, "");
    rig_cap_memory(&rig, rig.store->world_bytes + (32 << 10));
    fill_world();
    cr_assert_eq(json_array_size(game->notifications), 0);
}

Test(cold_minds, writes_that_only_take_away_wait_for_room_too)
{
    fill_world();
    restart();
    size_t cap = 300 << 10;
    rig_cap_memory(&rig, cap);
    for (int i = 0; i < CROWD; i++) {
        ok("forget", "'npc': 'n%d', 'subject': 'n0'", i);
        cr_assert_lt(rig.store->world_bytes, 2 * cap);
    }
}
