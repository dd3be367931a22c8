// save, load, unsave, saves and drop.
#include "server/service/world_op.h"
#include "store/disk/sql.h"
#include "tests/unit/fixture.h"

MODEL_SUITE(saves);

static int64_t count_rows(const char *table)
{
    int64_t count;
    ok("checkpoint", "");
    cr_assert(sql_integer(rig.store->database.db, path_of("SELECT count(*) FROM %s", table).text,
                          &count, NULL));
    return count;
}

Test(saves, a_load_leaves_nothing_of_the_abandoned_timeline)
{
    does("'task': 'bake', 't': 1000");
    ok("entity", "'id': 'guard', 'name': 'Bram'");
    ok("entity", "'id': 'thief'");
    const char *digest = digest_of(game, "default");
    ok("save", "'name': 'before'");

    ok("do", "'actor': 'thief', 'task': 'steal', 'witnesses': 'ann', 'importance': 0.9, "
             "'valence': -1, 'key': 'theft', 't': 2000");
    tells("ann", "guard", "'episode': 'theft'");
    rules_are("'beliefs.fallibility': 5");
    advance_to_day(1);
    cr_assert(number_at(ok("opinion", "'npc': 'guard', 'of': 'thief'"), "score") < 0);

    expect(ok("load", "'name': 'before'"), "{'timeline': 1, 'clock': 1000}");
    expect_text(digest_of(game, "default"), digest);
    expect(ok("opinion", "'npc': 'guard', 'of': 'thief'"),
           "{'score': 0, 'residue': 0, 'reasons': []}");
    expect(ok("when", "'npc': 'thief', 'about': 'steal'"),
           "{'times': [], 'blended': [], 'usual': []}");
    expect(memory_of("guard"), "{'episodes': [], 'gist': []}");
    expect(ok("configure", ""), "{'rules': {'beliefs': {'fallibility': 1}}}");
    expect(ok("load", "'name': 'before'"), "{'timeline': 2}");
    does("'task': 'sweep', 'key': 'theft'"); // the connection that loads is on the new timeline
}

Test(saves, a_streamed_save_falls_exactly_between_two_events_of_one_tick)
{
    for (int i = 1; i <= 10; i++) {
        notify(game, "do", "{'actor': 'ann', 'task': 'step%d', 't': 7}", i);
        if (i == 5)
            notify(game, "save", "{'name': 'half'}");
    }
    ok("load", "'name': 'half'");
    expect_text(tasks_of(memory_of("ann")), "step1 step2 step3 step4 step5");
}

Test(saves, saves_on_several_branches_each_load_whole)
{
    const char *digests[4];
    for (int i = 0; i < 4; i++) {
        if (i == 2)
            ok("load", "'name': 's0'");
        ok("do", "'actor': 'npc%d', 'task': 'a', 'witnesses': 'ann', 't': %d", i, i * HOUR);
        digests[i] = digest_of(game, "default");
        ok("save", "'name': 's%d'", i);
    }
    ok("unsave", "'name': 's0'");
    ok("checkpoint", "");
    for (int i = 1; i < 4; i++) {
        ok("load", "'name': 's%d'", i);
        expect_text(digest_of(game, "default"), digests[i]);
    }
    expect_error(attempt("recall", "'npc': 'npc1'"), "unknown_npc", "npc", "npc1");
}

Test(saves, saves_share_unchanged_minds_and_give_their_room_back)
{
    for (int i = 0; i < 50; i++)
        ok("do", "'actor': 'npc%d', 'task': 'a'", i);
    for (int i = 0; i < 10; i++) {
        ok("do", "'actor': 'npc0', 'task': 'b%d'", i);
        ok("save", "'name': 's%d'", i);
    }
    cr_assert_eq(count_rows("minds"), 50 + 9);
    for (int i = 0; i < 10; i++)
        ok("unsave", "'name': 's%d'", i);
    cr_assert_eq(count_rows("minds"), 50);
    ok("drop", "'world': 'default'");
    cr_assert_eq(count_rows("minds"), 0);
}

Test(saves, they_are_listed_replaced_and_capped)
{
    expect(ok("saves", ""), "{'saves': []}");
    rules_are("'limits.saves': 2");
    ok("save", "'name': 'a'"), ok("save", "'name': 'Slot 2 / Ærø'");
    advance_to(50);
    expect_error(attempt("save", "'name': 'c'"), "too_large", "name", "limits.saves");
    ok("save", "'name': 'a'");
    expect(ok("saves", ""),
           "{'saves': [{'name': 'Slot 2 / Ærø', 'clock': 0}, {'name': 'a', 'clock': 50}]}");
    expect(ok("saves", "'name': 'a'"), "{'saves': [{'name': 'a'}]}");
    expect_error(attempt("load", "'name': 'b'"), "not_found", "name", "no save \"b\"");
    expect_error(attempt("unsave", "'name': 'b'"), "not_found", "name", "no save \"b\"");
    expect(ok("load", "'name': 'a'"), "{'clock': 50}");
}

Test(saves, a_load_leaves_other_worlds_and_the_clients_seq_alone)
{
    ok("hello", "'client': 'game'");
    does("'task': 'a', 'seq': 1"), does("'task': 'a', 'world': 'other'");
    ok("save", "'name': 's', 'seq': 2");
    does("'task': 'b', 'seq': 3"), does("'task': 'b', 'world': 'other'");
    const char *other = digest_of(game, "other");
    ok("load", "'name': 's', 'seq': 4");
    expect_text(digest_of(game, "other"), other);
    expect(ok("do", "'actor': 'ann', 'task': 'b', 'seq': 3"), "{'duplicate': true}");
    expect(ok("sync", ""), "{'last_seq': 4}");
    expect_error(attempt("load", "'name': 's', 'world': 'other'"), "not_found", "name", "other");
}

Test(saves, a_damaged_save_is_refused_and_the_world_stays)
{
    does("'task': 'a'");
    ok("save", "'name': 's'");
    does("'task': 'b'");
    ok("checkpoint", "");
    const char *digest = digest_of(game, "default");
    cr_assert(sql_run(rig.store->database.db, "UPDATE minds SET checksum = 1 WHERE generation = 1",
                      NULL));
    expect_error(attempt("load", "'name': 's'"), "conflict", "name", "a mind fails its checks");
    cr_assert(sql_run(rig.store->database.db, "DELETE FROM minds WHERE generation = 1", NULL));
    expect_error(attempt("load", "'name': 's'"), "conflict", "name", "minds are missing");
    expect_text(digest_of(game, "default"), digest);
}

Test(saves, a_dropped_world_starts_afresh_on_a_new_timeline)
{
    rules_are("'calendar.day_length': 100");
    does("'task': 'a', 't': 5"), does("'task': 'a', 'world': 'other'");
    ok("save", "'name': 's'");
    expect_error(attempt("drop", ""), "bad_request", "world", "world");
    expect_error(attempt("drop", "'world': 'othre'"), "not_found", "world", "othre");
    expect(ok("drop", "'world': 'default'"), "{'timeline': 1}");
    expect(ok("worlds", ""), "{'worlds': ['other']}");
    expect(ok("saves", ""), "{'saves': []}");
    expect_error(attempt("recall", "'npc': 'ann'"), "unknown_npc", "npc", "ann");
    expect_error(attempt("do", "'actor': 'ann', 'task': 'a', 'timeline': 0"), "stale_timeline",
                 "timeline", "1");
    rules_are("'calendar.day_length': 200");
}

Test(saves, only_so_many_dropped_worlds_are_remembered)
{
    for (int i = 0; i < 40; i++) {
        does("'task': 'a', 'world': 'dungeon%d'", i);
        ok("save", "'name': 's', 'world': 'dungeon%d'", i);
        ok("checkpoint", "");
        ok("drop", "'world': 'dungeon%d'", i);
    }
    cr_assert_eq(count_rows("worlds"), (int64_t)rig.service->caps.worlds);
    cr_assert_eq(count_rows("checkpoints"), (int64_t)rig.service->caps.worlds);
    expect(ok("hello", "'world': 'dungeon39'"), "{'timeline': 1}");
}

Test(saves, a_game_that_stays_connected_goes_on_after_its_own_drop_however_many_follow)
{
    does("'task': 'a'");
    ok("drop", "'world': 'default'");
    for (int i = 0; i < 40; i++) {
        does("'task': 'a', 'world': 'dungeon%d'", i);
        ok("drop", "'world': 'dungeon%d'", i);
        ok("checkpoint", "'world': 'none'");
        if (i % 8 == 0)
            ok("sync", ""); // as a client library does every few seconds
    }
    does("'task': 'b'");
}

Test(saves, what_is_remembered_of_dropped_worlds_never_fills_the_memory)
{
    rig_cap_memory(&rig, 200 << 10);
    for (int i = 0; i < 12; i++) {
        for (int client = 0; client < 200; client++)
            does("'task': 'a', 'world': 'raid%d', 'client': 'c%d', 'seq': 1", i, client);
        ok("drop", "'world': 'raid%d'", i);
        ok("checkpoint", "");
    }
    cr_assert_lt(rig.store->world_bytes, 100 << 10);
    expect(ok("hello", "'world': 'raid11', 'client': 'c7'"), "{'timeline': 1, 'last_seq': 1}");
}

Test(saves, a_dropped_world_is_not_forgotten_under_a_query)
{
    does("'task': 'a', 'world': 'old'");
    does("'task': 'a', 'world': 'new'");
    ok("drop", "'world': 'old'");
    ok("drop", "'world': 'new'");
    ok("checkpoint", "");
    int64_t id =
        peer_request(game, "opinions", parse("{'world': 'old', 'of': 'ann', 'npcs': ['bob']}"));
    peer_flush(game);
    cr_assert(!TAILQ_EMPTY(&rig.service->jobs));
    store_renew_dropped(rig.store, store_find(rig.store, text_of("new")));
    rig.service->caps.worlds = 1;
    world_op_forget_dropped(rig.service);
    cr_assert(store_find(rig.store, text_of("old")));
    expect(peer_await(game, id), "{'opinions': [{'npc': 'bob', 'of': 'ann'}]}");
    world_op_forget_dropped(rig.service);
    cr_assert(!store_find(rig.store, text_of("old")));
}

// A megabyte of such rows would keep the disk's thread from the journal for a tenth of a second.
Test(saves, tiny_minds_are_written_a_few_hundred_at_a_time)
{
    enum {
        NPCS = 3000,
        MOST_AT_A_TIME = 600
    };
    for (int i = 0; i < NPCS; i++)
        ok("entity", "'id': %d", i);
    ok("save", "'name': 'crowd'");
    rig_work(&rig);
    rig_commit(&rig);
    int64_t written;
    cr_assert(sql_integer(rig.store->database.db, "SELECT count(*) FROM minds", &written, NULL));
    cr_assert(written > 0 && written <= MOST_AT_A_TIME);
    cr_assert_eq(count_rows("minds"), NPCS);
}
