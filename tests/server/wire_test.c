// Framing, on real sockets.
#include "tests/server/harness.h"

#define BYTES(literal) ((struct text){literal, sizeof(literal) - 1})

static struct daemon hearsayd;
static struct peer *game;

static void set_up(void)
{
    game = open_daemon(&hearsayd);
}

static void tear_down(void)
{
    close_daemon(&hearsayd, game);
}

TestSuite(wire, .init = set_up, .fini = tear_down);

static json_t *exchange(struct peer *peer, struct text bytes)
{
    REQUIRE(send_all(peer->socket, bytes.data, bytes.size));
    return peer_receive(peer);
}

Test(wire, tcp_and_unix_clients_share_worlds_and_keep_their_own)
{
    struct peer *other = peer_connect(hearsayd.unix_socket.text);
    expect(call(other, "hello", "{'world': 'isle'}"),
           "{'server': 'hearsayd', 'version': '" HEARSAY_VERSION
           "', 'protocol': 1, 'last_seq': 0}");
    call(other, "do", "{'actor': 'ann', 'task': 'Fish'}");
    call(game, "do", "{'actor': 'ann', 'task': 'Farm'}");
    expect_text(tasks_of(call(game, "recall", "{'npc': 'ann', 'world': 'isle'}")), "Fish");
    expect_text(tasks_of(call(game, "recall", "{'npc': 'ann'}")), "Farm");
    peer_close(other);
}

Test(wire, text_split_across_reads_comes_back_intact)
{
    notify(game, "do",
           "{'actor': 'Иван', 'task': ['吃饭', '🍜'], 'text': 'a\\u0000b "
           "👨‍👩‍👧'}");
    for (size_t i = 0; i < game->out.buffer.size; i++, sleep_ms(1))
        REQUIRE(send_all(game->socket, game->out.buffer.data + i, 1));
    pack_truncate(&game->out, 0);
    expect(
        call(game, "recall", "{'npc': 'Иван'}"),
        "{'episodes': [{}, {'task': ['吃饭', '🍜'], 'text': 'a\\u0000b 👨‍👩‍👧'}]}");
}

Test(wire, pipelined_queries_see_exactly_the_writes_before_them)
{
    enum {
        ROUNDS = 3000
    };
    for (int i = 1; i <= ROUNDS; i++) {
        notify(game, "do", "{'actor': 'n%d', 'task': 'a', 'pinned': true, 't': %d}", i, i * 500);
        peer_request(game, "stats", parse("{}"));
    }
    peer_flush(game);
    for (int i = 1; i <= ROUNDS; i++) {
        json_t *response = peer_receive(game);
        cr_assert(integer_at(response, "3.episodes") == integer_at(response, "1"));
    }
}

Test(wire, every_form_of_arguments_and_encoding_is_taken)
{
    expect(exchange(game, BYTES("\x94\x00\x01\xa4sync\x90")), "[1, 1, null, {}]");
    expect(exchange(game, BYTES("\x94\x00\x02\xa4sync\x91\x90")), "[1, 2, null, {}]");
    // A bin method, a bare map, a bin key, a signed id and a float with a fraction.
    expect(exchange(game, BYTES("\xdc\x00\x04\x00\xd1\x00\x03\xc4\x07"
                                "advance\x81\xc4\x01t\xca\x40\xb0\x00\x00")),
           "[1, 3, null, {'clock': 5}]");
    expect(exchange(game, BYTES("\x94\x00\x04\xa4stop\x81\xa5"
                                "actor\xa2\xc3\x28")),
           "[1, 4, {'code': 'bad_request', 'field': 'actor'}, null]");
    call(game, "entity", "{'id': 'x', 'attrs': [], 'unset': {}, 'name': null}");
}

Test(wire, bytes_that_are_no_message_get_one_error_and_a_close)
{
    const struct {
        struct text bytes;
        const char *code;
    } cases[] = {
        {BYTES("\xc1"), "bad_request"},
        {BYTES("{\"method\": \"do\"}\n"), "bad_request"},
        {BYTES("\x93\x07\xa1x\x90"), "bad_request"},
        {BYTES("\x94\x01\x01\xc0\xc0"), "bad_request"},
        {BYTES("\xdd\xff\xff\xff\xff"), "too_large"},
        {BYTES("\x93\x02\xa1x\xdf\xff\xff\xff\xff"), "too_large"},
        {BYTES("\x93\x02\xdb\xff\xff\xff\xff"), "too_large"},
        {BYTES("\x93\x02\xa1x\xc6\x00\x10\x00\x00"), "too_large"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct peer *stranger = peer_connect(hearsayd.tcp.text);
        expect(exchange(stranger, cases[i].bytes), "[2, 'error', [{'code': '%s'}]]", cases[i].code);
        cr_assert(peer_receive(stranger) == NULL);
        peer_close(stranger);
    }
    expect_peak_memory_below(&hearsayd, 16 * MIB);
    int64_t address_space = process_bytes(hearsayd.pid, "VmPeak");
    cr_assert(!MEMORY_IS_MEASURABLE || address_space < 512 * MIB);
}

Test(wire, the_sender_of_an_oversized_message_hears_why)
{
    expect_error(try_call(game, "do", "{'actor': 'a', 'task': 'b', 'text': '%900000s'}", ""),
                 "too_large", "text", "4096");
    notify(game, "do", "{'actor': 'a', 'task': 'b', 'text': '%3000000s'}", "");
    cr_assert(peer_flush(game));
    expect(peer_receive(game), "[2, 'error', [{'code': 'too_large'}]]");
    cr_assert(peer_receive(game) == NULL);
}

Test(wire, http_gets_a_helpful_refusal)
{
    REQUIRE(send_all(game->socket, "PO", 2));
    sleep_ms(20);
    const char *rest = "ST /v1/do HTTP/1.1\r\nHost: x\r\n\r\n{}";
    REQUIRE(send_all(game->socket, rest, strlen(rest)));
    char response[1024] = {0};
    REQUIRE(recv(game->socket, response, sizeof response - 1, MSG_WAITALL) > 0);
    expect_within(response, "HTTP/1.1 400");
    expect_within(response, "MessagePack-RPC port");
}

Test(wire, a_client_that_closes_its_side_still_gets_its_answers)
{
    notify(game, "do", "{'actor': 'a', 'task': 'b', 'seq': 1}");
    peer_request(game, "sync", parse("{}"));
    peer_flush(game);
    shutdown(game->socket, SHUT_WR);
    expect(peer_receive(game), "[1, 1, null, {'last_seq': 1}]");
    cr_assert(peer_receive(game) == NULL);
}

Test(wire, a_client_that_leaves_while_it_waits_harms_nobody)
{
    struct scenario scenario = scenario_of(1, 500);
    scenario_stream(&scenario, game, 1500);
    const char *digests = scenario_digests(game);
    for (int i = 0; i < 20; i++) {
        struct peer *leaver = peer_connect(hearsayd.tcp.text);
        for (const char *const *method =
                 (const char *[]){"digest", "checkpoint", "npcs", "sync", NULL};
             *method; method++)
            peer_request(leaver, *method, parse("{}"));
        peer_request(leaver, "backup", parse("{'name': 'b'}"));
        peer_flush(leaver);
        setsockopt(leaver->socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
                   sizeof(struct linger));
        peer_close(leaver);
    }
    expect_text(scenario_digests(game), digests);
}
