// The seeded scenario over HTTP, against the same over the socket. tests/outside has the rest.
#include "tests/server/harness.h"

#define NPCS 12
#define SINGLE_WRITES 300
#define BATCHES 4
#define WRITES_A_BATCH 400

static json_t *post(const struct daemon *daemon, const char *method, const json_t *args)
{
    struct pack wire;
    pack_init(&wire);
    char *body = json_dumps(args, JSON_COMPACT);
    struct path head =
        path_of("POST /v1/%s HTTP/1.0\r\nContent-Length: %zu\r\n\r\n", method, strlen(body));
    pack_raw(&wire, text_of(head.text));
    pack_raw(&wire, text_of(body));
    free(body);
    int socket = connect_to(path_of("unix:%s/http", daemon->folder.text).text);
    REQUIRE(socket >= 0 && send_all(socket, wire.buffer.data, wire.buffer.size));
    pack_truncate(&wire, 0);
    char piece[16384];
    for (ssize_t size; (size = recv(socket, piece, sizeof piece, 0)) > 0;)
        pack_raw(&wire, (struct text){piece, (size_t)size});
    close(socket);
    const char *gap = memmem(wire.buffer.data, wire.buffer.size, "\r\n\r\n", 4);
    REQUIRE(gap);
    json_t *answer =
        json_loadb(gap, wire.buffer.size - (size_t)(gap - wire.buffer.data), JSON_ALLOW_NUL, NULL);
    pack_close(&wire);
    REQUIRE(answer);
    return keep(answer);
}

static void expect_same(const char *method, const json_t *over_http, const json_t *over_socket)
{
    cr_assert(json_equal(over_http, over_socket), "`%s` gave %s over HTTP, but %s over the socket",
              method, spell(over_http), spell(over_socket));
}

static void call_both(const struct daemon *web, struct peer *game, struct step step)
{
    json_t *over_http = post(web, step.method, step.args);
    json_t *over_socket = peer_call(game, step.method, keep(step.args));
    if (strcmp(step.method, "stats") != 0) // its bytes depend on each daemon's allocator
        expect_same(step.method, over_http, over_socket);
}

static void batch_both(const struct daemon *web, struct peer *game, struct scenario *scenario)
{
    json_t *batch = keep(json_array());
    json_t *expected = keep(json_array());
    for (int i = 0; i < WRITES_A_BATCH; i++) {
        struct step step = scenario_write(scenario);
        json_t *answer = peer_call(game, step.method, step.args);
        json_array_append_new(batch, json_pack("[s, o]", step.method, step.args));
        json_array_append_new(expected, at(answer, "error") ? json_incref(answer)
                                                            : json_pack("{s:O}", "result", answer));
    }
    expect_same("batch", post(web, "batch", batch), expected);
}

Test(http, the_scenario_gives_the_answers_and_the_digest_of_the_socket)
{
    struct daemon plain = {0};
    struct daemon web = {0};
    daemon_prepare(&web);
    struct path flag = path_of("--http=unix:%s/http", web.folder.text);
    web.flags[0] = flag.text;
    struct peer *game = open_daemon(&plain);
    daemon_start(&web);

    struct scenario scenario = scenario_of(9, NPCS);
    struct dice dice = {9};
    for (int i = 0; i < BATCHES; i++)
        batch_both(&web, game, &scenario);
    for (int i = 0; i < SINGLE_WRITES; i++) {
        call_both(&web, game, scenario_write(&scenario));
        call_both(&web, game, scenario_query(&dice, NPCS));
    }
    post(&web, "sync", parse("{}"));
    daemon_kill(&web);
    struct peer *restarted = open_daemon(&web);
    cr_assert(integer_at(call(game, "stats", "{'world': '%s'}", scenario_worlds[0]), "npcs") > 0);
    expect_text(scenario_digests(restarted), scenario_digests(game));
    close_daemon(&web, restarted);
    close_daemon(&plain, game);
}
