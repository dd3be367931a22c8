#include "proto/values.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define FILE_NAME_MAX 100

static const struct type_info *type_of(const struct value_reader *reader)
{
    return &type_infos[reader->spec->type];
}

OUT_OF_LINE static bool refuse(struct value_reader *reader, const char *found)
{
    const char *name = reader->spec->name;
    return rpc_fail(reader->error, RPC_BAD_REQUEST, name, "`%s` must be %s, but %s", name,
                    type_of(reader)->description, found);
}

OUT_OF_LINE static bool refuse_kind(struct value_reader *reader, const char *verb,
                                    const struct token *token)
{
    refuse(reader, verb);
    rpc_explain(reader->error, " %s", token_describe(token));
    return false;
}

OUT_OF_LINE static bool refuse_overflow(struct value_reader *reader)
{
    return rpc_fail(reader->error, RPC_TOO_LARGE, reader->spec->name,
                    "`%s` has far more items than `%s` allows", reader->spec->name,
                    limit_infos[type_of(reader)->limit].rule);
}

static void measure(struct value_reader *reader, enum limit limit, size_t amount)
{
    if (limit != LIMIT_NONE && amount > reader->args->largest[limit]) {
        reader->args->largest[limit] = (uint32_t)amount;
        reader->args->largest_in[limit] = reader->spec;
    }
}

static bool is_whole(double number)
{
    return fabs(number) <= (double)WIRE_MAX_INTEGER && number == floor(number);
}

// The shortest digits that read back as the same number. An integer has no decimal point.
static bool spell_number(struct value_reader *reader, const struct token *token, struct text *text)
{
    if (reader->room->number_count == ARGS_MAX_ITEMS)
        return refuse_overflow(reader);
    char *digits = reader->room->numbers[reader->room->number_count++];
    if (token->kind == TOKEN_UINT) {
        snprintf(digits, ARGS_NUMBER_TEXT_MAX, "%" PRIu64, token->uint);
    } else if (token->kind == TOKEN_NEGATIVE) {
        snprintf(digits, ARGS_NUMBER_TEXT_MAX, "%" PRId64, token->negative);
    } else if (is_whole(token->real)) {
        snprintf(digits, ARGS_NUMBER_TEXT_MAX, "%" PRId64, (int64_t)token->real);
    } else {
        // An engine's 32-bit 0.1 should read "0.1" too.
        bool single = (double)(float)token->real == token->real;
        for (int precision = 1; precision <= 17; precision++) {
            snprintf(digits, ARGS_NUMBER_TEXT_MAX, "%.*g", precision, token->real);
            if ((single ? (double)strtof(digits, NULL) : strtod(digits, NULL)) == token->real)
                break;
        }
    }
    *text = text_of(digits);
    return true;
}

static ALWAYS_INLINE bool read_string(struct value_reader *reader, const struct token *token,
                                      enum limit limit, struct text *text)
{
    *text = token_text(token);
    measure(reader, limit, text->size);
    bool is_beyond_any_limit =
        limit == LIMIT_NAME_BYTES && text->size > UINT16_MAX; // so not worth the time
    return is_beyond_any_limit || text_is_utf8(*text) || refuse(reader, "it is not valid UTF-8");
}

OUT_OF_LINE static bool read_odd_name(struct value_reader *reader, struct token token,
                                      const char *verb, struct text *name)
{
    if (token_is_string(&token)) {
        refuse(reader, verb);
        rpc_explain(reader->error, " an empty string");
        return false;
    }
    if (token.kind == TOKEN_UINT || token.kind == TOKEN_NEGATIVE ||
        (token.kind == TOKEN_FLOAT && is_whole(token.real)))
        return spell_number(reader, &token, name);
    return refuse_kind(reader, verb, &token);
}

// `verb` says where the token stands: "it is" the argument, or the argument "holds" it.
static ALWAYS_INLINE bool read_name(struct value_reader *reader, const struct token *token,
                                    const char *verb, struct text *name)
{
    return token_is_string(token) && token->size > 0
               ? read_string(reader, token, LIMIT_NAME_BYTES, name)
               : read_odd_name(reader, *token, verb, name);
}

// Such a name becomes part of a path, so it can hold no separator and cannot be "..".
OUT_OF_LINE static bool read_file_name(struct value_reader *reader, const struct token *token,
                                       struct text *name)
{
    if (!read_name(reader, token, "it is", name))
        return false;
    bool safe = name->size <= FILE_NAME_MAX && name->data[0] != '.';
    for (size_t i = 0; safe && i < name->size; i++) {
        unsigned char letter = (unsigned char)name->data[i];
        safe =
            letter < 0x80 && (isalnum(letter) || letter == '-' || letter == '_' || letter == '.');
    }
    if (!safe) {
        refuse(reader, "it is");
        rpc_explain(reader->error, " \"%.*s\"", TEXT_QUOTE(*name));
    }
    return safe;
}

static bool read_number(struct value_reader *reader, const struct token *token, union arg *value)
{
    const struct type_info *type = type_of(reader);
    double number;
    if (!token_number(token, &number))
        return refuse_kind(reader, "it is", token);
    // 2^53 + 1 rounds to 2^53 as a double.
    bool rounded = (token->kind == TOKEN_UINT && token->uint > (uint64_t)WIRE_MAX_INTEGER) ||
                   (token->kind == TOKEN_NEGATIVE && token->negative < -WIRE_MAX_INTEGER);
    if (rounded || !(number >= type->min && number <= type->max) ||
        (type->shape == SHAPE_INTEGER && token->kind == TOKEN_FLOAT && !is_whole(number))) {
        refuse(reader, "it is");
        rpc_explain(reader->error, " %.15g", number);
        return false;
    }
    if (type->shape == SHAPE_NUMBER)
        value->number = number;
    else
        value->integer = (int64_t)number;
    return true;
}

static bool read_names(struct value_reader *reader, const struct token *token,
                       struct arg_list *list)
{
    struct args_room *room = reader->room;
    // Some encoders cannot tell an empty list from an empty map.
    bool is_list = token->kind == TOKEN_ARRAY || (token->kind == TOKEN_MAP && token->size == 0);
    size_t count = is_list ? token->size : 1;
    if (count > ARGS_MAX_ITEMS - room->item_count)
        return refuse_overflow(reader);
    if ((double)count < type_of(reader)->min)
        return refuse(reader, "it is an empty list");
    struct text *items = room->items + room->item_count;
    room->item_count += count;
    *list = (struct arg_list){items, count};
    measure(reader, type_of(reader)->limit, count);
    if (!is_list)
        return read_name(reader, token, "it is", items);
    for (size_t i = 0; i < count; i++) {
        struct token item = reader_take(reader);
        if (!read_name(reader, &item, "it holds", &items[i]))
            return false;
    }
    return true;
}

// `token` is NULL for the place-holder of an empty list.
static bool add_attribute(struct value_reader *reader, struct arg_attribute attribute,
                          const struct token *token)
{
    double number;
    bool sound = true;
    if (reader->room->attribute_count == ARGS_MAX_ITEMS)
        return refuse_overflow(reader);
    if (!token)
        attribute.value = (struct text){NULL, 0};
    else if (token_is_string(token))
        sound = read_string(reader, token, LIMIT_TEXT_BYTES, &attribute.value);
    else if (token->kind == TOKEN_BOOL)
        attribute.value = text_of(token->flag ? "true" : "false");
    else if (token_number(token, &number) && isfinite(number))
        sound = spell_number(reader, token, &attribute.value);
    else
        sound = refuse_kind(reader, "it holds", token);
    if (!sound && attribute.name.data)
        rpc_explain(reader->error, " under \"%.*s\"", TEXT_QUOTE(attribute.name));
    reader->room->attributes[reader->room->attribute_count++] = attribute;
    return sound;
}

static bool read_values(struct value_reader *reader, struct text name, struct token value)
{
    struct arg_attribute attribute = {name, .in_list = value.kind == TOKEN_ARRAY};
    if (!attribute.in_list)
        return add_attribute(reader, attribute, &value);
    for (uint32_t i = 0; i < value.size; i++) {
        struct token member = reader_take(reader);
        if (!add_attribute(reader, attribute, &member))
            return false;
    }
    return value.size > 0 || add_attribute(reader, attribute, NULL);
}

static bool add_level(struct value_reader *reader, struct text name, const struct token *token)
{
    double amount = token->kind == TOKEN_BOOL && token->flag;
    if (token->kind != TOKEN_BOOL && !token_number(token, &amount)) {
        refuse_kind(reader, "it holds", token);
    } else if (!(amount >= 0 && amount <= 1)) {
        refuse(reader, "it holds");
        rpc_explain(reader->error, " %.15g", amount);
    } else {
        return add_attribute(reader, (struct arg_attribute){name, .amount = amount}, NULL);
    }
    rpc_explain(reader->error, " under \"%.*s\"", TEXT_QUOTE(name));
    return false;
}

static bool read_attribute(struct value_reader *reader)
{
    struct text name;
    struct token key = reader_take(reader);
    if (!read_name(reader, &key, "it has a key that is", &name))
        return false;
    struct token value = reader_take(reader);
    if (value.kind == TOKEN_NIL)
        return true;
    return type_of(reader)->shape == SHAPE_LEVELS ? add_level(reader, name, &value)
                                                  : read_values(reader, name, value);
}

static bool is_map(const struct token *token)
{
    return token->kind == TOKEN_MAP || (token->kind == TOKEN_ARRAY && token->size == 0);
}

OUT_OF_LINE static bool read_attributes(struct value_reader *reader, const struct token *token,
                                        union arg *value)
{
    bool named = type_of(reader)->shape != SHAPE_VALUES;
    if (named && !is_map(token))
        return refuse_kind(reader, "it is", token);
    size_t first = reader->room->attribute_count;
    if (!named && !read_values(reader, (struct text){0}, *token))
        return false;
    for (uint32_t i = 0; named && i < token->size; i++) {
        if (!read_attribute(reader))
            return false;
    }
    value->attributes.items = reader->room->attributes + first;
    value->attributes.count = reader->room->attribute_count - first;
    measure(reader, type_of(reader)->limit, value->attributes.count);
    return true;
}

static bool read_thing(struct value_reader *reader, const struct token *token, const char *verb)
{
    struct arg_attribute thing = {0};
    if (token->kind != TOKEN_MAP)
        return read_name(reader, token, verb, &thing.name) && add_attribute(reader, thing, NULL);
    struct token state = {TOKEN_NIL};
    for (uint32_t i = 0; i < token->size; i++) {
        struct token key = reader_take(reader);
        struct token value = reader_take(reader);
        bool is_id = token_is_string(&key) && text_is(token_text(&key), "id");
        if (!is_id && !(token_is_string(&key) && text_is(token_text(&key), "state")))
            return refuse(reader, "one has another key");
        if (token_children(&value) > 0)
            return refuse_kind(reader, "one holds", &value);
        if (is_id && !read_name(reader, &value, "one's `id` is", &thing.name))
            return false;
        state = is_id ? state : value;
    }
    return thing.name.data ? add_attribute(reader, thing, state.kind == TOKEN_NIL ? NULL : &state)
                           : refuse(reader, "one has no `id`");
}

OUT_OF_LINE static bool read_things(struct value_reader *reader, const struct token *token,
                                    union arg *value)
{
    bool is_list = token->kind == TOKEN_ARRAY || (token->kind == TOKEN_MAP && token->size == 0);
    value->attributes.items = reader->room->attributes + reader->room->attribute_count;
    value->attributes.count = is_list ? token->size : 1;
    measure(reader, type_of(reader)->limit, value->attributes.count);
    for (size_t i = 0; is_list && i < token->size; i++) {
        struct token item = reader_take(reader);
        if (!read_thing(reader, &item, "it holds"))
            return false;
    }
    return is_list || read_thing(reader, token, "it is");
}

// Walks a value that stays encoded. Its strings must be UTF-8, or no client could read it back.
static bool check_nested(struct value_reader *reader, const struct token *token, size_t depth)
{
    if (token->kind == TOKEN_STR && !text_is_utf8(token_text(token)))
        return refuse(reader, "it holds a string that is not valid UTF-8; send raw bytes as bin");
    if (token->kind != TOKEN_ARRAY && token->kind != TOKEN_MAP)
        return true;
    if (depth > ARGS_MAX_NESTING)
        return rpc_fail(reader->error, RPC_TOO_LARGE, reader->spec->name,
                        "`%s` is nested deeper than `limits.nesting` allows", reader->spec->name);
    measure(reader, LIMIT_NESTING, depth);
    for (uint64_t left = token_children(token); left > 0; left--) {
        struct token child = reader_take(reader);
        if (reader->cut_short || !check_nested(reader, &child, depth + 1))
            return false;
    }
    return true;
}

OUT_OF_LINE static bool read_encoded(struct value_reader *reader, const struct token *token,
                                     struct cursor start, struct text *encoded)
{
    if (type_of(reader)->shape == SHAPE_MAP && !is_map(token))
        return refuse_kind(reader, "it is", token);
    if (!check_nested(reader, token, 1))
        return false;
    *encoded = cursor_since(start, reader->cursor);
    if (type_of(reader)->shape == SHAPE_VALUE)
        measure(reader, LIMIT_DATA_BYTES, token_is_string(token) ? token->size : encoded->size);
    return true;
}

OUT_OF_LINE static bool read_vector(struct value_reader *reader, const struct token *token,
                                    struct cursor start, struct text *encoded)
{
    if (token->kind != TOKEN_ARRAY)
        return refuse_kind(reader, "it is", token);
    if (token->size < type_of(reader)->min || token->size > type_of(reader)->max) {
        refuse(reader, "it has a length of");
        rpc_explain(reader->error, " %" PRIu32, token->size);
        return false;
    }
    for (uint32_t i = 0; i < token->size; i++) {
        struct token item = reader_take(reader);
        double number;
        if (!token_number(&item, &number))
            return refuse_kind(reader, "it holds", &item);
        if (!isfinite(number))
            return refuse(reader, "one of them is not finite");
    }
    *encoded = cursor_since(start, reader->cursor);
    return true;
}

bool value_read(struct value_reader *reader, const struct token *token, struct cursor start)
{
    union arg *value = &reader->args->value[reader->spec->slot];
    switch (type_of(reader)->shape) {
    case SHAPE_NAME:
        reader->args->numeric[reader->spec->slot] = !token_is_string(token);
        return read_name(reader, token, "it is", &value->text);
    case SHAPE_TEXT:
        if (!token_is_string(token))
            return refuse_kind(reader, "it is", token);
        return read_string(reader, token, type_of(reader)->limit, &value->text);
    case SHAPE_BYTES:
        if (!token_is_string(token))
            return refuse_kind(reader, "it is", token);
        value->text = token_text(token);
        return true;
    case SHAPE_FILE_NAME:
        return read_file_name(reader, token, &value->text);
    case SHAPE_INTEGER:
    case SHAPE_TIME:
    case SHAPE_NUMBER:
        return read_number(reader, token, value);
    case SHAPE_FLAG:
        if (token->kind != TOKEN_BOOL)
            return refuse_kind(reader, "it is", token);
        value->flag = token->flag;
        return true;
    case SHAPE_NAMES:
        return read_names(reader, token, &value->list);
    case SHAPE_ATTRIBUTES:
    case SHAPE_VALUES:
    case SHAPE_LEVELS:
        return read_attributes(reader, token, value);
    case SHAPE_THINGS:
        return read_things(reader, token, value);
    case SHAPE_VECTOR:
        return read_vector(reader, token, start, &value->text);
    case SHAPE_VALUE:
    case SHAPE_MAP:
        return read_encoded(reader, token, start, &value->text);
    }
    abort();
}
