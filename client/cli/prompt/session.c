// Each request has a connection of its own, so the prompt outlives the daemon. On a terminal it
// also has a process of its own, which Ctrl-C ends wherever it is waiting.
#include "client/cli/prompt/session.h"

#include "client/cli/terminal.h"

#include <signal.h>
#include <stdarg.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void relay_request(const struct session *session, const char *method,
                                    const json_t *args, int descriptor)
{
    struct hearsay_error error = {0};
    json_t *result = cli_request(&session->cli, method, args, &error);
    FILE *out = fdopen(descriptor, "w");
    _exit(!out || fwrite(&error, sizeof error, 1, out) != 1 ||
          (result && json_dumpf(result, out, JSON_ENCODE_ANY) != 0) || fclose(out) != 0);
}

static json_t *call_in_child(struct session *session, const char *method, const json_t *args)
{
    int ends[2];
    if (pipe(ends) != 0)
        return cli_request(&session->cli, method, args, &session->error);
    // A Ctrl-C that comes just now must wait for the child to be mortal.
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    sigprocmask(SIG_BLOCK, &interrupt, NULL);
    pid_t child = fork();
    if (child == 0)
        signal(SIGINT, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &interrupt, NULL);
    if (child == 0) {
        close(ends[0]);
        relay_request(session, method, args, ends[1]);
    }
    close(ends[1]);
    FILE *in = fdopen(ends[0], "r");
    bool has_reply = in && fread(&session->error, sizeof session->error, 1, in) == 1;
    json_t *result = has_reply ? json_loadf(in, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL) : NULL;
    if (in)
        fclose(in);
    if (child < 0)
        return cli_request(&session->cli, method, args, &session->error);
    waitpid(child, NULL, 0);
    if (!result && (!has_reply || !session->error.code[0]))
        session->error = (struct hearsay_error){
            "interrupted", "stopped waiting; the daemon may still carry that out"};
    return result;
}

json_t *session_call(struct session *session, const char *method, json_t *args)
{
    json_t *result = session->on_terminal
                         ? call_in_child(session, method, args)
                         : cli_request(&session->cli, method, args, &session->error);
    json_decref(args);
    return result;
}

json_t *session_call_listing(struct session *session, const char *method, struct text match,
                             int limit, json_t *after)
{
    json_t *args = json_pack("{s:i, s:O*}", "limit", limit, "after", after);
    if (match.size > 0)
        json_object_set_new(args, "match", json_stringn(match.data, match.size));
    return session_call(session, method, args);
}

bool session_fail(const struct session *session)
{
    const struct hearsay_error *error = &session->error;
    if (!session->on_terminal || session->cli.json || error_is(error, "unauthorized")) {
        print_error(&session->cli, error);
        return false;
    }
    // A person needs no code.
    fprintf(stderr, "%s%s", error_is(error, "interrupted") ? "\n" : "",
            terminal_colour(stderr, COLOUR_PROBLEM));
    terminal_print_wrapped(stderr, text_of(error->message));
    fprintf(stderr, "%s\n", terminal_colour(stderr, COLOUR_OFF));
    return false;
}

bool session_refuse(struct session *session, const char *code, const char *format, ...)
{
    session->error = (struct hearsay_error){0};
    snprintf(session->error.code, sizeof session->error.code, "%s", code);
    va_list values;
    va_start(values, format);
    vsnprintf(session->error.message, sizeof session->error.message, format, values);
    va_end(values);
    return session_fail(session);
}

bool session_say(const struct session *session, json_t *answer, json_t *text)
{
    json_object_set_new(answer, "text", text);
    print_answer(&session->cli, answer);
    json_decref(answer);
    return true;
}
