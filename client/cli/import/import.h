// The state of an import, which its stages share, and what it tells the user.
#pragma once

#include "client/cli/import/destination.h"
#include "client/cli/import/progress.h"
#include "client/cli/import/source.h"
#include "proto/args.h"
#include "proto/pack.h"

#define IMPORT_MAX_ROWS 200000000
#define IMPORT_MAX_WORLDS 1024
#define IMPORT_MAX_ROW_BYTES ((size_t)128 << 20)

// A row's place in the order of sending.
struct planned_row {
    int64_t t; // a row without one follows the row above it
    uint64_t offset;
};

// The names of one sort that the file has used.
struct lookalikes {
    json_t *exact; // its keys
    json_t *alike; // from a name without its case and punctuation, to its first spelling and line
    size_t note_count;
};

struct import {
    const struct cli *cli;
    struct import_options options;
    const char *file_name;
    struct hearsay *connection;
    struct progress progress;
    bool failed; // and the user has been told why

    struct spool spool;
    size_t row_count; // in the spool, bad ones too
    struct time_survey survey;
    enum date_order date_order;
    size_t world_count;
    struct lookalikes ids, tasks;

    struct planned_row *planned;
    size_t planned_count;
    size_t bad_count;
    json_t *problems; // the first bad or refused rows, for --json

    size_t sent, refused;
    int64_t seq_before;       // what the first planned row's `seq` follows
    size_t first_turned_away; // a line; the daemon takes none after it

    struct pack packed; // scratch
    struct args args;   // scratch
    struct args_room room;
    struct source source;
    struct destination worlds[IMPORT_MAX_WORLDS];
};

// Messages. A failure or a note continues a sentence that starts with the file's name, and a
// failure returns false.
__attribute__((format(printf, 2, 3))) bool import_fail(struct import *import, const char *format,
                                                       ...);
bool import_fail_spool(struct import *import);
bool import_fail_call(struct import *import);
__attribute__((format(printf, 2, 3))) void import_note(struct import *import, const char *format,
                                                       ...);
void import_report_row(struct import *import, size_t line, const char *reason);
