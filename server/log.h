// The daemon's log, on standard error. A message is always one line, whatever is quoted in it.
#pragma once

enum log_level {
    LOG_INFO,
    LOG_WARNING,
    LOG_ERROR,
};

__attribute__((format(printf, 2, 3))) void log_line(enum log_level level, const char *format, ...);
