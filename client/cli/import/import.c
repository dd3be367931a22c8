// The command, and what it tells the user.
#include "client/cli/import/import.h"

#include <errno.h>
#include <stdarg.h>
#include <unistd.h>

// On a terminal, more would only scroll the first ones away.
#define PROBLEMS_ON_A_SCREEN 20
#define PROBLEMS_IN_JSON 1000

static json_t *json_text(const char *text)
{
    return json_stringn(text, span_valid_size(span_of(text)));
}

__attribute__((format(printf, 3, 0))) static void say(struct import *import, char message[2048],
                                                      const char *format, va_list values)
{
    int used = snprintf(message, 2048, "%.1000s ", import->file_name);
    vsnprintf(message + used, 2048 - (size_t)used, format, values);
    progress_clear(&import->progress);
    print_problem("%s", message);
}

void import_note(struct import *import, const char *format, ...)
{
    char message[2048];
    va_list values;
    va_start(values, format);
    say(import, message, format, values);
    va_end(values);
}

bool import_fail(struct import *import, const char *format, ...)
{
    if (import->failed)
        return false;
    import->failed = true;
    char message[2048];
    va_list values;
    va_start(values, format);
    say(import, message, format, values);
    va_end(values);
    json_t *error = json_pack("{s:{s:s, s:o}, s:O}", "error", "code", "bad_request", "message",
                              json_text(message), "problems", import->problems);
    if (import->cli->json)
        print_json(import->cli, error);
    json_decref(error);
    return false;
}

bool import_fail_spool(struct import *import)
{
    return import_fail(import, "cannot be held in %s while it is checked: %s; set TMPDIR",
                       spool_folder(), strerror(errno));
}

bool import_fail_call(struct import *import)
{
    progress_clear(&import->progress);
    print_error(import->cli, hearsay_last_error(import->connection));
    import->failed = true;
    return false;
}

void import_report_row(struct import *import, size_t line, const char *reason)
{
    size_t earlier = json_array_size(import->problems);
    if (earlier < PROBLEMS_IN_JSON)
        json_array_append_new(import->problems, json_pack("{s:I, s:o}", "line", (json_int_t)line,
                                                          "message", json_text(reason)));
    if (import->progress.on_terminal && earlier > PROBLEMS_ON_A_SCREEN)
        return;
    progress_clear(&import->progress);
    if (import->progress.on_terminal && earlier == PROBLEMS_ON_A_SCREEN)
        print_problem("and more; add 2>FILE for all of them");
    else
        print_problem("%s:%zu: %s", import->file_name, line, reason);
}

static void on_refusal(const struct hearsay_error *error, void *context)
{
    struct import *import = context;
    uint64_t turn = error->seq - (uint64_t)import->seq_before - 1;
    struct row row = {0};
    if (turn < import->turn_count)
        spool_peek(&import->spool, import->turns[turn].offset, &row);
    import->refused++;
    if (import->first_turned_away)
        return;
    char reason[sizeof error->code + sizeof error->message + 2];
    snprintf(reason, sizeof reason, "%s: %s", error->code, error->message);
    import_report_row(import, row.line, reason);
    if (error_is(error, "overloaded") || error_is(error, "storage_failed") ||
        error_is(error, "stale_timeline"))
        import->first_turned_away = row.line;
}

static enum exit_status run(struct import *import, struct cli *cli)
{
    const struct import_options *options = &import->options;
    import->file_name = options->path ? options->path : "standard input";
    if (!source_open(&import->source, options->path, options->encoding)) {
        import_fail(import, "%s", import->source.error.message);
        return EXIT_FAILED;
    }
    if (!spool_open(&import->spool)) {
        import_fail_spool(import);
        return EXIT_FAILED;
    }
    cli->options.on_refusal = on_refusal;
    cli->options.context = import;
    struct hearsay_error error;
    import->connection = hearsay_connect(&cli->options, &error);
    if (!import->connection)
        return print_error(cli, &error);
    return import_read(import) && import_plan(import) ? import_send(import) : EXIT_FAILED;
}

enum exit_status command_import(struct cli *cli)
{
    if (cli_wants_help(cli)) {
        import_options_print(stdout);
        return EXIT_DONE;
    }
    static struct import import; // too large for the stack
    import.cli = cli;
    import.progress.on_terminal = isatty(STDERR_FILENO);
    import.problems = json_array();
    pack_init(&import.packed);
    enum exit_status status =
        import_options_read(&import.options, cli) ? run(&import, cli) : EXIT_USAGE;
    hearsay_close(import.connection);
    for (size_t i = 0; i < import.world_count; i++)
        json_decref(import.worlds[i].name);
    lookalikes_close(&import.ids);
    lookalikes_close(&import.tasks);
    free(import.turns);
    json_decref(import.problems);
    pack_close(&import.packed);
    spool_close(&import.spool);
    source_close(&import.source);
    import_options_close(&import.options);
    return status;
}
