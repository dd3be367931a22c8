// The Markdown tables of docs/performance.md. Rows go to standard error as they are measured.
#pragma once

#include "tests/bench/bench.h"

enum table {
    TABLE_TARGETS,
    TABLE_PEERS,
    TABLE_MEMORY,
    TABLE_TAIL,
    TABLE_DELAYS,
    TABLE_TURNS,
    TABLE_YEAR,
    TABLE_BELIEFS,
    TABLE_COUNT
};

// The cells, with " | " between them.
__attribute__((format(printf, 2, 3))) void report_row(enum table table, const char *format, ...);

enum bound {
    AT_MOST,
    AT_LEAST,
    BELOW
};

// With a `peer`, the limit is on the ratio to its figure. Without one, it is on ours.
struct target {
    const char *measure, *unit;
    double ours;
    enum bound bound;
    double limit;
    const char *peer;
    double theirs;
};

void report_target(const struct trial *trial, struct target target);

void report_print(void);

struct figure {
    char text[32];
};

// To three significant digits, or else whole and with commas. It lasts until the statement ends.
#define FIGURE(number) figure_of((double)(number)).text
struct figure figure_of(double number);
