// libhearsay in a game loop, against a daemon that dies, stalls and turns writes away.
#include "tests/server/loop.h"

static struct daemon hearsayd;
static struct loop game;

static void set_up(void)
{
    daemon_prepare(&hearsayd);
    game = loop_open((struct hearsay_options){hearsayd.unix_socket.text});
}

static void tear_down(void)
{
    hearsay_close(game.connection);
    daemon_stop(&hearsayd);
}

TestSuite(loop, .init = set_up, .fini = tear_down);

static void reopen(struct hearsay_options options)
{
    hearsay_close(game.connection);
    options.address = options.address ? options.address : hearsayd.unix_socket.text;
    game = loop_open(options);
}

static void start(void)
{
    daemon_start(&hearsayd);
    await(&game, "{'kind': 'ready'}");
}

Test(loop, kills_in_mid_stream_leave_the_digest_of_an_undisturbed_run)
{
    send_deeds(&game, 0, 500);
    expect_within(string_at(await(&game, "{'kind': 'interrupted'}"), "message"), "Is hearsayd");
    for (int round = 0, sent = 500; round < 4; round++, sent += 1000) {
        start();
        send_deeds(&game, sent, sent + 400);
        // Some rounds die with writes that are on disk, and that the library has yet to hear of.
        sleep_ms(round % 2 ? 60 : 0);
        send_deeds(&game, sent + 400, sent + 500);
        daemon_kill(&hearsayd);
        send_deeds(&game, sent + 500, sent + 1000);
        await(&game, "{'kind': 'interrupted', 'code': 'connection'}");
    }
    start();
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, 4500));
    cr_assert(hearsay_sync(game.connection) && hearsay_get_status(game.connection).queued == 0);
    cr_assert(loop_count(&game, "refused") == 0);
}

Test(loop, a_sync_vouches_only_for_what_was_sent_before_it)
{
    start();
    sleep_ms(110); // so that a sync is due
    kill(hearsayd.pid, SIGSTOP);
    send_deeds(&game, 0, 10);
    kill(hearsayd.pid, SIGCONT);
    sleep_ms(60);
    kill(hearsayd.pid, SIGSTOP);
    send_deeds(&game, 10, 20);
    daemon_kill(&hearsayd);
    daemon_start(&hearsayd);
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, 20));
}

// A call that waited for the stopped daemon would never return.
Test(loop, a_frozen_daemon_fills_the_queue_and_never_holds_up_a_tick)
{
    reopen((struct hearsay_options){.queue_bytes = MIB});
    start();
    kill(hearsayd.pid, SIGSTOP);
    int sent = 0;
    while (send_deed(game.connection, sent))
        REQUIRE(++sent < 100000);
    expect_text(hearsay_last_error(game.connection)->code, "overflow");
    loop_tick(&game);
    struct hearsay_status status = hearsay_get_status(game.connection);
    cr_assert(status.overflows == 1 && status.queued == (size_t)sent);
    cr_assert(status.queued_bytes <= MIB && status.queued_bytes > MIB - 1000);

    kill(hearsayd.pid, SIGCONT);
    cr_assert(hearsay_sync(game.connection));
    send_deeds(&game, sent, sent + 10);
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, sent + 10));
}

Test(loop, silence_ends_in_a_timeout_and_a_new_connection)
{
    daemon_start(&hearsayd);
    reopen((struct hearsay_options){.timeout_ms = 150});
    await(&game, "{'kind': 'ready'}");
    kill(hearsayd.pid, SIGSTOP);
    send_deeds(&game, 0, 100);
    cr_assert(!hearsay_sync(game.connection));
    expect_text(hearsay_last_error(game.connection)->code, "timeout");
    expect_within(string_at(await(&game, "{'kind': 'interrupted'}"), "message"), "in time");
    kill(hearsayd.pid, SIGCONT);
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, 100));
}

Test(loop, a_full_disk_delays_writes_and_loses_none)
{
    use_faulty_disk(&hearsayd);
    start();
    set_disk(&hearsayd, "full", true);
    send_deeds(&game, 0, 200);
    await(&game, "{'kind': 'interrupted', 'code': 'storage_failed'}");
    send_deeds(&game, 200, 400);
    uint64_t synced = hearsay_request(game.connection, "sync", NULL);
    for (int tick = 0; tick < 50; tick++, sleep_ms(2))
        send_deeds(&game, 400 + tick, 401 + tick);
    expect(game.notices, "[]");
    set_disk(&hearsayd, "full", false);
    await(&game, "{'kind': 'answered', 'request': %" PRIu64 "}", synced);
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, 450));
    cr_assert(loop_count(&game, "refused") == 0);
}

Test(loop, writes_that_were_overloaded_go_in_once_there_is_room)
{
    hearsayd.flags[0] = "--max-worlds=1";
    daemon_start(&hearsayd);
    struct peer *other = peer_connect(hearsayd.tcp.text);
    call(other, "advance", "{'world': 'crowd', 't': 1}");
    call(other, "sync", "{}");
    peer_close(other);
    send_deeds(&game, 0, 300);
    await(&game, "{'kind': 'interrupted', 'code': 'overloaded'}");
    cr_assert(hearsay_get_status(game.connection).queued == 300);
    daemon_kill(&hearsayd);
    hearsayd.flags[0] = NULL;
    daemon_start(&hearsayd);
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, 300));
    cr_assert(loop_count(&game, "refused") == 0);
}

Test(loop, each_answer_and_refusal_comes_once_though_its_write_is_resent)
{
    use_faulty_disk(&hearsayd);
    start();
    set_disk(&hearsayd, "slow", true);
    send_deeds(&game, 0, 1);
    cr_assert(hearsay_send(game.connection, "do", "{\"actor\": \"ann\"}"));
    expect(request(&game, "do", "{'actor': 'ann', 'task': 'sing'}"), "{'value': {'id': 2}}");
    expect(request(&game, "recall", "{'npc': 'zed'}"), "{'code': 'unknown_npc'}");
    expect(request(&game, "recal", "{}"), "{'code': 'unknown_method'}");
    await(&game, "{'kind': 'refused', 'code': 'bad_request', 'method': 'do', 'seq': 2}");
    daemon_kill(&hearsayd);
    set_disk(&hearsayd, "slow", false);
    start();
    expect_text(tasks_of(at(request(&game, "recall", "{'npc': 'ann'}"), "value")), "bake sing");
    expect(game.notices, "[{'kind': 'interrupted'}]");
}

Test(loop, subscriptions_outlast_a_restart_unless_they_were_ended)
{
    start();
    request(&game, "subscribe", "{'npc': 'bo'}");
    request(&game, "subscribe", "{'npc': 7}");
    request(&game, "unsubscribe", "{'npc': '7'}");
    request(&game, "subscribe", "{'world': 'isle', 'npc': 'bo'}");
    request(&game, "unsubscribe", "{'world': 'isle'}");
    daemon_kill(&hearsayd);
    start();
    struct peer *other = peer_connect(hearsayd.tcp.text);
    call(other, "do", "{'world': 'isle', 'actor': 'ann', 'task': 'row', 'witnesses': ['bo']}");
    call(other, "do", "{'actor': 'ann', 'task': 'rob', 'witnesses': ['7', 'bo']}");
    peer_close(other);
    request(&game, "stats", "{}");
    await(&game, "{'kind': 'learned', 'value': {'npc': 'bo', 'episode': {'task': ['rob']}}}");
    cr_assert(loop_count(&game, "learned") == 0);
}

Test(loop, a_message_over_the_limit_is_refused_and_the_rest_go_on)
{
    hearsayd.flags[0] = "--max-message=2K";
    start();
    send_deeds(&game, 0, 50);
    cr_assert(hearsay_send(game.connection, "do", spell(parse("{'text': '%03000d'}", 0))));
    send_deeds(&game, 50, 100);
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, 100));
    await(&game, "{'kind': 'refused', 'code': 'too_large', 'seq': 51}");
    cr_assert(loop_count(&game, "refused") == 0);
}

Test(loop, a_bad_address_or_token_is_named)
{
    struct path token = path_of("%s/token", hearsayd.folder.text);
    write_file(token.text, "sesame-sesame-sesame", 20);
    hearsayd.flags[0] = "--token-file";
    hearsayd.flags[1] = token.text;
    daemon_start(&hearsayd);
    await(&game, "{'kind': 'interrupted', 'code': 'unauthorized'}");
    reopen((struct hearsay_options){"no-port"});
    expect_within(string_at(await(&game, "{'kind': 'interrupted'}"), "message"), "HOST:PORT");
    struct path by_name = path_of("localhost%s", strchr(hearsayd.tcp.text, ':'));
    reopen((struct hearsay_options){by_name.text, .token = "sesame-sesame-sesame"});
    await(&game, "{'kind': 'ready'}");
}

Test(loop, what_would_break_the_numbering_is_refused_at_once)
{
    start();
    cr_assert(!hearsay_send(game.connection, "advance", "{\"t\": 1, \"seq\": 9}"));
    expect_within(hearsay_last_error(game.connection)->message, "`seq`");
    cr_assert(!hearsay_request(game.connection, "advance", "{\"t\": 1, \"world\": \"isle\"}"));
    cr_assert(!hearsay_request(game.connection, "hello", NULL));
    cr_assert(hearsay_last_seq(game.connection) == 0);
}

Test(loop, closing_delivers_what_is_queued)
{
    daemon_start(&hearsayd);
    for (int number = 0; number < 100; number++)
        REQUIRE(send_deed(game.connection, number));
    reopen((struct hearsay_options){0});
    daemon_kill(&hearsayd);
    daemon_start(&hearsayd);
    char *answer = hearsay_call(game.connection, "digest", NULL);
    expect_text(string_at(parse("%s", answer), "digest"), digest_of_deeds(&hearsayd, 100));
    free(answer);
}
