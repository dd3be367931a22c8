// `learned` notifications, across connections.
#include "tests/server/harness.h"

// Those that have come since the last time.
static json_t *lessons_of(struct peer *peer)
{
    call(peer, "hello", "{}");
    json_t *lessons = keep(json_copy(peer->notifications));
    json_array_clear(peer->notifications);
    return lessons;
}

Test(subscriptions, each_connection_hears_what_it_asked_for_once)
{
    struct daemon daemon = {0};
    struct peer *game = open_daemon(&daemon);
    struct peer *guard = peer_connect(daemon.tcp.text);
    call(game, "subscribe", "{}");
    call(guard, "subscribe", "{'npc': 'guard'}");
    call(guard, "subscribe", "{'subject': 'wren'}");
    call(guard, "subscribe", "{'world': 'elsewhere', 'npc': 'ann'}");

    call(game, "do", "{'actor': 'wren', 'task': 'steal', 'witnesses': 'ann', 'key': 'k', 't': 5}");
    expect(game->notifications,
           "[{'npc': 'ann', 't': 5, 'episode': {'actor': 'wren', 'via': 'saw'}}]");
    for (int twice = 0; twice < 2; twice++) {
        notify(game, "tell", "{'npc': 'ann', 'to': 'guard', 'episode': 'k', 't': 6}");
        notify(game, "observe",
               "{'npc': 'ann', 'subject': 'cat', 'attrs': {'fur': 'grey'}, 'sure': true}");
    }
    notify(game, "observe",
           "{'npc': 'guard', 'subject': 'cat', 'attrs': {'fur': 'red'}, 'sure': true}");
    notify(game, "forget", "{'npc': 'guard', 'subject': 'cat'}");
    cr_assert(json_array_size(lessons_of(game)) == 5);
    // It sends nothing of its own, so only a wake-up can bring this.
    expect(peer_receive(guard), "[2, 'learned', [{'npc': 'ann', 'world': 'default'}]]");
    json_array_clear(guard->notifications);
    expect(lessons_of(guard), "[{'npc': 'guard', 't': 6, 'episode': {'source': 'ann'}}, "
                              "{'subject': 'cat', 'attr': 'fur', 'value': 'red'}, {'value': null, "
                              "'predecessor': 'red'}]");

    call(game, "configure", "{'rules': {'beliefs.fallibility': 1e6}}");
    call(game, "advance", "{'t': %d}", 9 * DAY);
    expect(call(game, "stats", "{}"), "{'facets': 0}");
    expect(lessons_of(game), "[]");

    call(guard, "unsubscribe", "{'npc': 'guard'}");
    call(game, "do", "{'actor': 'wren', 'task': 'run', 'witnesses': 'guard'}");
    call(game, "do", "{'actor': 'ann', 'task': 'run', 'witnesses': 'guard'}");
    expect(lessons_of(guard), "[{'episode': {'actor': 'wren'}}]");
    call(guard, "unsubscribe", "{}");
    call(game, "do", "{'actor': 'wren', 'task': 'hide', 'witnesses': 'guard'}");
    call(game, "do", "{'world': 'elsewhere', 'actor': 'wren', 'task': 'hide', 'witnesses': 'ann'}");
    expect(lessons_of(guard), "[{'world': 'elsewhere'}]");
    peer_close(guard);
    call(game, "do", "{'world': 'elsewhere', 'actor': 'wren', 'task': 'hide', 'witnesses': 'ann'}");
    close_daemon(&daemon, game);
}

Test(subscriptions, one_that_never_reads_holds_nobody_up_and_is_told_what_it_lost)
{
    struct daemon daemon = {0};
    struct peer *game = open_daemon(&daemon);
    struct peer *idle = peer_connect(daemon.unix_socket.text);
    call(idle, "subscribe", "{}");
    json_t *deed =
        parse("{'actor': 'wren', 'task': 'shout', 'text': '%0999d', 'witnesses': []}", 0);
    for (int i = 0; i < 500; i++)
        json_array_append_new(at(deed, "witnesses"), json_sprintf("n%d", i));
    for (int i = 0; i < 200; i++)
        peer_notify(game, "do", deed);
    call(game, "sync", "{}");
    expect_peak_memory_below(&daemon, 48 * MIB);

    json_t *lessons = lessons_of(idle);
    expect(json_array_get(lessons, json_array_size(lessons) - 1),
           "{'code': 'overloaded', 'method': 'subscribe'}");
    peer_close(idle);
    close_daemon(&daemon, game);
}

Test(subscriptions, each_of_a_crowd_hears_every_event_in_order_and_before_its_own_answer)
{
    enum {
        SUBSCRIBERS = 20,
        WITNESSES = 400,
        DEEDS = 2
    };
    struct daemon daemon = {0};
    struct peer *game = open_daemon(&daemon);
    struct peer *subscribers[SUBSCRIBERS];
    for (int i = 0; i < SUBSCRIBERS; i++) {
        subscribers[i] = peer_connect(daemon.unix_socket.text);
        call(subscribers[i], "subscribe", "{}");
    }
    // Together they are sent more than the budget for unread output, and each more than its socket
    // takes at once.
    for (int t = 0; t < DEEDS; t++) {
        json_t *deed = parse("{'actor': 'wren', 'task': 'shout %d', 'text': '%04000d', "
                             "'witnesses': [], 't': %d}",
                             t, 0, t);
        for (int i = 0; i < WITNESSES; i++)
            json_array_append_new(at(deed, "witnesses"), json_sprintf("n%d", i));
        peer_notify(game, "do", deed);
    }
    call(game, "sync", "{}");
    expect_peak_memory_below(&daemon, 32 * MIB);
    for (int i = 0; i < SUBSCRIBERS; i++) {
        const json_t *lessons = lessons_of(subscribers[i]);
        cr_assert(json_array_size(lessons) == (size_t)DEEDS * WITNESSES);
        for (int j = 0; j < DEEDS * WITNESSES; j++) {
            const json_t *lesson = json_array_get(lessons, (size_t)j);
            cr_assert(integer_at(lesson, "t") == j / WITNESSES);
            expect_text(string_at(lesson, "npc"), path_of("n%d", j % WITNESSES).text);
        }
        peer_close(subscribers[i]);
    }
    close_daemon(&daemon, game);
}
