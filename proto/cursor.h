// A bounds-checked MessagePack reader that allocates nothing. msgpack-c reserves memory for
// whatever length a header claims, so a stranger's bytes are only ever read through this.
#pragma once

#include "common/text.h"

#include <stdint.h>

enum token_kind {
    TOKEN_NIL,
    TOKEN_BOOL,
    TOKEN_UINT,
    TOKEN_NEGATIVE,
    TOKEN_FLOAT,
    TOKEN_STR,
    TOKEN_BIN,
    TOKEN_EXT,
    TOKEN_ARRAY,
    TOKEN_MAP,
};

// One scalar, or the header of an array or map.
struct token {
    enum token_kind kind;
    uint32_t size; // bytes of a str, bin or ext; items of an array; pairs of a map
    union {
        bool flag;
        uint64_t uint;
        int64_t negative;
        double real;
        const char *bytes; // an ext's type is at bytes[-1]
    };
};

struct cursor {
    const unsigned char *at;
    const unsigned char *end;
};

enum cursor_status {
    CURSOR_OK,
    CURSOR_SHORT, // the cursor has not moved; `size` is the payload claimed, if that is known
    CURSOR_INVALID,
};

static inline struct cursor cursor_over(struct text span)
{
    const unsigned char *start = (const unsigned char *)span.data;
    return (struct cursor){start, start + span.size};
}

// The bytes between an earlier copy of a cursor and the cursor now.
static inline struct text cursor_since(struct cursor earlier, struct cursor now)
{
    return (struct text){(const char *)earlier.at, (size_t)(now.at - earlier.at)};
}

enum cursor_status cursor_next_rare(struct cursor *cursor, struct token *token);

// Short strings, containers and unsigned integers are most of any message, so they are read inline.
static ALWAYS_INLINE enum cursor_status cursor_next(struct cursor *cursor, struct token *token)
{
    if (cursor->end - cursor->at > 0) {
        unsigned tag = *cursor->at;
        if ((tag & 0xe0) == 0xa0 && cursor->end - cursor->at > (long)(tag & 0x1f)) {
            token->kind = TOKEN_STR;
            token->size = tag & 0x1f;
            token->bytes = (const char *)cursor->at + 1;
            cursor->at += 1 + token->size;
            return CURSOR_OK;
        }
        if ((tag & 0xe0) == 0x80) {
            *token = (struct token){.kind = tag & 0x10 ? TOKEN_ARRAY : TOKEN_MAP, .size = tag & 15};
            cursor->at++;
            return CURSOR_OK;
        }
        if (tag < 0x80 || (tag == 0xce && cursor->end - cursor->at > 4)) {
            const unsigned char *at = cursor->at;
            *token = (struct token){.kind = TOKEN_UINT, .uint = tag};
            if (tag == 0xce)
                token->uint =
                    (uint32_t)at[1] << 24 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 8 | at[4];
            cursor->at += tag == 0xce ? 5 : 1;
            return CURSOR_OK;
        }
    }
    // A copy, so that the caller's cursor can stay in registers on the paths above.
    struct cursor moved = *cursor;
    struct token rare;
    enum cursor_status status = cursor_next_rare(&moved, &rare);
    *cursor = moved;
    *token = rare;
    return status;
}

// For bytes that frame_scan has passed. Past their end it gives nil.
static inline struct token cursor_take(struct cursor *cursor)
{
    struct token token;
    if (cursor_next(cursor, &token) != CURSOR_OK)
        token = (struct token){.kind = TOKEN_NIL};
    return token;
}

// How many values belong to the token and follow it.
static inline uint64_t token_children(const struct token *token)
{
    if (token->kind == TOKEN_ARRAY)
        return token->size;
    return token->kind == TOKEN_MAP ? 2 * (uint64_t)token->size : 0;
}

static inline bool token_is_string(const struct token *token)
{
    return token->kind == TOKEN_STR || token->kind == TOKEN_BIN;
}

static inline struct text token_text(const struct token *token)
{
    return (struct text){token->bytes, token->size};
}

// Steps over one whole value, and gives its bytes.
struct text cursor_skip(struct cursor *cursor);

// Finds a string key in an encoded map. The result is empty if there is no such key.
struct text cursor_lookup(struct text map, const char *key);

// False unless the token is an integer or a float.
bool token_number(const struct token *token, double *number);

// "a string", "a list" and so on, for error messages.
const char *token_describe(const struct token *token);
