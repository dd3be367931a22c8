// Saves and loads while other connections go on.
#include "store/base/number.h"
#include "tests/server/harness.h"

static struct daemon hearsayd;

Test(timeline, the_abandoned_future_is_refused_also_after_a_reconnect_and_a_restart)
{
    struct peer *menu = open_daemon(&hearsayd);
    struct peer *greeted = peer_connect(hearsayd.tcp.text);
    struct peer *naming = peer_connect(hearsayd.tcp.text); // never says hello
    call(greeted, "hello", "{'world': 'w', 'client': 'game'}");
    call(greeted, "do", "{'actor': 'ann', 'task': 'past', 'seq': 1}");
    call(naming, "do", "{'actor': 'bob', 'task': 'past', 'world': 'w'}");
    call(menu, "save", "{'world': 'w', 'name': 's'}");
    const char *digest = digest_of(menu, "w");
    call(greeted, "do", "{'actor': 'ann', 'task': 'future', 'seq': 2}");
    call(menu, "load", "{'world': 'w', 'name': 's'}");

    expect_error(try_call(greeted, "do", "{'actor': 'ann', 'task': 'future', 'seq': 3}"),
                 "stale_timeline", "timeline", "`hello`");
    call(naming, "do", "{'actor': 'bob', 'task': 'elsewhere'}");
    expect_error(try_call(naming, "stop", "{'actor': 'bob', 'world': 'w'}"), "stale_timeline",
                 "timeline", "`hello`");
    call(menu, "sync", "{}");
    daemon_kill(&hearsayd);
    peer_close(menu), peer_close(greeted), peer_close(naming);

    greeted = open_daemon(&hearsayd);
    expect_error(try_call(greeted, "hello", "{'world': 'w', 'client': 'game', 'timeline': 0}"),
                 "stale_timeline", "timeline", "is on 1");
    expect_error(try_call(greeted, "do",
                          "{'world': 'w', 'client': 'game', 'timeline': 0, 'actor': 'ann', 'task': "
                          "'future', 'seq': 4}"),
                 "stale_timeline", "timeline", "is on 1");
    expect_text(digest_of(greeted, "w"), digest);
    expect(call(greeted, "hello", "{'world': 'w', 'client': 'game'}"), "{'timeline': 1}");
    call(greeted, "do", "{'actor': 'ann', 'task': 'again', 'seq': 5}");
    close_daemon(&hearsayd, greeted);
}

// Searches, digests and backups are under way while the world is swapped, purged and dropped.
Test(timeline, world_ops_and_other_connections_jobs_all_get_through)
{
    struct peer *game = open_daemon(&hearsayd);
    for (int i = 0; i < 20000; i++)
        notify(game, "do", "{'actor': 'npc%d', 'task': 'a', 'witnesses': 'npc%d'}", i, i / 2);
    call(game, "save", "{'name': 's'}");
    struct peer *others[] = {peer_connect(hearsayd.tcp.text), peer_connect(hearsayd.tcp.text),
                             peer_connect(hearsayd.tcp.text)};
    static const char *const rounds[][2] = {{"load", "{'name': 's'}"},
                                            {"erase", "{'id': 'npc7'}"},
                                            {"load", "{'name': 's'}"},
                                            {"drop", "{'world': 'default'}"}};
    for (size_t round = 0; round < COUNT_OF(rounds); round++) {
        int64_t ids[COUNT_OF(others)];
        for (int i = 0; i < 5; i++) {
            ids[0] = peer_request(others[0], "npcs", parse("{'match': 'npc7', 'limit': 2}"));
            ids[1] = peer_request(others[1], i % 4 ? "sync" : "digest", parse("{}"));
        }
        ids[2] = peer_request(others[2], "backup", parse("{'name': 'b'}"));
        for (size_t i = 0; i < COUNT_OF(others); i++)
            peer_flush(others[i]);
        call(game, rounds[round][0], "%s", rounds[round][1]);
        for (size_t i = 0; i < COUNT_OF(others); i++)
            require_result(peer_await(others[i], ids[i]), __FILE__, __LINE__);
        expect(call(game, "stats", "{}"), "{'npcs': %d}", (int[]){20000, 19999, 19999, 0}[round]);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++)
        peer_close(others[i]);
    close_daemon(&hearsayd, game);
}
