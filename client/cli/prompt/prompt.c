// `hearsay` without a command: it reads lines from a terminal or a script, and does what each says.
#include "client/cli/prompt/completion.h"
#include "client/cli/prompt/listings.h"
#include "client/cli/prompt/npcs.h"
#include "client/cli/spelling.h"
#include "client/cli/terminal.h"

#include <signal.h>
#include <stdlib.h>

// ---- What a line does ----

static bool run_call(struct session *session, struct text rest)
{
    char method[64];
    size_t size = 0;
    while (size < rest.size && !strchr(" \t{'", rest.data[size]))
        size++;
    snprintf(method, sizeof method, "%.*s", (int)size, rest.data);
    struct text text = spelling_trim(text_after(rest, size));
    if (text.size >= 2 && text_starts(text, "'") && text_ends(text, "'")) // pasted from a shell
        text = (struct text){text.data + 1, text.size - 2};
    json_error_t problem = {.text = "that is not an object"};
    json_t *args = text.size == 0 ? json_object()
                                  : json_loadb(text.data, text.size,
                                               JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &problem);
    if (size == 0 || !json_is_object(args)) {
        bool is_json = args != NULL;
        json_decref(args);
        return session_refuse(session, "bad_request",
                              "say call METHOD {\"name\": \"value\"}, with one JSON object%s%s",
                              is_json ? "" : ": ", is_json ? "" : problem.text);
    }
    json_t *result = session_call(session, method, args);
    if (!result)
        return session_fail(session);
    print_json(&session->cli, result);
    json_decref(result);
    return true;
}

static bool run_world(struct session *session, struct text name)
{
    if (name.size == 0)
        return listings_worlds(session);
    json_replace(&session->world, json_stringn(name.data, name.size));
    json_replace(&session->partner, NULL);
    json_replace(&session->listener, NULL);
    json_replace(&session->thread, NULL);
    session->cli.options.world = json_string_value(session->world);
    return listings_describe_world(session);
}

static json_t *describe_view(const struct session *session)
{
    if (!session->partner)
        return json_string(
            "You are talking to nobody, so you have the designer's view of every mind.");
    struct text partner = npc_name(session->partner);
    if (json_equal(session->partner, session->listener))
        return json_sprintf("You are talking to %.*s, who keeps nothing back.",
                            TEXT_QUOTE(partner));
    struct text listener = session->listener ? npc_name(session->listener) : text_of("a stranger");
    return json_sprintf("You are talking to %.*s, as %.*s.", TEXT_QUOTE(partner),
                        TEXT_QUOTE(listener));
}

// What was said in the last view is no ground for a follow-up in this one.
static bool begin_view(struct session *session)
{
    json_t *answer = json_pack("{s:O?, s:O*}", "npc", json_object_get(session->partner, "id"),
                               "listener", session_listener(session));
    json_replace(&session->thread, NULL);
    return session_say(session, answer, describe_view(session));
}

static bool run_stop_talking(struct session *session, struct text rest)
{
    (void)rest;
    json_replace(&session->partner, NULL);
    json_replace(&session->listener, NULL);
    return begin_view(session);
}

static bool run_talk(struct session *session, struct text words)
{
    if (spelling_bare(words).size == 0)
        return session_refuse(session, "bad_request", "talk to whom? `npcs` lists who is here");
    json_t *npc = npc_find(session, words);
    if (!npc)
        return false;
    json_replace(&session->partner, npc);
    return begin_view(session);
}

static bool run_as(struct session *session, struct text words)
{
    if (!session->partner || spelling_bare(words).size == 0)
        return session_refuse(session, "bad_request",
                              "first say `talk to NAME`, and then `as NAME` or `as a stranger`");
    struct text rest = spelling_bare(words);
    bool is_stranger = spelling_take_words(&rest, "a stranger") && rest.size == 0;
    json_t *npc = is_stranger ? NULL : npc_find(session, words);
    if (!npc && !is_stranger)
        return false;
    json_replace(&session->listener, npc);
    return begin_view(session);
}

static bool run_quit(struct session *session, struct text rest)
{
    (void)rest;
    session->is_over = true;
    return true;
}

static bool run_ask(struct session *session, struct text question)
{
    json_t *answer =
        session_call(session, "ask",
                     json_pack("{s:s%, s:O*, s:O*, s:O*}", "question", question.data, question.size,
                               "npc", json_object_get(session->partner, "id"), "listener",
                               session_listener(session), "thread", session->thread));
    if (!answer)
        return session_fail(session);
    json_replace(&session->thread, json_incref(json_object_get(answer, "thread")));
    print_answer(&session->cli, answer);
    json_decref(answer);
    return true;
}

static const struct {
    const char *words;
    bool (*run)(struct session *session, struct text rest);
    bool stands_alone;
} commands[] = {
    {"as", run_as},
    {"ask", run_ask},
    {"call", run_call},
    {"help", listings_help},
    {"npcs", listings_npcs},
    {"who is here", listings_npcs, true},
    {"search", listings_search},
    {"world", run_world},
    {"worlds", run_world, true},
    {"stop talking", run_stop_talking},
    {"talk to nobody", run_stop_talking, true},
    {"talk to", run_talk},
    {"talk with", run_talk},
    {"speak to", run_talk},
    {"quit", run_quit, true},
    {"exit", run_quit, true},
};

// False once the user has been told what was wrong.
static bool run_line(struct session *session, const char *line)
{
    struct text text = spelling_trim(text_of(line));
    if (text.size == 0 || text_starts(text, "#"))
        return true;
    if (!text_is_utf8(text))
        return session_refuse(session, "bad_request", "that line is not UTF-8");
    if (text_is(text, "?"))
        text = text_of("help");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        struct text rest = text;
        spelling_take_words(&rest, "please");
        if (spelling_take_words(&rest, commands[i].words) &&
            !(commands[i].stands_alone && spelling_bare(rest).size > 0))
            return commands[i].run(session, rest);
    }
    return run_ask(session, text);
}

// ---- Where lines come from ----

static void greet(struct session *session)
{
    if (session->cli.json)
        return;
    printf("%sHearsay " HEARSAY_VERSION ". Ask a question, or type help.\n"
           "Until you `talk to` somebody, you have the designer's view of every mind.%s\n",
           terminal_colour(stdout, COLOUR_ASIDE), terminal_colour(stdout, COLOUR_OFF));
    fflush(stdout);
    listings_describe_world(session);
}

static struct text prompt_of(const struct session *session)
{
    return session->partner ? npc_name(session->partner) : text_of("hearsay");
}

static enum exit_status converse(struct session *session)
{
    struct editor editor;
    bool opened = editor_open(&editor, completion_of, session);
    if (opened) {
        editor_keep_history(&editor);
        signal(SIGINT, SIG_IGN);
        greet(session);
    } else {
        print_problem("cannot set up the terminal");
    }
    for (const char *line; opened && !session->is_over && fflush(stdout) == 0 &&
                           (line = editor_read(&editor, prompt_of(session)));)
        run_line(session, line);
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
                : !run_line(session, text))
            status = EXIT_FAILED;
    }
    free(line);
    return status;
}

enum exit_status command_prompt(struct cli *cli)
{
    struct session session = {*cli, editor_is_usable()};
    enum exit_status status = session.on_terminal ? converse(&session) : run_script(&session);
    json_decref(session.world);
    json_decref(session.partner);
    json_decref(session.listener);
    json_decref(session.thread);
    return status;
}
