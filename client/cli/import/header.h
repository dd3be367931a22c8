// A table's header: whether a line is one, and which of its columns are read.
#pragma once

#include "client/cli/import/import.h"

struct header {
    size_t line;
    char separator;
    json_t *cells; // as written
    json_t *names; // as spelling_column gives them, or null for a column that is not read
    const struct method *method; // of every row, or NULL if a column says
    size_t known_count;
};

// Takes the line for a header, with the separator that makes most sense of it.
struct header header_try(const struct import_options *options, const struct piece *piece);
void header_close(struct header *header);

// Whether it looks more like a header than the other does.
bool header_is_better(const struct header *header, const struct header *other);

// False, saying what it lacks, unless it has all the columns that its rows need.
bool header_is_enough(const struct header *header, const struct import_options *options,
                      struct rpc_error *error);

// Tells of the columns that are not read, and fails where that would lose something.
bool header_accept(const struct header *header, struct import *import);
