// What reaches the disk, when, and what happens when the disk will not take it.
#include "store/disk/sql.h"
#include "tests/server/harness.h"

#include <sqlite3.h>
#include <sys/resource.h>

static int64_t count_rows(const struct daemon *daemon, const char *table)
{
    sqlite3 *db;
    int64_t count;
    sqlite3_open_v2(path_of("%s/hearsay.db", daemon->data.text).text, &db, SQLITE_OPEN_READONLY,
                    NULL);
    sqlite3_busy_timeout(db, 10000);
    REQUIRE(sql_integer(db, path_of("SELECT count(*) FROM %s", table).text, &count,
                        &(struct fault){0}));
    sqlite3_close(db);
    return count;
}

#define NUMBERED(seq) "{'actor': 'ann', 'task': 't%d', 'client': 'g', 'seq': %d}", seq, seq

Test(durability, sigterm_keeps_unsynced_writes_and_empties_the_journal)
{
    struct daemon daemon = {0};
    struct peer *game = open_daemon(&daemon);
    struct scenario scenario = scenario_of(2, 50);
    scenario_stream(&scenario, game, 2000);
    const char *digests = scenario_digests(game);
    notify(game, "do", "{'world': 'late', 'actor': 'ann', 'task': 'Unread'}");
    peer_flush(game);
    daemon_stop(&daemon); // with the client still connected
    peer_close(game);
    cr_assert(file_size(path_of("%s/hearsay.db-wal", daemon.data.text).text) < 0);
    cr_assert(count_rows(&daemon, "journal") == 0);
    game = open_daemon(&daemon);
    expect_text(scenario_digests(game), digests);
    expect_text(tasks_of(call(game, "recall", "{'world': 'late', 'npc': 'ann'}")), "Unread");
    close_daemon(&daemon, game);
}

// How soon is a matter for the benchmark.
Test(durability, a_write_reaches_the_disk_by_itself_when_traffic_stops)
{
    struct daemon daemon = {0};
    struct peer *game = open_daemon(&daemon);
    call(game, "do", NUMBERED(1));
    eventually(count_rows(&daemon, "journal") == 1);
    game = crash_daemon(&daemon, game);
    expect_text(tasks_of(call(game, "recall", "{'npc': 'ann'}")), "t1");
    close_daemon(&daemon, game);
}

Test(durability, a_resend_is_applied_once_across_reconnects_and_restarts)
{
    struct daemon daemon = {0};
    struct peer *game = open_daemon(&daemon);
    call(game, "do", NUMBERED(1));
    expect_error(try_call(game, "do", "{'client': 'g', 'seq': 2}"), "bad_request", "actor",
                 "needs");
    expect(call(game, "sync", "{'client': 'g'}"), "{'last_seq': 2}");
    for (int round = 0; round < 2; round++) { // from the journal, then from a checkpoint
        game = crash_daemon(&daemon, game);
        expect(call(game, "hello", "{'client': 'g'}"), "{'last_seq': 2}");
        expect(call(game, "do", NUMBERED(1)), "{'duplicate': true}");
        expect(call(game, "do", NUMBERED(2)), "{'duplicate': true}");
        call(game, "checkpoint", "{}");
    }
    call(game, "do", "{'actor': 'ann', 'task': 'other', 'client': 'h', 'seq': 1}");
    call(game, "do", NUMBERED(7));
    expect_text(tasks_of(call(game, "recall", "{'npc': 'ann'}")), "t1 other t7");
    expect(call(game, "hello", "{'client': 'g', 'world': 'elsewhere'}"), "{'last_seq': 0}");
    close_daemon(&daemon, game);
}

Test(durability, last_seq_and_sync_wait_for_the_disk_and_queries_do_not)
{
    struct daemon daemon = {0};
    use_faulty_disk(&daemon);
    struct peer *game = open_daemon(&daemon);
    set_disk(&daemon, "slow", true);
    call(game, "do", NUMBERED(1));
    int64_t sync = peer_request(game, "sync", parse("{'client': 'g'}"));
    peer_flush(game);
    sleep_ms(100);
    peer_request(game, "hello", parse("{'client': 'g'}"));
    peer_flush(game);
    expect(peer_receive(game), "[1, %" PRId64 ", null, {'last_seq': 0}]", sync + 1);
    set_disk(&daemon, "slow", false);
    expect(peer_await(game, sync), "{'last_seq': 1}");
    close_daemon(&daemon, game);
}

static void limit_file_size(const struct daemon *daemon, rlim_t bytes)
{
    struct rlimit limit;
    REQUIRE(prlimit(daemon->pid, RLIMIT_FSIZE, NULL, &limit) == 0);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    REQUIRE(prlimit(daemon->pid, RLIMIT_FSIZE, &limit, NULL) == 0);
}

// The kernel itself refuses the writes here, to the daemon as it ships.
Test(durability, a_full_disk_is_reported_queries_go_on_and_writes_resume_in_order)
{
    struct daemon daemon = {0};
    struct peer *game = open_daemon(&daemon);
    call(game, "do", NUMBERED(1));
    call(game, "sync", "{}");
    limit_file_size(&daemon, 4096);
    call(game, "do", NUMBERED(2)); // applied, before anyone can know
    expect_error(try_call(game, "sync", "{}"), "storage_failed", NULL, "disk");
    expect_error(try_call(game, "do", NUMBERED(3)), "storage_failed", NULL, "disk");
    expect_error(try_call(game, "checkpoint", "{}"), "storage_failed", NULL, "disk");
    expect_text(tasks_of(call(game, "recall", "{'npc': 'ann'}")), "t1 t2");
    expect(call(game, "hello", "{'client': 'g'}"), "{'last_seq': 1}");
    expect(call(game, "stats", "{}"), "{'storage': 'failing'}");
    digest_of(game, "default");

    limit_file_size(&daemon, RLIM_INFINITY);
    eventually(!at(try_call(game, "sync", "{}"), "error"));
    expect_error(try_call(game, "do", NUMBERED(4)), "storage_failed", NULL, "write 3");
    for (int seq = 2; seq <= 4; seq++)
        call(game, "do", NUMBERED(seq));
    call(game, "sync", "{}");
    game = crash_daemon(&daemon, game);
    expect_text(tasks_of(call(game, "recall", "{'npc': 'ann'}")), "t1 t2 t3 t4");
    close_daemon(&daemon, game);
}

Test(durability, a_stop_on_a_full_disk_says_that_it_failed)
{
    struct daemon daemon = {0};
    use_faulty_disk(&daemon);
    struct peer *game = open_daemon(&daemon);
    set_disk(&daemon, "full", true);
    call(game, "do", NUMBERED(1));
    peer_close(game);
    cr_assert(process_stop(daemon.pid, SIGTERM) == 1);
    cr_assert(daemon_logged(&daemon, "may be lost"));
}

Test(durability, a_backup_under_load_is_a_whole_database_of_one_moment)
{
    struct daemon daemon = DAEMON_WITH("--checkpoint-after", "1");
    struct peer *game = open_daemon(&daemon);
    struct peer *admin = peer_connect(daemon.tcp.text);
    struct scenario scenario = scenario_of(4, 200);
    scenario_stream(&scenario, game, 2000);
    call(game, "stats", "{}");
    int64_t backup = peer_request(admin, "backup", parse("{'name': 'nightly'}"));
    peer_flush(admin);
    struct path copy = path_of("%s/backups/nightly.db", daemon.data.text);
    while (file_size(copy.text) < 0 && scenario.seq < 100000) {
        scenario_stream(&scenario, game, scenario.seq + 100);
        peer_request(game, "checkpoint", parse("{}"));
        call(game, "stats", "{}");
    }
    expect(peer_await(admin, backup), "{'error': '<absent>'}");
    call(game, "sync", "{}");
    peer_close(admin);

    // Restored as the manual says, but with the crashed daemon's mark left in place.
    daemon_kill(&daemon);
    peer_close(game);
    unlink(path_of("%s/hearsay.db-wal", daemon.data.text).text);
    REQUIRE(rename(copy.text, path_of("%s/hearsay.db", daemon.data.text).text) == 0);
    game = open_daemon(&daemon);
    int64_t kept = scenario_last_seq(game);
    cr_assert(kept >= 2000);
    struct daemon reference = {0};
    struct peer *clean = open_daemon(&reference);
    scenario = scenario_of(4, 200);
    scenario_stream(&scenario, clean, kept);
    expect_text(scenario_digests(game), scenario_digests(clean));
    close_daemon(&reference, clean);
    close_daemon(&daemon, game);
}

static int64_t live_days(struct daemon *daemon, struct peer *game, int first, int last)
{
    for (int day = first; day <= last; day++) {
        for (int i = 0; i < 400; i++) {
            json_t *deed =
                json_pack("{s:i, s:i, s:[o,s], s:o}", "actor", i % 40, "t", day * DAY + i * 100,
                          "task", json_sprintf("a label used once: %06d-%03d", day, i), "step",
                          "text", json_sprintf("%200d", day * 1000 + i));
            peer_notify(game, "do", deed);
            json_decref(deed);
        }
        call(game, "sync", "{}");
    }
    return file_size(path_of("%s/hearsay.db", daemon->data.text).text) +
           file_size(path_of("%s/hearsay.db-wal", daemon->data.text).text);
}

Test(durability, the_files_and_memory_stop_growing_when_the_world_does)
{
    struct daemon daemon = DAEMON_WITH("--checkpoint-after", "64K");
    struct peer *game = open_daemon(&daemon);
    int64_t early_files = live_days(&daemon, game, 0, 239);
    int64_t early_bytes = integer_at(call(game, "stats", "{}"), "bytes");
    int64_t late_files = live_days(&daemon, game, 240, 719);
    json_t *stats = call(game, "stats", "{}");
    cr_assert(late_files < early_files * 5 / 4, "%" PRId64 " grew to %" PRId64, early_files,
              late_files);
    cr_assert(integer_at(stats, "bytes") < early_bytes * 11 / 10);
    cr_assert(integer_at(stats, "checkpoints") > 5 && count_rows(&daemon, "minds") <= 80);
    close_daemon(&daemon, game);
}
