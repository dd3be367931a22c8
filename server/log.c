#include "server/log.h"

#include "proto/span.h"

#include <stdarg.h>
#include <time.h>

void log_line(enum log_level level, const char *format, ...)
{
    static const char *const level_names[] = {"info", "warning", "error"};
    char message[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);

    char stamp[32];
    time_t now = time(NULL);
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    fprintf(stderr, "%s %s: ", stamp, level_names[level]);
    span_print_escaped(stderr, span_of(message), false);
    fputc('\n', stderr);
}
