// Reads one argument's value as its type. Internal to args.c.
#pragma once

#include "proto/args.h"

struct value_reader {
    struct args *args;
    const struct arg_spec *spec;
    struct cursor cursor;
    struct rpc_error *error;
};

// `token` is the value's first token, already taken and not nil. After a failure the cursor is
// somewhere inside the value.
bool value_read(struct value_reader *reader, const struct token *token, struct cursor start);
