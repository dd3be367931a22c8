// The `hearsay` command, against the real daemon.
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

TestSuite(command, .init = set_up, .fini = tear_down);

static void expect_run(struct finished run, int status, const char *words, int line)
{
    expect_words(run.output, words, line);
    cr_assert(run.status == status, "line %d: status %d after %s", line, run.status, run.output);
}

static const char *const program = BIN_DIR "/hearsay";
#define hearsay(status, words, ...)                                                                \
    expect_run(run_program((const char *[]){program, __VA_ARGS__, NULL}), status, words, __LINE__)

static const char *file_of(const char *contents)
{
    const char *path = string_at(parse("['%s/rows']", scratch_folder().text), "0");
    write_file(path, contents, strlen(contents));
    return path;
}

Test(command, the_command_exits_0_1_or_2)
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

Test(command, the_command_never_prints_a_players_escapes)
{
    call(game, "do", "{'actor': 'ann', 'task': 'a\\u001b[2J\\u009b\\u202e\\u007f'}");
    hearsay(0, "a [2J\\u009b\\u202e\\u007f", "ask", "what did ann do");
    hearsay(0, "a\\u001B[2J\\u009b\\u202e\\u007f", "call", "recall", "{\"npc\": \"ann\"}");
    hearsay(1, "\"\\u001b[2J\"", "call", "recall", "{\"npc\": \"\\u001b[2J\"}");
}

Test(command, import_sends_nothing_from_a_file_with_bad_lines)
{
    const char *file =
        file_of("{\"actor\": \"a\", \"task\": \"b\"}\n{\"actor\": \"a\"}\n\nnot json\n"
                "{\"method\": \"entty\"}\n");
    hearsay(1, "rows:2: `do` needs `task`", "import", file);
    hearsay(1, "rows:4: not JSON", "import", file);
    hearsay(1, "rows:5: there is no method `entty`; did you mean `entity`?", "import", file);
    expect(call(game, "worlds", "{}"), "{'worlds': []}");
}

Test(command, import_takes_windows_files_and_names_the_lines_that_the_daemon_refuses)
{
    const char *file = file_of("\xef\xbb\xbf{\"actor\": \"a\", \"task\": \"b\", \"key\": 1}\r\n\r\n"
                               "{\"actor\": \"a\", \"task\": \"c\", \"key\": 1}\r\n"
                               "{\"method\": \"begin\", \"actor\": \"a\", \"task\": \"d\"}");
    hearsay(1, "rows:3: conflict", "import", file);
    game = crash_daemon(&hearsayd, game);
    expect_text(tasks_of(call(game, "recall", "{'npc': 'a'}")), "b d");
}
