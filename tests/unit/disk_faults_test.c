// Fails the Nth write or sync, for every N of a scenario. Nothing acknowledged may be lost.
#include "tests/support/faulty_disk.h"
#include "tests/support/scenario.h"
#include "tests/unit/fixture.h"

#include <inttypes.h>

#define NPCS 8
#define WRITES_A_ROUND 12
#define WRITES (WRITES_A_ROUND * (int64_t)COUNT_OF(round_ends))

// It covers making the database, commits, checkpoints, a close and a recovery.
static const char *const round_ends[] = {"sync",   "checkpoint", "sync",
                                         "reopen", "checkpoint", "sync"};
static struct scenario opening;
static const char *digest_after[WRITES + 1];

// Whether it has a load and an erasure.
static bool rehearse(uint64_t seed, bool upheaval)
{
    opening = scenario_of(seed, NPCS);
    opening.upheaval = upheaval;
    fixture_open();
    struct scenario scenario = opening;
    for (int64_t seq = 0; seq <= WRITES; seq++) {
        scenario_stream(&scenario, game, seq);
        digest_after[seq] = scenario_digests(game);
    }
    const struct stored_world *stored = store_find(rig.store, text_of("default"));
    bool has_both = stored->world->timeline > 0 && stored->erasures_made > 0;
    fixture_close();
    return has_both;
}

// Compilers roll a call's arguments in different orders, so a seed may not do for all of them.
static void set_up(uint64_t seed, bool upheaval)
{
    while (!rehearse(seed, upheaval) && upheaval)
        cr_assert_lt(++seed, 100);
    faulty_disk_install();
    faulty_disk.tracks_unsynced = true;
    rig_cache_bytes = upheaval ? 0 : SIZE_MAX; // so that minds are written and read all the time
}

static void send_rest(int64_t last_seq, int64_t until)
{
    struct scenario scenario = opening;
    while (scenario.seq < last_seq)
        json_decref(scenario_write(&scenario).args);
    scenario_stream(&scenario, game, until);
}

// A write whose mind cannot be read is turned away, though all before it may reach the disk.
static bool is_acknowledged(const char *method)
{
    json_array_clear(game->notifications);
    json_t *answer = try_call(game, method, "{}");
    if (strstr(spell(game->notifications), "storage_failed"))
        return false;
    if (at(answer, "error"))
        expect_error(answer, "storage_failed", NULL, "disk");
    return !at(answer, "error");
}

// Plays until the disk fails for good. With `retry`, it resends as a client would.
static int64_t play(const char *folder, bool retry)
{
    struct fault fault;
    int64_t acknowledged = 0;
    bool open = rig_open(&rig, folder, 1, &fault) || (retry && rig_open(&rig, folder, 1, &fault));
    for (size_t round = 0; open && round < COUNT_OF(round_ends); round++) {
        bool reopens = strcmp(round_ends[round], "reopen") == 0;
        const char *method = reopens ? "sync" : round_ends[round];
        int64_t until = WRITES_A_ROUND * (int64_t)(round + 1);
        send_rest(acknowledged, until);
        bool done = is_acknowledged(method);
        if (!done && retry) {
            rig_commit(&rig);
            send_rest(scenario_last_seq(game), until);
            done = is_acknowledged(method);
        }
        if (!done)
            break;
        acknowledged = until;
        if (reopens) {
            rig_close(&rig);
            open =
                rig_open(&rig, folder, 1, &fault) || (retry && rig_open(&rig, folder, 1, &fault));
        }
    }
    int64_t operations = faulty_disk.operations;
    if (retry) // the power goes here, so closing tidies nothing up
        faulty_disk = (struct faulty_disk){operations, operations, INT64_MAX, true};
    if (open)
        rig_close(&rig);
    return acknowledged;
}

static void expect_recovery(const char *folder, int64_t acknowledged, int64_t nth)
{
    struct fault fault;
    cr_assert(rig_open(&rig, folder, 2, &fault), "fault %" PRId64 ": %s", nth, fault.message);
    int64_t survived = scenario_last_seq(game);
    cr_assert(survived >= acknowledged,
              "fault %" PRId64 " left %" PRId64 " of %" PRId64 " acknowledged writes", nth,
              survived, acknowledged);
    cr_assert_str_eq(scenario_digests(game), digest_after[survived], "fault %" PRId64, nth);
    send_rest(survived, WRITES);
    expect_text(scenario_digests(game), digest_after[WRITES]);
    rig_close(&rig);
    faulty_disk_cut_power(0);
}

static void fail_every_operation(int64_t fail_count, bool reorders)
{
    game = peer_in(&rig);
    int64_t nth = 0;
    for (bool reached = true; reached;) {
        struct path folder = scratch_folder();
        faulty_disk = (struct faulty_disk){0, ++nth, fail_count, true};
        int64_t acknowledged = play(folder.text, fail_count == 1);
        cr_assert(fail_count > 1 || acknowledged == WRITES, "no recovery from fault %" PRId64, nth);
        reached = fail_count == 1 ? faulty_disk.fail_from >= nth : faulty_disk.operations >= nth;
        faulty_disk_cut_power(reorders ? (uint64_t)nth : 0);
        expect_recovery(folder.text, acknowledged, nth);
        remove_tree(folder.text);
    }
    cr_assert(nth > 100, "the scenario has only %" PRId64 " operations", nth);
    peer_close(game);
}

Test(disk_faults, one_failure_is_reported_or_absorbed_and_writes_resume)
{
    set_up(11, false);
    fail_every_operation(1, false);
}

Test(disk_faults, a_power_cut_that_drops_every_unsynced_write)
{
    set_up(11, false);
    fail_every_operation(INT64_MAX, false);
}

Test(disk_faults, a_power_cut_that_keeps_some_unsynced_writes)
{
    set_up(11, false);
    fail_every_operation(INT64_MAX, true);
}

Test(disk_faults, one_failure_among_saves_loads_and_erasures)
{
    set_up(6, true);
    fail_every_operation(1, false);
}

Test(disk_faults, a_power_cut_among_saves_loads_and_erasures)
{
    set_up(6, true);
    fail_every_operation(INT64_MAX, true);
}

Test(disk_faults, one_failure_in_a_purge_does_not_refuse_the_load_that_waits_for_it)
{
    faulty_disk_install();
    game = peer_in(&rig);
    int loads = 0;
    for (int64_t nth = 1; nth == 1 || faulty_disk.operations >= nth; nth++) {
        struct path folder = scratch_folder();
        faulty_disk = (struct faulty_disk){.tracks_unsynced = true};
        REQUIRE(rig_open(&rig, folder.text, 1, NULL));
        ok("do", "'actor': 'ann', 'task': 'greet', 'target': 'bob'");
        ok("save", "'name': 's'");
        ok("checkpoint", "");
        faulty_disk = (struct faulty_disk){0, nth, 1, true};
        notify(game, "erase", "{'id': 'bob'}");
        json_t *answer = attempt("load", "'name': 's'");
        if (at(answer, "error")) // a commit has failed, and a client would send it again
            expect_error(answer, "storage_failed", NULL, "disk");
        loads += !at(answer, "error");
        rig_close(&rig);
        faulty_disk_cut_power(0);
    }
    cr_assert(loads > 10);
    peer_close(game);
}
