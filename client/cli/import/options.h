// What follows `hearsay import` on the command line.
#pragma once

#include "client/cli/cli.h"
#include "client/cli/import/dates.h"

// What a number means where a time is wanted.
enum time_unit {
    TIMES_UNSTATED,
    TIMES_TICKS,
    TIMES_UNIX,
    TIMES_UNIX_MS,
    TIMES_SPREADSHEET,
};

struct import_options {
    const char *path; // NULL for standard input
    const char *encoding;
    // Names are as spelling_column gives them.
    json_t *map;                       // from an argument to the list of its columns
    json_t *set;                       // from an argument to its text
    json_t *ignored;                   // its keys are columns
    json_t *missing, *list_separators; // lists of texts
    enum date_order date_order;        // or DATE_ORDERS
    enum time_unit time_unit;
    bool has_epoch;
    int64_t epoch_day;
    bool skip_bad, allow_gaps, verbatim;
};

// False once the user has been told why. Close them either way.
bool import_options_read(struct import_options *options, const struct cli *cli);
void import_options_close(struct import_options *options);
void import_options_print(FILE *out);
