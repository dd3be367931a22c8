#include "client/cli/import/import.h"

#include <errno.h>
#include <stdarg.h>

// On a terminal, more would only scroll the first ones away.
#define PROBLEMS_ON_A_SCREEN 20
#define PROBLEMS_IN_JSON 1000
#define MESSAGE_SIZE 2048

__attribute__((format(printf, 3, 0))) static void
say(struct import *import, char message[MESSAGE_SIZE], const char *format, va_list values)
{
    int used = snprintf(message, MESSAGE_SIZE, "%.1000s ", import->file_name);
    vsnprintf(message + used, MESSAGE_SIZE - (size_t)used, format, values);
    progress_clear(&import->progress);
    print_problem("%s", message);
}

void import_note(struct import *import, const char *format, ...)
{
    char message[MESSAGE_SIZE];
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
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    say(import, message, format, values);
    va_end(values);
    json_t *error = json_pack("{s:o, s:O}", "error", json_of_error("bad_request", message, ""),
                              "problems", import->problems);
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
                                                          "message", json_of_text(reason)));
    if (import->progress.on_terminal && earlier > PROBLEMS_ON_A_SCREEN)
        return;
    progress_clear(&import->progress);
    if (import->progress.on_terminal && earlier == PROBLEMS_ON_A_SCREEN)
        print_problem("and more; add 2>FILE for all of them");
    else
        print_problem("%s:%zu: %s", import->file_name, line, reason);
}
