// libhearsay and the `hearsay` command, against the real daemon.
#include "client/lib/hearsay.h"
#include "tests/server/harness.h"

static struct daemon hearsayd;
static struct peer *game;

static void set_up(void)
{
    game = open_daemon(&hearsayd);
    setenv("HEARSAY_CONNECT", hearsayd.tcp.text, 1);
}

static void tear_down(void)
{
    close_daemon(&hearsayd, game);
}

TestSuite(client, .init = set_up, .fini = tear_down);

static void note_refusal(const struct hearsay_error *error, void *refusals)
{
    json_array_append_new(refusals,
                          json_pack("[s, s, i]", error->code, error->field, (int)error->seq));
}

static struct hearsay *connect_library(json_t *refusals)
{
    struct hearsay_error error;
    struct hearsay *connection =
        hearsay_connect(&(struct hearsay_options){hearsayd.unix_socket.text, "isle",
                                                  .on_refusal = note_refusal, .context = refusals},
                        &error);
    cr_assert(connection != NULL, "%s", error.message);
    return connection;
}

Test(client, the_library_streams_deeds_and_reports_refusals)
{
    json_t *refusals = keep(json_array());
    struct hearsay *connection = connect_library(refusals);
    struct hearsay_deed deed = hearsay_default_deed();
    deed.actor = "ann";
    deed.task = (const char *[]){"Rob", NULL};
    cr_assert(hearsay_begin(connection, &deed) && hearsay_stop(connection, "ann", 5));
    deed = (struct hearsay_deed){"ann",
                                 deed.task,
                                 10,
                                 20,
                                 "cy",
                                 "mill",
                                 "greed",
                                 "ghost",
                                 "hi",
                                 "k",
                                 (const char *[]){"sack", NULL},
                                 (const char *[]){"di", NULL},
                                 (const char *[]){"bo", NULL},
                                 0.8,
                                 -1,
                                 true,
                                 true,
                                 "{\"gold\": 3}"};
    cr_assert(hearsay_do(connection, &deed) && hearsay_do(connection, &deed));
    cr_assert(hearsay_send(connection, "entity", "{\"id\": \"ann\", \"name\": \"Ann\"}"));
    cr_assert(!hearsay_send(connection, "entity", "[") &&
              !hearsay_send_packed(connection, "do", "\x81", 1));
    cr_assert(hearsay_sync(connection) && hearsay_last_seq(connection) == 5);
    expect(refusals, "[['conflict', 'key', 4]]");

    char *answer = hearsay_call(connection, "recall", "{\"npc\": \"ann\"}");
    expect(parse("%s", answer), "{'episodes': [{'start': 0, 'end': 5, 'importance': 0.3}, "
                                "{'start': 10, 'end': 20, 'target': "
                                "'cy', 'place': 'mill', 'why': 'greed', 'text': 'hi', 'key': 'k', "
                                "'objects': ['sack'], 'with': "
                                "['di'], 'importance': 0.8, 'valence': -1, 'secret': true, "
                                "'pinned': true, 'data': {'gold': 3}}]}");
    free(answer);
    expect(call(game, "recall", "{'world': 'isle', 'npc': 'bo'}"),
           "{'episodes': [{'actor': 'ghost'}]}");
    cr_assert(hearsay_call(connection, "recall", NULL) == NULL);
    expect_text(hearsay_last_error(connection)->field, "npc");
    hearsay_close(connection);
}

Test(client, the_library_does_not_deadlock_on_a_torrent_of_refusals)
{
    json_t *refusals = keep(json_array());
    struct hearsay *connection = connect_library(refusals);
    for (int i = 0; i < 60000; i++)
        REQUIRE(hearsay_send_packed(connection, "do", "\x80", 1));
    REQUIRE(hearsay_stop(connection, "ann", 77));
    hearsay_close(connection);
    cr_assert(json_array_size(refusals) == 60000);
    expect(call(game, "stats", "{'world': 'isle'}"), "{'clock': 77}");
}

Test(client, the_library_says_when_the_daemon_has_gone)
{
    struct hearsay *connection = connect_library(keep(json_array()));
    game = crash_daemon(&hearsayd, game);
    cr_assert(!hearsay_sync(connection) && !hearsay_stop(connection, "ann", 1));
    expect_text(hearsay_last_error(connection)->code, "connection");
    hearsay_close(connection);
}

static void expect_run(struct finished run, int status, const char *words, int line)
{
    expect_words(run.output, words, line);
    cr_assert(run.status == status, "line %d: status %d after %s", line, run.status, run.output);
}

static const char *const command = BIN_DIR "/hearsay";
#define hearsay(status, words, ...)                                                                \
    expect_run(run_program((const char *[]){command, __VA_ARGS__, NULL}), status, words, __LINE__)

static const char *file_of(const char *contents)
{
    const char *path = string_at(parse("['%s/rows']", scratch_folder().text), "0");
    write_file(path, contents, strlen(contents));
    return path;
}

Test(client, the_command_exits_0_1_or_2)
{
    hearsay(0, "{\"id\": 1}", "--world=w", "call", "do",
            "{\"actor\": \"ann\", \"task\": \"Nap\", \"importance\": 0.1}");
    hearsay(0, "\"importance\": 0.1,", "call", "recall", "{\"npc\": \"ann\"}", "--world", "w");
    hearsay(0, "00:00        Nap", "--world", "w", "ask", "what", "did", "ann", "do?");
    hearsay(0, "\"method\": \"recall\"", "--json", "--world", "w", "ask", "what did ann do");
    hearsay(1, "{\"error\": {\"code\": \"unknown_npc\"", "--json", "ask", "what did ann do");
    hearsay(1, "Is hearsayd running", "--connect",
            path_of("unix:%s/none", hearsayd.folder.text).text, "call", "stats");
    hearsay(2, "JSON object", "call", "do", "{actor}");
    hearsay(2, "hearsay import", "improt");
    hearsay(2, "--wrld", "--wrld", "w", "call", "stats");
    hearsay(0, "witnesses", "help", "do");
    hearsay(0, "backups/NAME.db` in the data folder", "help");
}

Test(client, the_command_never_prints_a_players_escapes)
{
    call(game, "do", "{'actor': 'ann', 'task': 'a\\u001b[2J\\u009b\\u202e\\u007f'}");
    hearsay(0, "a [2J\\u009b\\u202e\\u007f", "ask", "what did ann do");
    hearsay(0, "a\\u001B[2J\\u009b\\u202e\\u007f", "call", "recall", "{\"npc\": \"ann\"}");
    hearsay(1, "\"\\u001b[2J\"", "call", "recall", "{\"npc\": \"\\u001b[2J\"}");
}

Test(client, import_sends_nothing_from_a_file_with_bad_lines)
{
    const char *file =
        file_of("{\"actor\": \"a\", \"task\": \"b\"}\n{\"actor\": \"a\"}\n\nnot json\n"
                "{\"method\": \"entty\"}\n");
    hearsay(1, "rows:2: `do` needs `task`", "import", file);
    hearsay(1, "rows:4: not JSON", "import", file);
    hearsay(1, "rows:5: there is no method `entty`; did you mean `entity`?", "import", file);
    expect(call(game, "worlds", "{}"), "{'worlds': []}");
}

Test(client, import_takes_windows_files_and_names_the_lines_that_the_daemon_refuses)
{
    const char *file = file_of("\xef\xbb\xbf{\"actor\": \"a\", \"task\": \"b\", \"key\": 1}\r\n\r\n"
                               "{\"actor\": \"a\", \"task\": \"c\", \"key\": 1}\r\n"
                               "{\"method\": \"begin\", \"actor\": \"a\", \"task\": \"d\"}");
    hearsay(1, "rows:3: conflict", "import", file);
    game = crash_daemon(&hearsayd, game);
    expect_text(tasks_of(call(game, "recall", "{'npc': 'a'}")), "b d");
}
