// YAML as JSON, with the line of each key. Plain values are read as in YAML 1.2, so `no` is a word.
#pragma once

#include "common/text.h"
#include "store/base.h"

#include <jansson.h>

struct yaml_reading {
    json_t *value; // NULL on failure
    json_t *lines; // from each key's dotted path to its line
    size_t line;   // of the failure
    struct fault fault;
};

struct yaml_reading yaml_read(struct text text);
void yaml_reading_close(struct yaml_reading *reading);

// The line of the key, or else of the nearest one above it. 0 if there is none.
size_t yaml_line_of(const struct yaml_reading *reading, const char *path);
