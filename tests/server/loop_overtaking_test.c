// libhearsay in a game loop, while the daemon turns its writes away: what goes ahead of them.
#include "tests/server/loop.h"

static struct daemon hearsayd;
static struct loop game;

static void restart_with(const char *flag)
{
    daemon_kill(&hearsayd);
    hearsayd.flags[0] = flag;
    daemon_start(&hearsayd);
}

// With clients' names, as minds could be evicted.
static void fill_memory(void)
{
    struct peer *other = peer_connect(hearsayd.tcp.text);
    for (int i = 0; i < 1200; i++)
        notify(other, "advance", "{'world': 'crowd', 't': 1, 'client': '%1000d', 'seq': 1}", i);
    call(other, "sync", "{}");
    peer_close(other);
    restart_with("--max-memory=1M");
}

// Ten deeds and a save are on disk.
static void set_up(void)
{
    daemon_prepare(&hearsayd);
    use_faulty_disk(&hearsayd);
    daemon_start(&hearsayd);
    game = loop_open((struct hearsay_options){hearsayd.unix_socket.text, .queue_bytes = 8000});
    send_deeds(&game, 0, 10);
    request(&game, "save", "{'name': 'dawn'}");
    request(&game, "checkpoint", "{}");
    cr_assert(hearsay_sync(game.connection));
}

static void tear_down(void)
{
    cr_expect(loop_count(&game, "refused") + loop_count(&game, "stale") == 0);
    hearsay_close(game.connection);
    daemon_stop(&hearsayd);
}

TestSuite(loop_overtaking, .init = set_up, .fini = tear_down);

static void hold_ten_deeds(void)
{
    fill_memory();
    send_deeds(&game, 10, 20);
    await(&game, "{'kind': 'interrupted', 'code': 'overloaded'}");
}

static void restart_with_room(void)
{
    restart_with(NULL);
    cr_assert(hearsay_sync(game.connection));
}

static size_t queued(void)
{
    loop_tick(&game);
    return hearsay_get_status(game.connection).queued;
}

Test(loop_overtaking, queries_go_ahead_even_from_a_full_queue)
{
    hold_ten_deeds();
    int sent = 20;
    while (send_deed(game.connection, sent))
        sent++;
    expect(request(&game, "stats", "{}"), "{'value': {'clock': 90}}");
    expect(request(&game, "recall", "{'npc': 'zed'}"), "{'code': 'unknown_npc'}");
    cr_assert(queued() == (size_t)sent - 10);
    restart_with_room();
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, sent));
}

Test(loop_overtaking, queries_go_ahead_while_answered_writes_wait_for_a_failing_disk)
{
    set_disk(&hearsayd, "full", true);
    send_deeds(&game, 10, 20);
    await(&game, "{'kind': 'interrupted', 'code': 'storage_failed'}");
    send_deeds(&game, 20, 30);
    hearsay_send(game.connection, "unsave", "{\"name\": \"dawn\"}");
    expect(request(&game, "stats", "{}"), "{'value': {'clock': 190}}");
    set_disk(&hearsayd, "full", false);
    cr_assert(hearsay_sync(game.connection));
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, 30));
    expect(request(&game, "saves", "{}"), "{'value': {'saves': []}}");
}

Test(loop_overtaking, what_frees_memory_goes_ahead_but_never_passes_a_save)
{
    hold_ten_deeds();
    expect(request(&game, "advance", "{'t': 95}"), "{'value': {'clock': 95}}");
    expect(request(&game, "retire", "{'npc': 'ann'}"), "{'kind': 'answered'}");
    eventually(queued() == 10);
    hearsay_send(game.connection, "save", "{\"name\": \"dusk\"}");
    hearsay_send(game.connection, "advance", "{\"t\": 5000}");
    hearsay_send(game.connection, "unsave", "{\"name\": \"dusk\"}");
    expect(request(&game, "unsave", "{'name': 'dawn'}"), "{'kind': 'answered'}");
    expect(request(&game, "stats", "{}"), "{'value': {'clock': 95}}");
    restart_with_room();
    expect(request(&game, "stats", "{}"), "{'value': {'clock': 5000}}");
    expect(request(&game, "saves", "{}"), "{'value': {'saves': []}}");
}

Test(loop_overtaking, a_write_that_overtook_is_sent_again_if_a_kill_undoes_it)
{
    hold_ten_deeds();
    set_disk(&hearsayd, "slow", true);
    expect(request(&game, "unsave", "{'name': 'dawn'}"), "{'kind': 'answered'}");
    cr_assert(queued() == 11);
    daemon_kill(&hearsayd);
    set_disk(&hearsayd, "slow", false);
    hearsayd.flags[0] = NULL;
    daemon_start(&hearsayd);
    expect(request(&game, "saves", "{}"), "{'value': {'saves': []}}");
}

Test(loop_overtaking, its_own_drop_takes_the_writes_that_it_overtook_with_it)
{
    hold_ten_deeds();
    hearsay_request(game.connection, "do", "{\"actor\": \"ann\", \"task\": \"nap\"}");
    expect(request(&game, "drop", "{'world': 'default'}"), "{'value': {'timeline': 1}}");
    await(&game, "{'kind': 'refused', 'code': 'stale_timeline'}");
    send_deeds(&game, 0, 5);
    restart_with_room();
    expect_text(loop_digest(&game), digest_of_deeds(&hearsayd, 5));
}
