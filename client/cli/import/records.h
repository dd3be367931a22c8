// Splits a table's lines into cells, on libcsv.
#pragma once

#include "common/text.h"

#include <csv.h>
#include <jansson.h>

#define RECORD_MAX_CELLS 16384

struct record {
    struct csv_parser parser;
    json_t *cells; // trimmed strings
    size_t size;   // in bytes, so far
    bool is_whole;
    bool has_stray_quote; // and the rest of its line is lost
};

void record_open(struct record *record, char separator);
void record_close(struct record *record);

// A record is whole at the end of a line, unless a quoted cell goes on.
void record_feed(struct record *record, struct text text, bool ends_line);
void record_restart(struct record *record);
