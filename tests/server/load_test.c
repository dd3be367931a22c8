// Many clients, and clients that misbehave.
#include "tests/server/harness.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>

#define CROWD 1000

static void allow_many_sockets(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    REQUIRE(setrlimit(RLIMIT_NOFILE, &limit) == 0);
}

TestSuite(load, .init = allow_many_sockets);

// Takes what the peer was about to send.
static struct text take_output(struct peer *peer)
{
    struct text bytes = pack_bytes(&peer->out);
    json_t *copy = keep(json_stringn_nocheck(bytes.data, bytes.size));
    pack_truncate(&peer->out, 0);
    return (struct text){json_string_value(copy), bytes.size};
}

static void give_ann_a_long_memory(struct peer *game)
{
    for (int i = 0; i < 500; i++)
        notify(game, "do", "{'actor': 'ann', 'task': 't%d', 'text': '%1000s'}", i, "");
    call(game, "sync", "{}");
}

Test(load, a_thousand_connections_stream_at_once)
{
    enum {
        ROUNDS = 10,
        EVENTS = 10
    };
    struct daemon daemon = DAEMON_WITH("--checkpoint-after", "1");
    struct peer *admin = open_daemon(&daemon);
    static struct peer *peers[CROWD];
    for (int i = 0; i < CROWD; i++) {
        peers[i] = peer_connect(i % 2 ? daemon.tcp.text : daemon.unix_socket.text);
        call(peers[i], "hello", "{'client': 'c%d'}", i);
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < CROWD; i++) {
            for (int seq = round * EVENTS + 1; seq <= (round + 1) * EVENTS; seq++) {
                json_t *deed = json_pack("{si si si}", "actor", i, "task", seq, "seq", seq);
                peer_notify(peers[i], "do", deed);
                json_decref(deed);
            }
            peer_request(peers[i], "sync", parse("{}"));
            REQUIRE(peer_flush(peers[i]));
        }
        call(admin, round % 2 ? "checkpoint" : "digest", "{}");
    }
    for (int i = 0; i < CROWD; i++) {
        expect(peer_await(peers[i], peers[i]->last_id), "{'last_seq': %d}", ROUNDS * EVENTS);
        peer_close(peers[i]);
    }
    expect(call(admin, "stats", "{}"), "{'npcs': %d, 'episodes': %d}", CROWD,
           CROWD * ROUNDS * EVENTS);
    expect_peak_memory_below(&daemon, 48 * MIB);
    close_daemon(&daemon, admin);
}

Test(load, a_client_that_never_reads_is_held_up_and_then_gets_every_answer)
{
    struct daemon daemon = {0};
    struct peer *game = open_daemon(&daemon);
    give_ann_a_long_memory(game);
    struct peer *deaf = peer_connect(daemon.unix_socket.text);
    peer_request(deaf, "recall", parse("{'npc': 'ann'}"));
    int64_t taken = send_until_pushed_back(deaf->socket, take_output(deaf), 64 * MIB);
    cr_assert(taken < 64 * MIB);
    expect(call(game, "stats", "{}"), "{'episodes': 500}");
    expect_peak_memory_below(&daemon, 32 * MIB);
    for (int i = 0; i < 60; i++) // more than was buffered
        cr_assert(json_array_size(at(peer_receive(deaf), "3.episodes")) == 100);
    peer_close(deaf);
    close_daemon(&daemon, game);
}

static void hoard(struct daemon *daemon, struct peer *game, struct text bytes, int count)
{
    static int sockets[CROWD];
    for (int i = 0; i < count; i++) {
        sockets[i] = connect_to(daemon->unix_socket.text);
        send_all(sockets[i], bytes.data, bytes.size);
        call(game, "stats", "{}");
    }
    call(game, "sync", "{}");
    expect_peak_memory_below(daemon, 64 * MIB);
    for (int i = 0; i < count; i++)
        close(sockets[i]);
}

Test(load, many_clients_that_never_read_share_one_budget)
{
    struct daemon daemon = DAEMON_WITH("--max-memory", "64M");
    struct peer *game = open_daemon(&daemon);
    give_ann_a_long_memory(game);
    for (int i = 0; i < 10; i++)
        peer_request(game, "recall", parse("{'npc': 'ann', 'limit': 500}"));
    hoard(&daemon, game, take_output(game), 150);
    close_daemon(&daemon, game);
}

Test(load, many_half_sent_messages_share_one_budget)
{
    struct daemon daemon = DAEMON_WITH("--max-memory", "64M");
    struct peer *game = open_daemon(&daemon);
    notify(game, "do", "{'text': '%1000000s'}", "");
    struct text half = take_output(game);
    half.size -= 1000;
    struct peer *first = peer_connect(daemon.tcp.text);
    REQUIRE(send_all(first->socket, half.data, half.size));
    hoard(&daemon, game, half, 300);
    expect(peer_receive(first), "[2, 'error', [{'code': 'overloaded'}]]");
    peer_close(first);
    close_daemon(&daemon, game);
}

Test(load, a_slow_disk_pushes_back_on_a_fast_writer_and_not_on_queries)
{
    struct daemon daemon = DAEMON_WITH("--max-memory", "32M");
    use_faulty_disk(&daemon);
    struct peer *game = open_daemon(&daemon);
    call(game, "configure", "{'rules': {'limits.episodes': 10}}");
    set_disk(&daemon, "slow", true);
    struct peer *writer = peer_connect(daemon.unix_socket.text);
    for (int i = 0; i < 100; i++)
        notify(writer, "do", "{'actor': 'ann', 'task': 'a', 'text': '%4000d'}", i);
    struct text burst = take_output(writer);
    int64_t taken = send_until_pushed_back(writer->socket, burst, 256 * MIB);
    cr_assert(taken < 16 * MIB, "it took %" PRId64 " bytes", taken);
    expect(call(game, "stats", "{}"), "{'episodes': 10}");
    expect_peak_memory_below(&daemon, 32 * MIB);

    set_disk(&daemon, "slow", false);
    size_t sent = (size_t)taken % burst.size;
    REQUIRE(send_all(writer->socket, burst.data + sent, burst.size - sent));
    int64_t events = (taken / (int64_t)burst.size + 1) * 100;
    expect(call(writer, "do", "{'actor': 'ann', 'task': 'last'}"), "{'id': %" PRId64 "}",
           events + 1);
    peer_close(writer);
    close_daemon(&daemon, game);
}

struct flood {
    int socket;
    atomic_bool stop;
    struct text bytes;
};

static void *flood_until_stopped(void *context)
{
    struct flood *flood = context;
    for (double began = now_seconds(); !flood->stop && now_seconds() - began < 60;)
        REQUIRE(send_all(flood->socket, flood->bytes.data, flood->bytes.size));
    return NULL;
}

// Counted in events, not in time: how much of the flood gets in ahead of each query.
Test(load, a_flood_does_not_starve_another_clients_queries)
{
    enum {
        QUERIES = 101
    };
    struct daemon daemon = {0};
    struct peer *game = open_daemon(&daemon);
    call(game, "do", "{'actor': 'ann', 'task': 'Hammer'}");
    for (int i = 0; i < 20000; i++)
        notify(game, "do", "{'actor': 'ann', 'task': 'Hammer'}");
    struct flood flood = {connect_to(daemon.tcp.text), .bytes = take_output(game)};
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, flood_until_stopped, &flood) == 0);
    int64_t count = 0;
    eventually((count = integer_at(call(game, "recall", "{'npc': 'ann'}"), "episodes.0.count")) >
               1);
    int64_t first = count;
    int prompt = 0;
    for (int i = 0; i < QUERIES; i++) {
        int64_t before = count;
        count = integer_at(call(game, "recall", "{'npc': 'ann'}"), "episodes.0.count");
        prompt += count - before < 10000;
    }
    flood.stop = true;
    pthread_join(thread, NULL);
    close(flood.socket);
    cr_assert(count > first && prompt > QUERIES / 2, "only %d queries got in promptly", prompt);
    close_daemon(&daemon, game);
}

// Only a search of the disk can tell that their keys are taken.
static struct peer *open_with_cold_keys(struct daemon *daemon, int count)
{
    struct peer *game = open_daemon(daemon);
    for (int i = 0; i < count; i++)
        notify(game, "do", "{'actor': %d, 'task': 'a', 'key': 'k%d', 'text': '%4000d'}", i, i, i);
    call(game, "checkpoint", "{}");
    return crash_daemon(daemon, game);
}

// Nothing else happens, so only housekeeping would wake the loop: four times a second.
Test(load, work_that_a_queued_call_leaves_behind_begins_at_once)
{
    struct daemon daemon = {0};
    struct peer *game = open_with_cold_keys(&daemon, 200);
    double began = now_seconds();
    for (int i = 0; i < 60; i++)
        notify(game, "do", "{'actor': 'ann', 'task': 'a', 'key': 'k%d'}", 199 - i);
    call(game, "sync", "{}");
    cr_assert_lt(now_seconds() - began, 10);
    close_daemon(&daemon, game);
}

Test(load, floods_do_not_starve_a_write_that_waits_for_a_search)
{
    enum {
        FLOODS = 8
    };
    struct daemon daemon = {0};
    struct peer *game = open_with_cold_keys(&daemon, 1000);
    for (int i = 0; i < 20000; i++)
        notify(game, "do", "{'world': 'busy', 'actor': 'ann', 'task': 'Hammer'}");
    struct text bytes = take_output(game);
    struct flood floods[FLOODS];
    pthread_t threads[FLOODS];
    for (int i = 0; i < FLOODS; i++) {
        floods[i] = (struct flood){connect_to(daemon.unix_socket.text), .bytes = bytes};
        REQUIRE(pthread_create(&threads[i], NULL, flood_until_stopped, &floods[i]) == 0);
    }
    eventually(integer_at(call(game, "stats", "{'world': 'busy'}"), "episodes") > 0);
    double began = now_seconds();
    expect_error(try_call(game, "do", "{'actor': 'ann', 'task': 'a', 'key': 'k999'}"), "conflict",
                 "key", "");
    cr_assert_lt(now_seconds() - began, 30, "it was answered only once the floods had ended");
    for (int i = 0; i < FLOODS; i++)
        floods[i].stop = true;
    for (int i = 0; i < FLOODS; i++) {
        pthread_join(threads[i], NULL);
        close(floods[i].socket);
    }
    peer_close(game);
    daemon_kill(&daemon);
}

Test(load, a_stream_of_midnights_does_not_starve_a_query_that_waits_for_the_sweep)
{
    enum {
        NIGHTS = 1500
    };
    struct daemon daemon = {0};
    struct peer *game = open_daemon(&daemon);
    struct peer *designer = peer_connect(daemon.tcp.text);
    for (int i = 0; i < 20000; i++)
        notify(game, "do", "{'actor': %d, 'task': 'Born', 'importance': 1}", i);
    call(game, "stats", "{}");
    for (int day = 1; day <= NIGHTS; day++)
        notify(game, "advance", "{'t': %d}", day * DAY);
    peer_flush(game);
    int64_t day = 0;
    eventually((day = integer_at(call(designer, "stats", "{}"), "day")) > 0);
    cr_assert(day < NIGHTS, "it was answered only after the last night");
    peer_close(designer);
    peer_close(game);
    daemon_kill(&daemon);
}

Test(load, minds_of_several_times_the_memory_cap_are_served_restarted_and_loaded_within_it)
{
    enum {
        DEEDS = 20000
    };
    struct daemon daemon = DAEMON_WITH("--max-memory", "32M");
    struct peer *game = open_daemon(&daemon);
    for (int i = 0; i < DEEDS; i++) {
        notify(game, "do", "{'actor': %d, 'task': 'a', 'text': '%4000d'}", i / 10, i);
        if (i % 100 == 0)
            peer_flush(game);
    }
    call(game, "save", "{'name': 's'}");
    call(game, "load", "{'name': 's'}");
    for (int npc = 0; npc < DEEDS / 10; npc++)
        notify(game, "do", "{'actor': %d, 'task': 'b'}", npc);
    const char *digest = digest_of(game, "default");
    call(game, "sync", "{}");
    cr_assert(json_array_size(game->notifications) == 0);
    expect_peak_memory_below(&daemon, 48 * MIB);
    daemon_kill(&daemon);
    peer_close(game);

    game = open_daemon(&daemon);
    expect_text(digest_of(game, "default"), digest);
    expect(call(game, "stats", "{}"), "{'episodes': %d}", DEEDS + DEEDS / 10);
    expect_peak_memory_below(&daemon, 48 * MIB);
    close_daemon(&daemon, game);
}

Test(load, a_connection_over_the_cap_is_told_so_and_takes_no_place)
{
    struct daemon daemon = DAEMON_WITH("--max-connections", "1");
    struct peer *first = open_daemon(&daemon);
    call(first, "hello", "{}");
    struct peer *lingering = peer_connect(daemon.tcp.text);
    expect(peer_receive(lingering), "[2, 'error', [{'code': 'overloaded'}]]");
    shutdown(first->socket, SHUT_WR);
    cr_assert(peer_receive(first) == NULL);
    struct peer *next = peer_connect(daemon.tcp.text);
    call(next, "hello", "{}");
    peer_close(first), peer_close(lingering);
    close_daemon(&daemon, next);
}
