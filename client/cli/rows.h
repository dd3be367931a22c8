// Reads a file of calls, and checks all of it before anything is sent.
#pragma once

#include "proto/methods.h"
#include "proto/pack.h"

// More would only scroll the first ones away.
#define ROWS_MAX_REPORTED 20

struct row {
    const struct method *method;
    size_t line;
    size_t offset, size; // of its arguments, in `packed`
};

struct rows {
    struct row *items;
    size_t count, capacity;
    struct pack packed;
};

// False once the user has been told of the bad lines. Close it either way.
bool rows_read(struct rows *rows, FILE *file, const char *file_name);
void rows_close(struct rows *rows);
