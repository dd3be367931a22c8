// Reads one argument's value as its type. Internal to args.c.
#pragma once

#include "proto/args.h"

// args_read takes everything that it calls into itself, except errors and the rarer types.
#define OUT_OF_LINE __attribute__((noinline))

struct value_reader {
    struct args *args;
    struct args_room *room;
    const struct arg_spec *spec;
    struct cursor cursor;
    struct rpc_error *error;
    bool cut_short; // or it met bytes that are not MessagePack
};

// Nil, if there is no whole token left.
static ALWAYS_INLINE struct token reader_take(struct value_reader *reader)
{
    struct token token;
    if (cursor_next(&reader->cursor, &token) == CURSOR_OK)
        return token;
    reader->cut_short = true;
    return (struct token){.kind = TOKEN_NIL};
}

// `token` is the value's first token, already taken and not nil. After a failure the cursor is
// somewhere inside the value.
bool value_read(struct value_reader *reader, const struct token *token, struct cursor start);
