#include "proto/json.h"

#include "proto/base64.h"
#include "proto/cursor.h"
#include "proto/json_printer.h"

#include <math.h>

// Far deeper than any message may be; it only keeps the recursion off the end of the stack.
#define MAX_DEPTH 64

void pack_json(struct pack *pack, const json_t *value)
{
    json_t *container = (json_t *)value; // jansson's iterators are not const
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        msgpack_pack_map(&pack->packer, json_object_size(value));
        for (void *at = json_object_iter(container); at;
             at = json_object_iter_next(container, at)) {
            pack_string(pack, json_object_iter_key(at));
            pack_json(pack, json_object_iter_value(at));
        }
        break;
    case JSON_ARRAY:
        pack_array(pack, json_array_size(value));
        for (size_t i = 0; i < json_array_size(value); i++)
            pack_json(pack, json_array_get(value, i));
        break;
    case JSON_STRING:
        pack_text(pack, (struct text){json_string_value(value), json_string_length(value)});
        break;
    case JSON_INTEGER:
        pack_int(pack, json_integer_value(value));
        break;
    case JSON_REAL:
        pack_double(pack, json_real_value(value));
        break;
    case JSON_TRUE:
    case JSON_FALSE:
        pack_bool(pack, json_is_true(value));
        break;
    case JSON_NULL:
        pack_nil(pack);
        break;
    }
}

static json_t *base64(struct text bytes)
{
    char *letters = malloc(BASE64_ROOM(bytes.size));
    json_t *text = letters ? json_stringn(letters, base64_encode(bytes, letters)) : NULL;
    free(letters);
    return text;
}

static json_t *convert(struct cursor *cursor, unsigned depth);

static json_t *convert_map(struct cursor *cursor, uint32_t pairs, unsigned depth)
{
    json_t *object = json_object();
    for (uint32_t i = 0; i < pairs; i++) {
        json_t *key = convert(cursor, depth);
        json_t *value = convert(cursor, depth);
        if (json_is_string(key) && strlen(json_string_value(key)) == json_string_length(key)) {
            json_object_set_new(object, json_string_value(key), value);
        } else {
            char *spelt = json_spell(key, JSON_COMPACT);
            json_object_set_new(object, spelt, value);
            free(spelt);
        }
        json_decref(key);
    }
    return object;
}

static json_t *convert(struct cursor *cursor, unsigned depth)
{
    if (depth > MAX_DEPTH) {
        cursor_skip(cursor);
        return json_null();
    }
    struct token token = cursor_take(cursor);
    switch (token.kind) {
    case TOKEN_NIL:
        break;
    case TOKEN_BOOL:
        return json_boolean(token.flag);
    case TOKEN_UINT:
        return token.uint > INT64_MAX ? json_real((double)token.uint)
                                      : json_integer((json_int_t)token.uint);
    case TOKEN_NEGATIVE:
        return json_integer(token.negative);
    case TOKEN_FLOAT:
        return isfinite(token.real) ? json_real(token.real) : json_null();
    case TOKEN_STR:
    case TOKEN_BIN:
        return text_is_utf8(token_text(&token)) ? json_stringn(token.bytes, token.size)
                                                : base64(token_text(&token));
    case TOKEN_EXT:
        return json_pack("{s:i, s:o}", "ext", (int8_t)token.bytes[-1], "base64",
                         base64(token_text(&token)));
    case TOKEN_ARRAY: {
        json_t *array = json_array();
        for (uint32_t i = 0; i < token.size; i++)
            json_array_append_new(array, convert(cursor, depth + 1));
        return array;
    }
    case TOKEN_MAP:
        return convert_map(cursor, token.size, depth + 1);
    }
    return json_null();
}

json_t *json_from_packed(struct text encoded)
{
    struct cursor cursor = cursor_over(encoded);
    return convert(&cursor, 0);
}

char *json_spell(const json_t *value, size_t flags)
{
    if (!value)
        return NULL;
    struct pack packed, text;
    pack_init(&packed);
    pack_init(&text);
    pack_json(&packed, value);
    enum json_layout layout = flags == JSON_COMPACT ? LAYOUT_COMPACT
                              : flags               ? LAYOUT_INDENTED
                                                    : LAYOUT_SPACED;
    json_print(&text, pack_bytes(&packed), layout);
    pack_close(&packed);
    pack_tag(&text, '\0');
    return text.buffer.data;
}
