// Ids and lists of them. One that is misread becomes an NPC or a thing that nobody meant.
#pragma once

#include "client/cli/import/options.h"
#include "client/cli/spelling.h"
#include "proto/methods.h"

// For an argument that spec_holds_ids. NULL with an error. In a table, `value` is a cell, or a list
// of the cells that --map has joined.
json_t *ids_value(const struct import_options *options, const struct arg_spec *spec, json_t *value,
                  bool is_table, struct rpc_error *error);

// Whether it is some spelling of a whole number, such as "007" or "7,0". Gives its digits.
bool ids_whole_number(const char *id, char digits[SPELLING_MAX]);

// False if a line's `to` may be several people, none of whom would then hear it.
bool ids_check_addressee(const struct import_options *options, struct text text,
                         struct rpc_error *error);
