#include "proto/cursor.h"

// What follows each tag from 0xc0 to 0xdf: a big-endian field of `width` bytes, which is the
// value or the size. Only the fixed-size extensions have their size here.
static const struct format {
    uint8_t kind, width, fixed_size;
} formats[32] = {
    [0x00] = {TOKEN_NIL, 0, 0},      [0x02] = {TOKEN_BOOL, 0, 0},
    [0x03] = {TOKEN_BOOL, 0, 0},     [0x04] = {TOKEN_BIN, 1, 0},
    [0x05] = {TOKEN_BIN, 2, 0},      [0x06] = {TOKEN_BIN, 4, 0},
    [0x07] = {TOKEN_EXT, 1, 0},      [0x08] = {TOKEN_EXT, 2, 0},
    [0x09] = {TOKEN_EXT, 4, 0},      [0x0a] = {TOKEN_FLOAT, 4, 0},
    [0x0b] = {TOKEN_FLOAT, 8, 0},    [0x0c] = {TOKEN_UINT, 1, 0},
    [0x0d] = {TOKEN_UINT, 2, 0},     [0x0e] = {TOKEN_UINT, 4, 0},
    [0x0f] = {TOKEN_UINT, 8, 0},     [0x10] = {TOKEN_NEGATIVE, 1, 0},
    [0x11] = {TOKEN_NEGATIVE, 2, 0}, [0x12] = {TOKEN_NEGATIVE, 4, 0},
    [0x13] = {TOKEN_NEGATIVE, 8, 0}, [0x14] = {TOKEN_EXT, 0, 1},
    [0x15] = {TOKEN_EXT, 0, 2},      [0x16] = {TOKEN_EXT, 0, 4},
    [0x17] = {TOKEN_EXT, 0, 8},      [0x18] = {TOKEN_EXT, 0, 16},
    [0x19] = {TOKEN_STR, 1, 0},      [0x1a] = {TOKEN_STR, 2, 0},
    [0x1b] = {TOKEN_STR, 4, 0},      [0x1c] = {TOKEN_ARRAY, 2, 0},
    [0x1d] = {TOKEN_ARRAY, 4, 0},    [0x1e] = {TOKEN_MAP, 2, 0},
    [0x1f] = {TOKEN_MAP, 4, 0},
};

static double float_from_bits(uint64_t bits, unsigned width)
{
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return width == 4 ? (double)narrow.value : wide.value;
}

// The signed formats may hold a number that is not negative.
static void set_signed(struct token *token, uint64_t bits, unsigned width)
{
    uint64_t sign = width == 0 ? 0 : (uint64_t)1 << (8 * width - 1);
    token->kind = bits & sign ? TOKEN_NEGATIVE : TOKEN_UINT;
    token->uint = (bits ^ sign) - sign;
}

enum cursor_status cursor_next_rare(struct cursor *cursor, struct token *token)
{
    *token = (struct token){.kind = TOKEN_NIL};
    const unsigned char *at = cursor->at;
    if (at == cursor->end)
        return CURSOR_SHORT;
    unsigned tag = *at++;
    if (tag < 0x80 || tag >= 0xe0) {
        set_signed(token, tag, 1);
        cursor->at = at;
        return CURSOR_OK;
    }
    if (tag < 0xc0) // cursor_next takes these when they are whole
        return CURSOR_SHORT;
    if (tag == 0xc1)
        return CURSOR_INVALID;

    struct format format = formats[tag - 0xc0];
    if (cursor->end - at < format.width)
        return CURSOR_SHORT;
    uint64_t field = format.fixed_size;
    for (unsigned i = 0; i < format.width; i++)
        field = field << 8 | *at++;

    token->kind = format.kind;
    switch (token->kind) {
    case TOKEN_NIL:
        break;
    case TOKEN_BOOL:
        token->flag = tag == 0xc3;
        break;
    case TOKEN_UINT:
        token->uint = field;
        break;
    case TOKEN_NEGATIVE:
        set_signed(token, field, format.width);
        break;
    case TOKEN_FLOAT:
        token->real = float_from_bits(field, format.width);
        break;
    case TOKEN_ARRAY:
    case TOKEN_MAP:
        token->size = (uint32_t)field;
        break;
    case TOKEN_STR:
    case TOKEN_BIN:
    case TOKEN_EXT:
        token->size = (uint32_t)field;
        field += token->kind == TOKEN_EXT;
        if ((uint64_t)(cursor->end - at) < field)
            return CURSOR_SHORT;
        at += field;
        token->bytes = (const char *)at - token->size;
        break;
    }
    cursor->at = at;
    return CURSOR_OK;
}

struct text cursor_skip(struct cursor *cursor)
{
    struct cursor start = *cursor;
    struct token token;
    for (uint64_t left = 1; left > 0 && cursor_next(cursor, &token) == CURSOR_OK; left--)
        left += token_children(&token);
    return cursor_since(start, *cursor);
}

struct text cursor_lookup(struct text map, const char *key)
{
    struct cursor cursor = cursor_over(map);
    struct token header = cursor_take(&cursor);
    for (uint32_t i = 0; header.kind == TOKEN_MAP && i < header.size; i++) {
        struct cursor at_key = cursor_over(cursor_skip(&cursor));
        struct token name = cursor_take(&at_key);
        struct text value = cursor_skip(&cursor);
        if (token_is_string(&name) && text_is(token_text(&name), key))
            return value;
    }
    return text_of("");
}

bool token_number(const struct token *token, double *number)
{
    if (token->kind == TOKEN_UINT)
        *number = (double)token->uint;
    else if (token->kind == TOKEN_NEGATIVE)
        *number = (double)token->negative;
    else if (token->kind == TOKEN_FLOAT)
        *number = token->real;
    else
        return false;
    return true;
}

const char *token_describe(const struct token *token)
{
    static const char *const words[] = {
        [TOKEN_NIL] = "nil",         [TOKEN_BOOL] = "a boolean",
        [TOKEN_UINT] = "an integer", [TOKEN_NEGATIVE] = "an integer",
        [TOKEN_FLOAT] = "a float",   [TOKEN_STR] = "a string",
        [TOKEN_BIN] = "a string",    [TOKEN_EXT] = "an extension value",
        [TOKEN_ARRAY] = "a list",    [TOKEN_MAP] = "a map",
    };
    return words[token->kind];
}
