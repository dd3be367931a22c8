// Reads a request's JSON into calls: for each, a method's name and then its arguments, packed.
//
// jansson's tree of a value can be many times the size of its text. So a batch is parsed an item at
// a time, and the values in each are counted first.
#pragma once

#include "proto/errors.h"
#include "proto/pack.h"

#define BODY_MAX_VALUES 65536 // in one call

struct body {
    struct text text;
    size_t offset, item_count;
    bool is_read; // to its end
};

struct body body_over(struct text text);

// All of it, as one method's arguments.
bool body_read_args(struct body *body, struct text method, struct pack *calls,
                    struct rpc_error *error);

// The next item of a batch, if there is one.
bool body_read_item(struct body *body, struct pack *calls, struct rpc_error *error);
