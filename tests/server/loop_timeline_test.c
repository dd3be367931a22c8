// libhearsay in a game loop, with saves, timelines and restored backups.
#include "tests/server/loop.h"

#define SAVED 10

static struct daemon hearsayd;
static struct loop game;
static struct peer *admin;

static void set_up(void)
{
    use_faulty_disk(&hearsayd);
    admin = open_daemon(&hearsayd);
    game = loop_open((struct hearsay_options){hearsayd.unix_socket.text});
    send_deeds(&game, 0, SAVED);
    expect(request(&game, "save", "{'name': 'dawn'}"), "{'kind': 'answered'}");
    send_deeds(&game, SAVED, SAVED + 20);
    REQUIRE(hearsay_sync(game.connection));
}

static void tear_down(void)
{
    hearsay_close(game.connection);
    close_daemon(&hearsayd, admin);
}

TestSuite(loop_timeline, .init = set_up, .fini = tear_down);

static void load_behind_its_back(void)
{
    call(admin, "load", "{'name': 'dawn'}");
    call(admin, "sync", "{}");
}

// The world must be back at `count` deeds.
static void expect_stale_until_it_joins(int count)
{
    await(&game, "{'kind': 'stale', 'code': 'stale_timeline'}");
    admin = crash_daemon(&hearsayd, admin);
    for (int tick = 0; tick < 20; tick++, sleep_ms(2)) {
        cr_assert(!send_deed(game.connection, 999) && !hearsay_sync(game.connection));
        expect_text(hearsay_last_error(game.connection)->code, "stale_timeline");
        loop_tick(&game);
    }
    hearsay_join_timeline(game.connection);
    send_deeds(&game, count, count + 5);
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, count + 5));
    cr_assert(hearsay_get_status(game.connection).timeline == 1);
}

Test(loop_timeline, streaming_an_abandoned_timeline_is_stale)
{
    load_behind_its_back();
    REQUIRE(send_deed(game.connection, 500));
    expect(request(&game, "stats", "{}"), "{'kind': 'refused', 'code': 'stale_timeline'}");
    expect_stale_until_it_joins(SAVED);
}

Test(loop_timeline, an_abandoned_future_is_not_resent_after_a_reconnection)
{
    kill(hearsayd.pid, SIGSTOP);
    send_deeds(&game, 500, 520);
    admin = crash_daemon(&hearsayd, admin);
    load_behind_its_back();
    expect_stale_until_it_joins(SAVED);
}

Test(loop_timeline, a_dropped_world_is_not_refilled_unasked)
{
    call(admin, "drop", "{'world': 'default'}");
    call(admin, "sync", "{}");
    send_deeds(&game, 500, 501);
    expect_stale_until_it_joins(0);
}

Test(loop_timeline, a_write_that_was_held_back_does_not_bar_the_new_timeline)
{
    set_disk(&hearsayd, "full", true);
    send_deeds(&game, 500, 501);
    await(&game, "{'kind': 'interrupted', 'code': 'storage_failed'}");
    // The first was held back too if the save's own rows found the disk full before it came.
    send_deeds(&game, 501, 502);
    json_t *stats = call(admin, "stats", "{}");
    expect(stats, "{'storage': 'failing'}");
    cr_assert(integer_at(stats, "clock") <= 5000);
    set_disk(&hearsayd, "full", false);
    eventually(!at(try_call(admin, "sync", "{}"), "error"));
    load_behind_its_back();
    await(&game, "{'kind': 'stale'}");
    hearsay_join_timeline(game.connection);
    send_deeds(&game, SAVED, SAVED + 5);
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, SAVED + 5));
}

static void load_and_stream_on(void)
{
    REQUIRE(hearsay_send(game.connection, "load", "{\"name\": \"dawn\"}"));
    send_deeds(&game, SAVED, SAVED + 5);
}

static void expect_one_load(void)
{
    admin = crash_daemon(&hearsayd, admin);
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, SAVED + 5));
    cr_assert(hearsay_get_status(game.connection).timeline == 1);
    cr_assert(
        loop_count(&game, "stale") + loop_count(&game, "refused") + loop_count(&game, "lost") == 0);
}

Test(loop_timeline, its_own_load_is_followed)
{
    load_and_stream_on();
    cr_assert(hearsay_sync(game.connection));
    expect_one_load();
}

Test(loop_timeline, its_own_load_is_resent_if_a_kill_undoes_it)
{
    kill(hearsayd.pid, SIGSTOP);
    load_and_stream_on();
    expect_one_load();
}

Test(loop_timeline, its_own_load_is_recognised_if_a_kill_leaves_it_on_disk)
{
    kill(hearsayd.pid, SIGSTOP);
    load_and_stream_on();
    kill(hearsayd.pid, SIGCONT);
    eventually(integer_at(call(admin, "hello", "{}"), "timeline") == 1);
    call(admin, "sync", "{}");
    expect_one_load();
}

static void grow_impatient(void)
{
    hearsay_close(game.connection);
    game = loop_open((struct hearsay_options){hearsayd.unix_socket.text, .timeout_ms = 200});
    await(&game, "{'kind': 'ready'}");
}

Test(loop_timeline, its_own_load_is_recognised_on_a_new_connection_while_the_disk_is_slow)
{
    grow_impatient();
    set_disk(&hearsayd, "slow", true);
    load_and_stream_on();
    // The disk moves just enough for the save to be read, so the load is answered but not safe.
    for (int step = 0; integer_at(call(admin, "hello", "{}"), "timeline") == 0; step++) {
        REQUIRE(step < 900);
        set_disk(&hearsayd, "once", true);
        sleep_ms(100);
    }
    await(&game, "{'kind': 'interrupted'}");
    for (int tick = 0; tick < 50; tick++, sleep_ms(2))
        loop_tick(&game);
    set_disk(&hearsayd, "slow", false);
    await(&game, "{'kind': 'ready'}");
    expect_one_load();
}

// The daemon takes the request only once the library has hung up, and is done before it is back.
static uint64_t lose_the_answer(const char *method, const char *args)
{
    grow_impatient();
    kill(hearsayd.pid, SIGSTOP);
    uint64_t asked = hearsay_request(game.connection, method, args);
    await(&game, "{'kind': 'interrupted'}");
    kill(hearsayd.pid, SIGCONT);
    eventually(integer_at(call(admin, "hello", "{}"), "timeline") == 1);
    call(admin, "sync", "{}");
    return asked;
}

Test(loop_timeline, its_own_load_is_answered_though_the_first_answer_was_lost_with_the_daemon)
{
    uint64_t asked = lose_the_answer("load", "{\"name\": \"dawn\"}");
    call(admin, "checkpoint", "{}");
    admin = crash_daemon(&hearsayd, admin);
    send_deeds(&game, SAVED, SAVED + 5);
    expect(await(&game, "{'request': %" PRIu64 "}", asked),
           "{'value': {'timeline': 1, 'clock': 90}}");
    expect_one_load();
}

Test(loop_timeline, its_own_load_may_outlast_several_timeouts)
{
    grow_impatient();
    set_disk(&hearsayd, "slow", true);
    load_and_stream_on();
    await(&game, "{'kind': 'interrupted'}");
    for (int tick = 0; tick < 250; tick++, sleep_ms(2))
        loop_tick(&game);
    set_disk(&hearsayd, "slow", false);
    await(&game, "{'kind': 'ready'}");
    expect_one_load();
}

Test(loop_timeline, its_own_drop_is_followed_though_the_answer_was_lost)
{
    lose_the_answer("drop", "{\"world\": \"default\"}");
    send_deeds(&game, 0, SAVED + 5);
    expect_one_load();
}

Test(loop_timeline, dropping_another_world_leaves_its_own_timeline_alone)
{
    call(admin, "advance", "{'world': 'isle', 't': 1}");
    expect(request(&game, "drop", "{'world': 'isle'}"), "{'value': {'timeline': 1}}");
    call(admin, "advance", "{'world': 'isle', 't': 1, 'timeline': 1}");
    call(admin, "drop", "{'world': 'isle', 'timeline': 1}");
    expect(request(&game, "drop", "{'world': 'isle'}"), "{'code': 'stale_timeline'}");
    REQUIRE(hearsay_sync(game.connection));
    admin = crash_daemon(&hearsayd, admin);
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, SAVED + 20));
}

Test(loop_timeline, a_skip_of_centuries_can_be_forced)
{
    expect(request(&game, "advance", "{'t': 1e10}"), "{'code': 'clock_jump'}");
    expect(request(&game, "advance", "{'t': 1e10, 'force': true}"), "{'value': {'clock': 1e10}}");
}

Test(loop_timeline, anothers_load_after_its_own_is_stale)
{
    lose_the_answer("load", "{\"name\": \"dawn\"}");
    load_behind_its_back();
    await(&game, "{'kind': 'stale'}");
}

Test(loop_timeline, a_restore_is_reported_once_and_the_queue_goes_on)
{
    call(admin, "backup", "{'name': 'b'}");
    REQUIRE(hearsay_send(game.connection, "advance", "{\"t\": 9000000}"));
    REQUIRE(hearsay_sync(game.connection));
    admin = restore_daemon(&hearsayd, admin, "b");
    REQUIRE(send_deed(game.connection, 900000));
    await(&game, "{'kind': 'lost', 'code': 'lost', 'seq': %d}", SAVED + 21);
    cr_assert(hearsay_sync(game.connection));
    admin = crash_daemon(&hearsayd, admin);
    expect(request(&game, "stats", "{}"), "{'value': {'clock': 9000000}}");
    cr_assert(loop_count(&game, "lost") + loop_count(&game, "refused") == 0);
}

Test(loop_timeline, a_backup_from_before_its_load_is_a_loss_and_another_timeline)
{
    call(admin, "backup", "{'name': 'b'}");
    load_and_stream_on();
    REQUIRE(hearsay_sync(game.connection));
    admin = restore_daemon(&hearsayd, admin, "b");
    send_deeds(&game, 500, 505);
    await(&game, "{'kind': 'lost', 'seq': %d}", SAVED + 21);
    await(&game, "{'kind': 'stale'}");
    hearsay_join_timeline(game.connection);
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, SAVED + 20));
    cr_assert(loop_count(&game, "lost") == 0);
}

Test(loop_timeline, anothers_load_is_not_taken_for_its_own)
{
    kill(hearsayd.pid, SIGSTOP);
    load_and_stream_on();
    admin = crash_daemon(&hearsayd, admin);
    load_behind_its_back();
    expect_stale_until_it_joins(SAVED);
}
