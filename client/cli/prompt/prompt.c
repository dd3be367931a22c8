// `hearsay` without a command: lines from a terminal, or from a script.
#include "client/cli/prompt/editor.h"
#include "client/cli/spelling.h"
#include "client/cli/terminal.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static void greet(struct session *session)
{
    if (session->cli.json)
        return;
    printf("%sHearsay " HEARSAY_VERSION ". Ask a question, or type help.\n"
           "Until you `talk to` somebody, you have the designer's view of every mind.%s\n",
           terminal_colour(stdout, COLOUR_ASIDE), terminal_colour(stdout, COLOUR_OFF));
    fflush(stdout);
    session_describe_world(session);
}

static enum exit_status converse(struct session *session)
{
    struct editor editor;
    bool opened = editor_open(&editor, session);
    if (opened) {
        signal(SIGINT, SIG_IGN);
        greet(session);
    } else {
        print_problem("cannot set up the terminal");
    }
    for (const char *line;
         opened && !session->is_over && fflush(stdout) == 0 && (line = editor_read(&editor));)
        session_run(session, line);
    editor_close(&editor);
    return opened ? EXIT_DONE : EXIT_FAILED;
}

// A line that fails does not stop the rest.
static enum exit_status run_script(struct session *session)
{
    enum exit_status status = EXIT_DONE;
    char *line = NULL;
    size_t capacity = 0;
    ssize_t size;
    while (!session->is_over && fflush(stdout) == 0 &&
           (size = getline(&line, &capacity, stdin)) >= 0) {
        const char *text =
            line + (text_starts(text_of(line), BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
        if (strlen(line) < (size_t)size
                ? !session_refuse(session, "bad_request", "that line is not UTF-8")
                : !session_run(session, text))
            status = EXIT_FAILED;
    }
    free(line);
    return status;
}

enum exit_status command_prompt(struct cli *cli)
{
    struct session session = {*cli, isatty(STDIN_FILENO) &&
                                        (isatty(STDOUT_FILENO) || isatty(STDERR_FILENO))};
    enum exit_status status = session.on_terminal ? converse(&session) : run_script(&session);
    json_decref(session.world);
    json_decref(session.partner);
    json_decref(session.listener);
    json_decref(session.topic);
    return status;
}
