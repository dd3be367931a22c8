// From the text of a table's cell to the value that an argument takes.
#pragma once

#include "proto/methods.h"

#include <jansson.h>

enum number_reading {
    NUMBER_READ,
    NUMBER_NONE,
    NUMBER_AMBIGUOUS, // "1,234": a thousand and more, or one and a bit
};

// Takes a decimal point or comma. `group_marks` are those of the two that might instead separate
// thousands.
enum number_reading cell_number(struct text text, const char *group_marks, double *number);

// NULL with an error. What is left to check, args_read checks.
json_t *cell_value(const struct arg_spec *spec, struct text text, const char *group_marks,
                   struct rpc_error *error);

// Turns the items of a JSON array that are numbers in quotes into numbers.
void cell_unquote_numbers(json_t *array);

// The value of a column such as `attrs.hair`, where `spec` is that of `attrs`.
json_t *cell_member(const struct arg_spec *spec, struct text text, struct rpc_error *error);

// Trimmed, and with plain spaces for the no-break ones of text that was pasted from a page.
json_t *cell_tidied(struct text text);

// NULL unless it is JSON.
json_t *cell_json(struct text text);

bool cell_refuse_ambiguous(const char *name, struct text text, struct rpc_error *error);

// A number or a flag.
static inline bool spec_is_scalar(const struct arg_spec *spec)
{
    enum shape shape = type_infos[spec->type].shape;
    return shape == SHAPE_INTEGER || shape == SHAPE_TIME || shape == SHAPE_NUMBER ||
           shape == SHAPE_FLAG;
}

static inline bool spec_is_list(const struct arg_spec *spec)
{
    enum shape shape = type_infos[spec->type].shape;
    return shape == SHAPE_NAMES || shape == SHAPE_THINGS || shape == SHAPE_VALUES;
}

// An id, or a list of things that have one. A task's path is free text.
static inline bool spec_holds_ids(const struct arg_spec *spec)
{
    return spec->type == TYPE_ID || spec->type == TYPE_EPISODE ||
           (spec_is_list(spec) && spec->type != TYPE_PATH && spec->type != TYPE_VALUES);
}

static inline bool spec_is_map(const struct arg_spec *spec)
{
    enum shape shape = type_infos[spec->type].shape;
    return shape == SHAPE_ATTRIBUTES || shape == SHAPE_LEVELS || shape == SHAPE_VALUE ||
           shape == SHAPE_MAP;
}
