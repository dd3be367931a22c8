#include "server/service/log.h"

#include "proto/json.h"

#include <stdarg.h>
#include <time.h>

const char *const log_level_names[] = {"debug", "info", "warning", "error", NULL};
const char *const log_format_names[] = {"text", "json", NULL};

static enum log_level least_level = LOG_INFO;
static enum log_format chosen_format = LOG_TEXT;

void log_configure(enum log_level least, enum log_format format)
{
    least_level = least;
    chosen_format = format;
}

bool log_shows(enum log_level level)
{
    return level >= least_level;
}

static void print_json(const char *stamp, const char *level, char *message)
{
    // JSON cannot hold bytes that are not UTF-8, and a path may have some.
    for (char *at = message; *(at += text_valid_size(text_of(at)));)
        *at = '?';
    json_t *line = json_pack("{s:s, s:s, s:s}", "time", stamp, "level", level, "message", message);
    char *text = json_spell(line, JSON_COMPACT);
    if (text)
        text_print_escaped(stderr, text_of(text), false); // whose escapes are JSON's own
    free(text);
    json_decref(line);
}

void log_line(enum log_level level, const char *format, ...)
{
    if (!log_shows(level))
        return;
    char message[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);

    char stamp[32];
    time_t now = time(NULL);
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    flockfile(stderr);
    if (chosen_format == LOG_JSON) {
        print_json(stamp, log_level_names[level], message);
    } else {
        fprintf(stderr, "%s %s: ", stamp, log_level_names[level]);
        text_print_escaped(stderr, text_of(message), false);
    }
    fputc('\n', stderr);
    funlockfile(stderr);
}
