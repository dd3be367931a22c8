// A disk of a fixed size: it fills, `unsave` and `drop` make room, and nothing synced is lost.
#include "server/service/rollout.h"
#include "tests/support/dice.h"
#include "tests/support/faulty_disk.h"
#include "tests/unit/fixture.h"

#include <inttypes.h>

#define NPCS 64
#define TEXT_BYTES 4000
#define MOST_COMMITS 50

static struct path folder;
static struct dice dice = {1};

static void open_on_small_disk(void)
{
    faulty_disk_install();
    folder = scratch_folder();
    fixture_open_in(folder.text);
    faulty_disk.capacity = (int64_t)12 << 20;
}

TestSuite(full_disk, .init = open_on_small_disk, .fini = fixture_close);

// Changes every mind of the world, by about a quarter of a megabyte in all. False once refused.
static bool add_deeds(const char *world)
{
    for (int npc = 0; npc < NPCS; npc++) {
        char text[TEXT_BYTES + 1] = {0};
        for (size_t i = 0; i < TEXT_BYTES; i++)
            text[i] = one_in(&dice, 2) ? 'a' : 'b';
        if (at(attempt("do", "'world': '%s', 'actor': %d, 'task': 'say', 'text': '%s'", world, npc,
                       text),
               "error"))
            return false;
    }
    return true;
}

// The disk fills in the middle of a save's checkpoint. Gives the number of saves.
static int fill_with_saves(void)
{
    int saves = 0;
    while (add_deeds("default") && !at(attempt("save", "'name': 's%d'", saves), "error")) {
        saves++;
        attempt("checkpoint", "");
    }
    cr_assert(rig.store->full && saves >= 4);
    return saves;
}

// Whether writes are accepted once the store has done what it can.
static bool finds_room(void)
{
    for (int i = 0; i < MOST_COMMITS && rig.store->failing; i++)
        rig_commit(&rig);
    return !rig.store->failing;
}

// Meanwhile another program takes all that is free, and `more` of what the daemon had reserved.
static void restart(int64_t more)
{
    rig_close(&rig);
    faulty_disk.capacity = faulty_disk_usage(folder.text) - more;
    struct fault fault;
    cr_assert(rig_open(&rig, folder.text, 2, &fault), "%s", fault.message);
    cr_assert(more == 0 || rig.store->full);
}

Test(full_disk, unsave_makes_room_after_a_restart_and_the_other_saves_stay)
{
    int saves = fill_with_saves();
    const char *digest = digest_of(game, "default");
    ok("sync", "");
    expect_error(attempt("advance", "'t': 1"), "storage_failed", NULL, "disk is full");
    expect_error(attempt("checkpoint", ""), "storage_failed", NULL, "`unsave`");
    restart(512 << 10);
    expect(ok("status", ""), "{'state': 'storage_failed', 'cause': 'disk_full'}");
    cr_assert(!finds_room());
    for (int i = 1; i < saves; i++)
        ok("unsave", "'name': 's%d'", i);
    cr_assert(finds_room());
    expect_text(digest_of(game, "default"), digest);
    rig_work(&rig), rig_commit(&rig); // the checkpoint that was waiting fills it once more
    cr_assert(finds_room());
    does("'task': 'rest'");
    ok("load", "'name': 's0'");
    expect(ok("stats", ""), "{'episodes': %d}", NPCS);
}

Test(full_disk, drop_makes_room_each_time_and_the_reserve_does_not_dwindle)
{
    for (int round = 0; round < 4; round++) {
        fill_with_saves();
        ok("drop", "'world': 'default'");
        cr_assert(finds_room());
        cr_assert(rig.store->database.reserve.bytes >= 6 << 20);
    }
}

Test(full_disk, a_new_rules_file_waits_for_room)
{
    fill_with_saves();
    json_t *file = parse("{'forgetting.threshold': 0.25}");
    size_t backlog = store_backlog(rig.store);
    rollout_begin(rig.service, rules_of_file(file, &(struct fault){0}));
    expect(ok("configure", ""), "{'rules': {'forgetting': {'threshold': 0.08}}}");
    cr_assert_eq(store_backlog(rig.store), backlog);
    faulty_disk.capacity = 0;
    cr_assert(finds_room());
    expect(ok("configure", ""), "{'rules': {'forgetting': {'threshold': 0.25}}}");
}

Test(full_disk, a_drop_goes_ahead_of_another_worlds_checkpoint)
{
    for (int i = 0; i < 4; i++)
        add_deeds("old");
    ok("checkpoint", "");
    while (add_deeds("default"))
        attempt("checkpoint", "");
    const char *digest = digest_of(game, "default");
    ok("drop", "'world': 'old'");
    cr_assert(finds_room());
    restart(0);
    expect(ok("worlds", ""), "{'worlds': ['default']}");
    expect_text(digest_of(game, "default"), digest);
}

Test(full_disk, room_that_others_free_ends_the_refusals)
{
    fill_with_saves();
    faulty_disk.capacity *= 2;
    cr_assert(finds_room());
    ok("checkpoint", "");
}

Test(full_disk, a_save_that_a_replay_would_load_is_kept)
{
    does("'task': 'early'");
    ok("save", "'name': 's'");
    does("'task': 'late'");
    ok("checkpoint", "");
    ok("load", "'name': 's'");
    ok("sync", "");
    const char *digest = digest_of(game, "default");
    restart(1 << 20);
    ok("unsave", "'name': 's'");
    ok("sync", "");
    restart(0);
    expect_text(digest_of(game, "default"), digest);
    expect(ok("saves", ""), "{'saves': []}");
}

Test(full_disk, an_unsave_does_not_wait_for_an_erasure_that_has_no_room)
{
    does("'task': 'greet', 'target': 'bob'");
    ok("save", "'name': 's'");
    ok("checkpoint", "");
    notify(game, "erase", "{'id': 'bob'}");
    peer_flush(game);
    rig_commit(&rig);
    restart(1 << 20);
    ok("unsave", "'name': 's'");
}

static bool unsave_and_drop(void)
{
    attempt("unsave", "'name': 'early', 'client': 'c', 'seq': 1");
    attempt("drop", "'world': 'old', 'client': 'c', 'seq': 1");
    return !at(attempt("sync", ""), "error");
}

Test(full_disk, a_power_cut_at_any_point_of_making_room_loses_nothing)
{
    faulty_disk.capacity = 0;
    for (int i = 0; i < 4; i++) {
        add_deeds("old");
        ok("checkpoint", "");
    }
    add_deeds("default");
    ok("save", "'name': 'early'");
    does("'task': 'rest'");
    ok("checkpoint", "");
    add_deeds("old");
    does("'task': 'wake'");
    ok("sync", "");
    const char *digest = digest_of(game, "default");
    rig_close(&rig);
    size_t size;
    char *database = read_file(path_of("%s/hearsay.db", folder.text).text, &size);

    struct fault fault;
    int64_t nth = 1;
    for (bool reached = true; reached; nth += 5) {
        struct path copy = scratch_folder();
        write_file(path_of("%s/hearsay.db", copy.text).text, database, size);
        faulty_disk = (struct faulty_disk){.tracks_unsynced = true, .capacity = 10 << 20};
        cr_assert(rig_open(&rig, copy.text, 1, &fault), "%s", fault.message);
        cr_assert(rig.store->full);
        faulty_disk.fail_from = faulty_disk.operations + nth;
        faulty_disk.fail_count = INT64_MAX;
        bool synced = unsave_and_drop();
        reached = !finds_room();
        rig_close(&rig);
        faulty_disk_cut_power((uint64_t)nth % 2 * (uint64_t)nth);

        faulty_disk.fail_count = 0;
        cr_assert(rig_open(&rig, copy.text, 2, &fault), "%s", fault.message);
        cr_assert_str_eq(digest_of(game, "default"), digest, "fault %" PRId64, nth);
        if (synced) {
            expect(ok("worlds", ""), "{'worlds': ['default']}");
            expect(ok("saves", ""), "{'saves': []}");
        }
        cr_assert(unsave_and_drop() && finds_room(), "fault %" PRId64, nth);
        rig_close(&rig);
        faulty_disk_cut_power(0);
        remove_tree(copy.text);
        cr_assert(nth < 1000);
    }
    free(database);
    cr_assert(nth > 20, "making room takes only %" PRId64 " operations", nth);
    REQUIRE(rig_open(&rig, NULL, 1, NULL));
}
