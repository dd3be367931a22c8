#include "proto/json_printer.h"

#include "proto/base64.h"
#include "proto/cursor.h"

#include <math.h>

struct json_printer {
    struct pack *text;
    enum json_layout layout;
    unsigned depth;
};

static inline void add(struct json_printer *out, struct text text)
{
    pack_raw(out->text, text);
}

static void add_char(struct json_printer *out, char character)
{
    *pack_extend(out->text, 1) = character;
}

static void add_string(struct json_printer *out, struct text text)
{
    add_char(out, '"');
    size_t start = 0;
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte >= ' ' && byte != '"' && byte != '\\')
            continue;
        add(out, (struct text){text.data + start, i - start});
        start = i + 1;
        static const char named[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
        const char *found = byte ? strchr(named, byte) : NULL;
        char escape[8] = "\\";
        if (found)
            escape[1] = letters[found - named];
        else
            snprintf(escape, sizeof escape, "\\u%04X", byte);
        add(out, text_of(escape));
    }
    add(out, (struct text){text.data + start, text.size - start});
    add_char(out, '"');
}

static void add_base64(struct json_printer *out, struct text bytes)
{
    add_char(out, '"');
    size_t start = pack_bytes(out->text).size;
    char *letters = pack_extend(out->text, BASE64_ROOM(bytes.size));
    pack_truncate(out->text, start + base64_encode(bytes, letters));
    add_char(out, '"');
}

static void add_integer(struct json_printer *out, bool negative, uint64_t bits)
{
    uint64_t number = negative ? -bits : bits;
    char digits[21];
    size_t start = sizeof digits;
    do
        digits[--start] = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    if (negative)
        digits[--start] = '-';
    add(out, (struct text){digits + start, sizeof digits - start});
}

// With 15 digits if those read back the same, and never in the form of an integer.
static void add_real(struct json_printer *out, double real)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", real);
    if (strtod(digits, NULL) != real)
        snprintf(digits, sizeof digits, "%.17g", real);
    // A game that links the library may have set a locale whose decimal point is something else.
    size_t whole = strspn(digits, "-0123456789");
    const char *rest = digits + whole + strcspn(digits + whole, "0123456789e");
    add(out, (struct text){digits, whole});
    if (*rest != 'e')
        add_char(out, '.');
    add(out, text_of(*rest ? rest : "0"));
}

static void add_value(struct json_printer *out, struct cursor *cursor, bool in_key);

// Within a key that is itself a list or a map, keys are not quoted again: each level of quoting
// would double the backslashes.
static void add_key(struct json_printer *out, struct cursor *cursor, bool in_key)
{
    struct cursor ahead = *cursor;
    struct token token = cursor_take(&ahead);
    if (in_key || token_is_string(&token)) {
        add_value(out, cursor, in_key);
        return;
    }
    struct pack spelt;
    pack_init(&spelt);
    add_value(&(struct json_printer){&spelt}, cursor, true);
    add_string(out, pack_bytes(&spelt));
    pack_close(&spelt);
}

static void begin_line(struct json_printer *out)
{
    add_char(out, '\n');
    for (unsigned i = 0; i < out->depth; i++)
        add(out, text_of("  "));
}

static void add_members(struct json_printer *out, struct cursor *cursor,
                        const struct token *container, bool in_key)
{
    bool is_map = container->kind == TOKEN_MAP;
    add_char(out, is_map ? '{' : '[');
    out->depth++;
    for (uint32_t i = 0; i < container->size; i++) {
        if (i > 0)
            add(out, (struct text){", ", out->layout == LAYOUT_SPACED ? 2 : 1});
        if (out->layout == LAYOUT_INDENTED)
            begin_line(out);
        if (is_map) {
            add_key(out, cursor, in_key);
            add(out, (struct text){": ", out->layout == LAYOUT_COMPACT ? 1 : 2});
        }
        add_value(out, cursor, in_key);
    }
    out->depth--;
    if (out->layout == LAYOUT_INDENTED && container->size > 0)
        begin_line(out);
    add_char(out, is_map ? '}' : ']');
}

static void add_value(struct json_printer *out, struct cursor *cursor, bool in_key)
{
    struct token token = cursor_take(cursor);
    switch (token.kind) {
    case TOKEN_NIL:
        add(out, text_of("null"));
        break;
    case TOKEN_BOOL:
        add(out, text_of(token.flag ? "true" : "false"));
        break;
    case TOKEN_UINT:
        add_integer(out, false, token.uint);
        break;
    case TOKEN_NEGATIVE:
        add_integer(out, true, (uint64_t)token.negative);
        break;
    case TOKEN_FLOAT:
        if (isfinite(token.real))
            add_real(out, token.real);
        else
            add(out, text_of("null"));
        break;
    case TOKEN_STR:
        (text_is_utf8(token_text(&token)) ? add_string : add_base64)(out, token_text(&token));
        break;
    case TOKEN_BIN:
        add_base64(out, token_text(&token));
        break;
    case TOKEN_EXT:
        add(out, text_of("{\"ext\":"));
        add_integer(out, (int8_t)token.bytes[-1] < 0, (uint64_t)(int8_t)token.bytes[-1]);
        add(out, text_of(",\"base64\":"));
        add_base64(out, token_text(&token));
        add_char(out, '}');
        break;
    case TOKEN_ARRAY:
    case TOKEN_MAP:
        add_members(out, cursor, &token, in_key);
        break;
    }
}

void json_print(struct pack *text, struct text encoded, enum json_layout layout)
{
    struct cursor cursor = cursor_over(encoded);
    add_value(&(struct json_printer){text, layout}, &cursor, false);
}
