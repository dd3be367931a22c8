// The daemon's log, on standard error. A message is always one line, whatever is quoted in it.
#pragma once

#include <stdbool.h>

enum log_level {
    LOG_DEBUG,
    LOG_INFO,
    LOG_WARNING,
    LOG_ERROR,
};

enum log_format {
    LOG_TEXT,
    LOG_JSON,
};

// In the order of the values. Each list ends with NULL.
extern const char *const log_level_names[];
extern const char *const log_format_names[];

// Call it before any thread starts.
void log_configure(enum log_level least, enum log_format format);

bool log_shows(enum log_level level);

__attribute__((format(printf, 2, 3))) void log_line(enum log_level level, const char *format, ...);
