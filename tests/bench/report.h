// The Markdown tables of docs/performance.md. Rows go to standard error as they are measured.
#pragma once

#include "tests/bench/bench.h"

enum table {
    TABLE_MEASURES,
    TABLE_PEERS,
    TABLE_MEMORY,
    TABLE_CAPPED,
    TABLE_TAIL,
    TABLE_DELAYS,
    TABLE_TURNS,
    TABLE_STALLS,
    TABLE_GROUPS,
    TABLE_YEAR,
    TABLE_BELIEFS,
    TABLE_EVIDENCE,
    TABLE_LINES,
    TABLE_COUNT
};

// The cells, with " | " between them.
__attribute__((format(printf, 2, 3))) void report_row(enum table table, const char *format, ...);

struct measure {
    const char *name, *unit;
    double ours;
    const char *peer; // NULL if it stands alone
    double theirs;
};

void report_measure(const struct trial *trial, struct measure measure);

void report_print(void);

// The milliseconds of a turn of the loop, which the daemon logs only from a least on.
struct path spell_turn(double ms);

struct figure {
    char text[32];
};

// To three significant digits, or else whole and with commas. It lasts until the statement ends.
#define FIGURE(number) figure_of((double)(number)).text
struct figure figure_of(double number);
