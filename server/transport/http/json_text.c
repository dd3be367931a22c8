#include "server/transport/http/json_text.h"

#include "proto/base64.h"
#include "proto/json.h"
#include "server/service/reply.h"

#include <inttypes.h>
#include <math.h>

static void add_char(struct buffer *out, char character)
{
    buffer_add(out, (struct text){&character, 1});
}

static void add_string(struct buffer *out, struct text text)
{
    add_char(out, '"');
    size_t start = 0;
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte >= ' ' && byte != '"' && byte != '\\')
            continue;
        buffer_add(out, (struct text){text.data + start, i - start});
        start = i + 1;
        if (byte >= ' ' || byte == '\n')
            buffer_add(out, (struct text){(char[]){'\\', (char)(byte == '\n' ? 'n' : byte)}, 2});
        else
            buffer_print(out, "\\u%04x", byte);
    }
    buffer_add(out, (struct text){text.data + start, text.size - start});
    add_char(out, '"');
}

static void add_base64(struct buffer *out, struct text bytes)
{
    add_char(out, '"');
    char *letters = (char *)buffer_reserve(out, BASE64_ROOM(bytes.size));
    out->size += base64_encode(bytes, letters);
    add_char(out, '"');
}

static void add_digits(struct buffer *out, uint64_t number)
{
    char digits[20];
    size_t start = sizeof digits;
    do
        digits[--start] = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    buffer_add(out, (struct text){digits + start, sizeof digits - start});
}

// With 15 digits if those read back the same, and never in the form of an integer.
static void add_real(struct buffer *out, double real)
{
    char digits[32] = "null";
    if (isfinite(real)) {
        snprintf(digits, sizeof digits, "%.15g", real);
        if (strtod(digits, NULL) != real)
            snprintf(digits, sizeof digits, "%.17g", real);
    }
    buffer_add(out, text_of(digits));
    if (isfinite(real) && !strpbrk(digits, ".e"))
        buffer_add(out, text_of(".0"));
}

static void add_value(struct buffer *out, struct cursor *cursor, bool in_key);

// Within a key that is itself a list or a map, keys are not quoted again: each level of quoting
// would double the backslashes.
static void add_key(struct buffer *out, struct cursor *cursor, bool in_key)
{
    struct cursor ahead = *cursor;
    struct token token = cursor_take(&ahead);
    if (in_key || token_is_string(&token)) {
        add_value(out, cursor, in_key);
        return;
    }
    struct buffer spelt = {0};
    add_value(&spelt, cursor, true);
    add_string(out, (struct text){buffer_text(&spelt).data, spelt.size});
    buffer_close(&spelt);
}

static void add_members(struct buffer *out, struct cursor *cursor, const struct token *container,
                        bool in_key)
{
    bool is_map = container->kind == TOKEN_MAP;
    add_char(out, is_map ? '{' : '[');
    for (uint32_t i = 0; i < container->size; i++) {
        if (i > 0)
            add_char(out, ',');
        if (is_map) {
            add_key(out, cursor, in_key);
            add_char(out, ':');
        }
        add_value(out, cursor, in_key);
    }
    add_char(out, is_map ? '}' : ']');
}

static void add_value(struct buffer *out, struct cursor *cursor, bool in_key)
{
    struct token token = cursor_take(cursor);
    switch (token.kind) {
    case TOKEN_NIL:
        buffer_add(out, text_of("null"));
        break;
    case TOKEN_BOOL:
        buffer_add(out, text_of(token.flag ? "true" : "false"));
        break;
    case TOKEN_UINT:
        add_digits(out, token.uint);
        break;
    case TOKEN_NEGATIVE:
        buffer_print(out, "%" PRId64, token.negative);
        break;
    case TOKEN_FLOAT:
        add_real(out, token.real);
        break;
    case TOKEN_STR:
        (text_is_utf8(token_text(&token)) ? add_string : add_base64)(out, token_text(&token));
        break;
    case TOKEN_BIN:
        add_base64(out, token_text(&token));
        break;
    case TOKEN_EXT:
        buffer_print(out, "{\"ext\":%d,\"base64\":", (int8_t)token.bytes[-1]);
        add_base64(out, token_text(&token));
        add_char(out, '}');
        break;
    case TOKEN_ARRAY:
    case TOKEN_MAP:
        add_members(out, cursor, &token, in_key);
        break;
    }
}

void json_text_add(struct buffer *out, struct text encoded)
{
    struct cursor cursor = cursor_over(encoded);
    add_value(out, &cursor, false);
}

void json_text_add_refusal(struct buffer *out, const struct rpc_error *error)
{
    struct pack packed;
    pack_init(&packed);
    struct pack_map wrapper = pack_map(&packed);
    pack_error(pack_key(&wrapper, "error"), error);
    json_text_add(out, pack_bytes(&packed));
    add_char(out, '\n');
    pack_close(&packed);
}
