// What people and programs write in a cell that has no value, such as N/A.
#pragma once

#include "client/cli/import/options.h"
#include "proto/methods.h"

enum verdict {
    KEEP,
    DROP,
    REFUSE, // with an error: it could be a value, or stand for none
};

// Whether it is worth finding the argument, to judge the text by.
bool placeholder_is_possible(const struct import_options *options, struct text text);

enum verdict placeholder_judge(const struct import_options *options, const struct arg_spec *spec,
                               struct text text, bool is_table, struct rpc_error *error);
