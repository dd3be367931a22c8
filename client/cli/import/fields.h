// From a row's named fields to a method and its arguments.
#pragma once

#include "client/cli/import/options.h"
#include "proto/methods.h"

// Whether --map reads that column.
bool field_is_mapped(const struct import_options *options, const char *column);

// The write that a `method` field names. Without one it is that of --set, or else `say` if the
// keys of `supplied` are those of a line, or else `do`.
const struct method *field_method(const struct import_options *options, const json_t *name,
                                  const json_t *supplied, struct rpc_error *error);

// Applies --map, --ignore and --set, and uses up `fields`. With `group_marks` (see cell_number)
// they are a table's cells, and get their types here. Times stay as they were written.
json_t *fields_to_args(const struct import_options *options, json_t *fields,
                       const char *group_marks, const struct method **method,
                       struct rpc_error *error);
