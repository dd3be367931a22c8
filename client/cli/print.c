#include "client/cli/cli.h"
#include "client/cli/terminal.h"
#include "proto/json.h"

#include <stdarg.h>
#include <unistd.h>

void print_problem(const char *format, ...)
{
    char message[4096];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    fprintf(stderr, "%shearsay:%s ", terminal_colour(stderr, COLOUR_PROBLEM),
            terminal_colour(stderr, COLOUR_OFF));
    text_print_escaped(stderr, text_of(message), false);
    fputc('\n', stderr);
}

// The escapes are JSON's own, so the text still parses to the same value.
void print_json(const struct cli *cli, const json_t *value)
{
    char *text = json_spell(value, cli->json || !isatty(STDOUT_FILENO) ? 0 : JSON_INDENT(2));
    if (text)
        text_print_escaped(stdout, text_of(text), true);
    putchar('\n');
    free(text);
}

void print_answer(const struct cli *cli, const json_t *answer)
{
    if (cli->json) {
        print_json(cli, answer);
        return;
    }
    terminal_print_wrapped(stdout, text_of_json(json_object_get(answer, "text")));
    putchar('\n');
}

json_t *json_of_text(const char *text)
{
    return json_stringn(text, text_valid_size(text_of(text)));
}

json_t *json_of_error(const char *code, const char *message, const char *field)
{
    return json_pack("{s:s, s:o, s:o*}", "code", code, "message", json_of_text(message), "field",
                     *field ? json_of_text(field) : NULL);
}

enum exit_status print_error(const struct cli *cli, const struct hearsay_error *error)
{
    print_problem("%s: %s", error->code, error->message);
    if (error_is(error, "unauthorized") && !cli->options.token)
        print_problem("give the token with --token-file FILE");
    if (cli->json) {
        json_t *value =
            json_pack("{s:o}", "error", json_of_error(error->code, error->message, error->field));
        if (*error->text)
            json_object_set_new(json_object_get(value, "error"), "text", json_of_text(error->text));
        print_json(cli, value);
        json_decref(value);
    }
    return EXIT_FAILED;
}
