// The longest turn of the daemon's loop when one mind, crowd or message is as large as it may be.
#include "tests/bench/large_minds.h"
#include "tests/bench/report.h"
#include "tests/bench/web.h"

#include <signal.h>
#include <sys/socket.h>

#define MAX_CASES 40
#define BODY_BYTES (63 << 20)
#define LINES 20000
#define GUARDS 10
#define SUBSCRIBERS 200

// One daemon at a time, and the figures of all runs.
struct stalls {
    const struct trial *trial;
    struct server server;
    int64_t log_offset;
    double began, cpu_before;
    struct stall {
        struct path name;
        struct samples longest_ms, seconds, cpu_seconds;
    } cases[MAX_CASES];
    int count; // of the cases that this run has been through
};

static void begin_case(struct stalls *stalls)
{
    server_sync(&stalls->server);
    server_await_idle(&stalls->server);
    stalls->log_offset = file_size(stalls->server.daemon.log.text);
    stalls->cpu_before = server_cpu_seconds(&stalls->server);
    stalls->began = now_seconds();
}

// What the case has left to do in the background counts too.
static void end_case(struct stalls *stalls, struct path name)
{
    REQUIRE(stalls->count < MAX_CASES);
    struct stall *stall = &stalls->cases[stalls->count++];
    stall->name = name;
    samples_add(&stall->seconds, now_seconds() - stalls->began);
    server_await_idle(&stalls->server);
    samples_add(&stall->cpu_seconds, server_cpu_seconds(&stalls->server) - stalls->cpu_before);
    samples_add(&stall->longest_ms, server_longest_turn_since(&stalls->server, stalls->log_offset));
}

static const json_t *time_call(struct stalls *stalls, const char *method, const json_t *args,
                               const char *mind)
{
    begin_case(stalls);
    const json_t *result =
        require_result(peer_call(stalls->server.feed, method, args), __FILE__, __LINE__);
    end_case(stalls, path_of("`%s` of %s", method, mind));
    return result;
}

static void query_full_mind(struct stalls *stalls)
{
    const char *mind = "a full mind";
    add_full_mind(stalls->trial, stalls->server.feed, "sage");
    time_call(stalls, "brief", parse("{'npc': 'sage', 'max_bytes': 4000}"), mind);
    time_call(stalls, "search", parse("{'npc': 'sage', 'query': 'which player did the deed?'}"),
              mind);
    time_call(stalls, "recall", parse("{'npc': 'sage', 'limit': 10000}"),
              "10,000 deeds of a full mind");
    time_call(stalls, "story", parse("{'npc': 'sage'}"), mind);
    time_call(stalls, "ask", parse("{'npc': 'sage', 'question': 'what did you do this week?'}"),
              mind);
    time_call(
        stalls, "inquire",
        parse("{'npc': 'player:0', 'other': 'sage', 'question': 'what did you do this week?'}"),
        mind);
    static const char *const questions[] = {"who knows about deed 7?", "where is the thing?",
                                            "where is player?"};
    for (int i = 0; i < LENGTH_OF(questions); i++)
        time_call(stalls, "ask", parse("{'question': '%s'}", questions[i]),
                  path_of("a world with a full mind: %s", questions[i]).text);
    const json_t *exported =
        time_call(stalls, "export", parse("{'npc': 'sage', 'fingerprint': true}"), mind);
    time_call(stalls, "import",
              keep(json_pack("{s:s, s:s, s:O}", "world", "other", "npc", "sage", "mind",
                             at(exported, "mind"))),
              mind);
    server_halt(&stalls->server, SIGTERM);
    server_start(&stalls->server);
    time_call(stalls, "brief", parse("{'npc': 'sage', 'max_bytes': 4000, 'query': 'a deed'}"),
              "a full mind, cold, as is everybody in it");
    time_call(stalls, "merge", parse("{'id': 'player:9', 'into': 'returner'}"),
              "a player whom a full mind knows");
    int players = scaled(stalls->trial, 256);
    begin_case(stalls);
    for (int i = 1; i < players; i++)
        notify(stalls->server.feed, "erase", "{'id': 'player:%d'}", i);
    call(stalls->server.feed, "erase", "{'id': 'player:0'}");
    end_case(stalls, path_of("`erase` of %d players at once from %s", players, mind));
}

static void time_post(struct stalls *stalls, const char *method, const struct buffer *body,
                      int status, struct buffer *answer, const char *what)
{
    begin_case(stalls);
    REQUIRE(web_post(&stalls->server, method, buffer_text(body), answer) == status);
    double mib = (double)(body->size > answer->size ? body->size : answer->size) / (1 << 20);
    end_case(stalls, path_of("%s MiB over HTTP: %s", FIGURE(mib), what));
}

static void read_and_erase(struct stalls *stalls, const char *npc, const char *mind)
{
    server_halt(&stalls->server, SIGTERM);
    server_start(&stalls->server);
    time_call(stalls, "recall", parse("{'npc': '%s', 'limit': 1}", npc),
              path_of("%s, cold", mind).text);
    notify(stalls->server.feed, "entity", "{'id': 'player', 'name': 'Wren Ashby'}");
    time_call(stalls, "erase", parse("{'id': 'player'}"), path_of("a player from %s", mind).text);
}

static void keep_lines(struct stalls *stalls)
{
    int lines = scaled(stalls->trial, LINES);
    add_lines(stalls->server.feed, "hearer", lines);
    struct path mind = path_of("a mind with %s lines and vectors", FIGURE(lines));
    time_call(stalls, "export", parse("{'npc': 'hearer'}"), mind.text);
    notify(stalls->server.feed, "do", "{'actor': 'hearer', 'task': 'nap'}");
    time_call(stalls, "checkpoint", parse("{}"), mind.text);
    read_and_erase(stalls, "hearer", mind.text);
    notify(stalls->server.feed, "entity", "{'id': 'player', 'name': 'Northern Market'}");
    time_call(stalls, "erase", parse("{'id': 'player'}"), "a player whom all those lines name");
}

static void move_long_texts(struct stalls *stalls)
{
    // Base64 adds a third, and a deed takes a few bytes beside its text.
    int deeds = scaled(stalls->trial, BODY_BYTES / 4 * 3 / (LONG_TEXT_BYTES + 12));
    add_long_texts(stalls->server.feed, "scribe", deeds);
    struct path mind = path_of("a mind with %s texts of 4 KiB", FIGURE(deeds));
    time_call(stalls, "brief", parse("{'npc': 'scribe', 'max_bytes': 4000}"), mind.text);
    time_call(stalls, "export", parse("{'npc': 'scribe'}"), mind.text);
    notify(stalls->server.feed, "do", "{'actor': 'scribe', 'task': 'nap'}");
    time_call(stalls, "checkpoint", parse("{}"), mind.text);

    struct buffer body = {0}, answer = {0};
    buffer_print(&body, "{\"npc\": \"scribe\"}");
    time_post(stalls, "export", &body, 200, &answer, "its `export`");
    body.size = 0;
    buffer_print(&body, "{\"world\": \"other\", \"npc\": \"scribe\", ");
    buffer_add(&body, (struct text){buffer_text(&answer).data + 1, answer.size - 1});
    time_post(stalls, "import", &body, 200, &answer, "its `import`");
    read_and_erase(stalls, "scribe", mind.text);
    buffer_close(&body);
    buffer_close(&answer);
}

static void send_bad_bodies(struct stalls *stalls)
{
    static const struct {
        const char *what, *start, *filling, *end;
        int status;
    } bodies[] = {
        {"a `mind` that is none", "{\"npc\": \"a\", \"mind\": \"", "QUJD", "\"}", 400},
        {"a `mind` of escapes", "{\"npc\": \"a\", \"mind\": \"", "\\u0041", "\"}", 400},
        {"an `npc` of that size", "{\"mind\": \"a\", \"npc\": \"", "é", "\"}", 413},
        {"a list of numbers", "{\"npc\": \"a\", \"mind\": [", "1,", "1]}", 413},
        {"white space", "{", " ", "}", 400},
    };
    struct buffer body = {0}, answer = {0};
    size_t size = (size_t)scaled(stalls->trial, BODY_BYTES);
    for (int i = 0; i < LENGTH_OF(bodies); i++) {
        body.size = 0;
        buffer_add(&body, text_of(bodies[i].start));
        for (struct text filling = text_of(bodies[i].filling); body.size < size;)
            buffer_add(&body, filling);
        buffer_add(&body, text_of(bodies[i].end));
        time_post(stalls, "import", &body, bodies[i].status, &answer, bodies[i].what);
    }
    buffer_close(&body);
    buffer_close(&answer);
}

static json_t *deed_before(const char *witness, int count)
{
    json_t *deed = parse("{'actor': 'thief', 'task': 'steal', 'witnesses': []}");
    for (int i = 0; i < count; i++)
        json_array_append_new(at(deed, "witnesses"), json_sprintf("%s:%d", witness, i));
    return deed;
}

// Without decoding them, which would take longer than the daemon does.
static void receive_events(struct peer *subscriber, int count)
{
    struct buffer input = {0};
    for (size_t offset = 0; count > 0;) {
        struct frame_scanner scanner = {0};
        struct text rest = {buffer_text(&input).data + offset, input.size - offset};
        if (frame_scan(&scanner, rest, SIZE_MAX) == FRAME_WHOLE) {
            REQUIRE(text_is(frame_peek_method(rest), "learned"));
            offset += scanner.size;
            count--;
            continue;
        }
        ssize_t size = recv(subscriber->socket, buffer_reserve(&input, 65536), 65536, 0);
        REQUIRE(size > 0);
        input.size += (size_t)size;
    }
    buffer_close(&input);
}

static void notify_subscribers(struct stalls *stalls)
{
    struct peer *subscribers[SUBSCRIBERS];
    int count = scaled(stalls->trial, SUBSCRIBERS);
    int witnesses = scaled(stalls->trial, 1000);
    for (int i = 0; i < count; i++) {
        subscribers[i] = peer_connect(stalls->server.daemon.tcp.text);
        call(subscribers[i], "subscribe", "{}");
    }
    begin_case(stalls);
    peer_notify(stalls->server.feed, "do", deed_before("witness", witnesses));
    server_sync(&stalls->server);
    for (int i = 0; i < count; i++) {
        receive_events(subscribers[i], witnesses);
        peer_close(subscribers[i]);
    }
    end_case(stalls,
             path_of("A deed with %s witnesses, for %d subscribers", FIGURE(witnesses), count));
}

static void wake_guards(struct stalls *stalls)
{
    struct peer *feed = stalls->server.feed;
    int players = scaled(stalls->trial, 7000);
    for (int i = 0; i < players; i++) {
        notify(feed, "entity",
               "{'id': 'player:%d', 'kind': 'person', 'attrs': {'hair': 'shade %d', "
               "'cloak': 'cut %d'}, 't': 0}",
               i, i % 50, i % 70);
        json_t *look = parse("{'subject': 'player:%d', 'place': 'gate', 'sure': true}", i);
        for (int guard = 0; guard < GUARDS; guard++) {
            json_object_set_new(look, "npc", json_sprintf("guard:%d", guard));
            peer_notify(feed, "observe", look);
        }
    }
    json_t *deed = deed_before("guard", GUARDS);
    json_object_set_new(deed, "t", json_integer((json_int_t)20 * DAY));
    begin_case(stalls);
    require_result(peer_call(feed, "do", deed), __FILE__, __LINE__);
    end_case(stalls, path_of("A deed 20 days on, before ten guards who have each seen %s players",
                             FIGURE(players)));
}

static void create_and_drop(struct stalls *stalls, int worlds)
{
    struct peer *feed = stalls->server.feed;
    begin_case(stalls);
    for (int i = 0; i < worlds; i++)
        notify(feed, "do", "{'world': 'w%d', 'actor': 'ann', 'task': 'wake'}", i);
    for (int i = 0; i < worlds; i++)
        notify(feed, "drop", "{'world': 'w%d'}", i);
    server_sync(&stalls->server);
    end_case(stalls, path_of("Creating and dropping %s worlds", FIGURE(worlds)));
    REQUIRE(json_array_size(at(call(feed, "worlds", "{}"), "worlds")) == 0);
}

static void create_and_drop_some(struct stalls *stalls)
{
    create_and_drop(stalls, scaled(stalls->trial, 1000));
}

static void create_and_drop_many(struct stalls *stalls)
{
    create_and_drop(stalls, scaled(stalls->trial, 10000));
}

void measure_stalls(const struct trial *trial)
{
    static void (*const scenes[])(struct stalls *) = {
        query_full_mind,    move_long_texts, keep_lines,           send_bad_bodies,
        notify_subscribers, wake_guards,     create_and_drop_some, create_and_drop_many};
    // The caps that these cases reach do not grow with a larger trial.
    struct trial bounded = *trial;
    bounded.plan.npcs = trial->plan.npcs < USUAL_NPCS ? trial->plan.npcs : USUAL_NPCS;
    struct stalls stalls = {&bounded};
    for (int run = 0; run < trial->runs; run++) {
        stalls.count = 0;
        for (int i = 0; i < LENGTH_OF(scenes); i++) {
            stalls.server = (struct server){
                HEARSAY, DAEMON_WITH("--log-level=debug", "--max-worlds=10000", WEB_FLAG)};
            server_start(&stalls.server);
            scenes[i](&stalls);
            server_remove(&stalls.server);
        }
    }
    for (struct stall *stall = stalls.cases; stall < stalls.cases + stalls.count; stall++)
        report_row(TABLE_STALLS, "%s | %s | %s | %s", stall->name.text,
                   spell_turn(samples_take_median(&stall->longest_ms)).text,
                   FIGURE(samples_take_median(&stall->seconds)),
                   FIGURE(samples_take_median(&stall->cpu_seconds)));
}
