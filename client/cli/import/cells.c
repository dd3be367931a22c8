#include "client/cli/import/cells.h"

#include "client/cli/cli.h"
#include "client/cli/spelling.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#define DIGITS "0123456789"
#define TYPOGRAPHIC_MINUS "\xe2\x88\x92"

json_t *cell_tidied(struct text text)
{
    text = spelling_trim(text);
    char *plain = memmem(text.data, text.size, NO_BREAK_SPACE, 2) ? malloc(text.size) : NULL;
    if (!plain)
        return json_stringn_nocheck(text.data, text.size);
    size_t size = 0;
    while (text.size > 0) {
        bool is_no_break = text_starts(text, NO_BREAK_SPACE);
        plain[size++] = (char)(is_no_break ? ' ' : text.data[0]);
        text = text_after(text, is_no_break ? 2 : 1);
    }
    json_t *tidied = json_stringn_nocheck(plain, size);
    free(plain);
    return tidied;
}

// Besides "-1", accountants write "(1)" and "1-". Leaves the rest in `*digits`.
static bool take_minus(char **digits)
{
    struct text text = text_of(*digits);
    bool bracketed = text_starts(text, "(") && text_ends(text, ")");
    if (bracketed || text_ends(text, "-")) {
        (*digits)[text.size - 1] = '\0';
        *digits += bracketed;
        return true;
    }
    size_t size = text_starts(text, TYPOGRAPHIC_MINUS) ? 3 : text_starts(text, "-");
    *digits += size > 0 ? size : text_starts(text, "+");
    return size > 0;
}

enum number_reading cell_number(struct text text, const char *group_marks, double *number)
{
    char plain[SPELLING_MAX];
    if (!spelling_plain(text, plain))
        return NUMBER_NONE;
    char *digits = plain;
    bool negative = take_minus(&digits);
    size_t whole = strspn(digits, DIGITS);
    char mark = digits[whole];
    if ((whole == 0 && mark != '.' && mark != ',') || digits[strspn(digits, DIGITS ".,e+-% ")])
        return NUMBER_NONE;
    if (mark && strchr(group_marks, mark) && whole >= 1 && whole <= 3 && digits[0] != '0' &&
        strspn(digits + whole + 1, DIGITS) == 3 && !digits[whole + 4])
        return NUMBER_AMBIGUOUS;
    if (mark == ',')
        digits[whole] = '.';
    char *end;
    *number = (negative ? -1 : 1) * strtod(digits, &end) + 0.0; // which turns -0 into 0
    bool percent = strcmp(end, "%") == 0 || strcmp(end, " %") == 0;
    *number /= percent ? 100 : 1;
    return end > digits && (percent || !*end) && isfinite(*number) ? NUMBER_READ : NUMBER_NONE;
}

bool cell_refuse_ambiguous(const char *name, struct text text, struct rpc_error *error)
{
    return rpc_fail(error, RPC_BAD_REQUEST, name,
                    "`%s` is \"%.*s\", which could have decimals or thousands; write numbers "
                    "without separators of thousands, or add a fourth decimal",
                    name, TEXT_QUOTE(text));
}

static json_t *refuse(const struct arg_spec *spec, struct text text, struct rpc_error *error)
{
    rpc_fail(error, RPC_BAD_REQUEST, spec->name, "`%s` must be %s, but it is \"%.*s\"", spec->name,
             type_infos[spec->type].description, TEXT_QUOTE(text));
    return NULL;
}

static json_t *read_number(const struct arg_spec *spec, struct text text, const char *group_marks,
                           struct rpc_error *error)
{
    double number;
    enum number_reading reading =
        cell_number(text, type_infos[spec->type].max > 1000 ? group_marks : "", &number);
    if (reading == NUMBER_AMBIGUOUS) {
        cell_refuse_ambiguous(spec->name, text, error);
        return NULL;
    }
    return reading == NUMBER_READ ? json_real(number) : refuse(spec, text, error);
}

static json_t *read_flag(struct text text)
{
    static const char *const words[][2] = {{"false", "true"}, {"no", "yes"}, {"0", "1"},
                                           {"n", "y"},        {"f", "t"},    {"0.0", "1.0"},
                                           {"off", "on"}};
    char plain[SPELLING_MAX];
    spelling_plain(text, plain);
    for (size_t i = 0; i < 2 * COUNT_OF(words); i++) {
        if (strcmp(plain, words[i / 2][i % 2]) == 0)
            return json_boolean(i % 2);
    }
    return NULL;
}

json_t *cell_json(struct text text)
{
    return json_loadb(text.data, text.size,
                      JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, NULL);
}

// Takes the text up to the next `mark`, and the mark too.
static struct text take_until(struct text *text, char mark)
{
    const char *found = memchr(text->data, mark, text->size);
    struct text item = {text->data, found ? (size_t)(found - text->data) : text->size};
    *text = text_after(*text, item.size + (found != NULL));
    return spelling_trim(item);
}

static json_t *read_list(const struct arg_spec *spec, struct text text, struct rpc_error *error)
{
    json_t *list = text_starts(text, "[") ? cell_json(text) : NULL;
    if (list)
        return list;
    if (text_starts(text, "['") && text_ends(text, "']")) {
        rpc_fail(error, RPC_BAD_REQUEST, spec->name,
                 "`%s` is %.*s, as Python prints a list; join its items with |", spec->name,
                 TEXT_QUOTE(text));
        return NULL;
    }
    // One value is not a list of one, but a mark after it makes it so.
    if (type_infos[spec->type].shape != SHAPE_NAMES && !memchr(text.data, '|', text.size))
        return json_stringn(text.data, text.size);
    list = json_array();
    while (text.size > 0) {
        struct text item = take_until(&text, '|');
        if (item.size > 0)
            json_array_append_new(list, json_stringn(item.data, item.size));
    }
    return list;
}

json_t *cell_member(const struct arg_spec *spec, struct text text, struct rpc_error *error)
{
    enum shape shape = type_infos[spec->type].shape;
    if (shape == SHAPE_ATTRIBUTES)
        return read_list(spec, text, error);
    json_t *value = shape == SHAPE_LEVELS ? read_flag(text) : cell_json(text);
    if (value)
        return value;
    return shape == SHAPE_LEVELS ? read_number(spec, text, "", error)
                                 : json_stringn(text.data, text.size);
}

// A JSON object, or "hair=red|eyes=grey".
static json_t *read_map(const struct arg_spec *spec, struct text text, struct rpc_error *error)
{
    json_t *map = text_starts(text, "{") ? cell_json(text) : NULL;
    if (map)
        return map;
    map = json_object();
    for (struct text rest = text; map && rest.size > 0;) {
        struct text pair = take_until(&rest, '|');
        char name[SPELLING_MAX];
        struct text key = take_until(&pair, '=');
        json_t *value = NULL;
        if (pair.size > 0 && key.size < sizeof name && !text_starts(key, "{")) {
            snprintf(name, sizeof name, "%.*s", (int)key.size, key.data);
            value = cell_member(spec, spelling_trim(pair), error);
        } else {
            refuse(spec, text, error);
            rpc_explain(error, "; write it as JSON, or as name=value|name=value");
        }
        if (!value || json_object_set_new(map, name, value) != 0) {
            json_decref(map);
            map = NULL;
        }
    }
    return map;
}

// Where something else parts the numbers, a comma is a decimal one.
static char vector_separator(struct text text)
{
    for (const char *mark = "|;"; *mark; mark++) {
        if (memchr(text.data, *mark, text.size))
            return *mark;
    }
    for (size_t i = 1; i < text.size; i++) {
        if (isspace((unsigned char)text.data[i]))
            return text.data[i - 1] == ',' ? ',' : ' ';
    }
    return ',';
}

// As JSON, NumPy, Python and PostgreSQL print one, or as a list.
static json_t *read_vector(const struct arg_spec *spec, struct text text, struct rpc_error *error)
{
    struct text rest = text;
    for (const char *pair = "[]{}()"; *pair && text.size >= 2; pair += 2) {
        if (text.data[0] == pair[0] && text.data[text.size - 1] == pair[1])
            rest = spelling_trim((struct text){text.data + 1, text.size - 2});
    }
    char separator = vector_separator(rest);
    json_t *vector = json_array();
    while (rest.size > 0) {
        struct text item = take_until(&rest, separator);
        double number;
        if (cell_number(item, "", &number) != NUMBER_READ) {
            json_decref(vector);
            rpc_fail(error, RPC_BAD_REQUEST, spec->name, "`%s` must be %s, but it has \"%.*s\"",
                     spec->name, type_infos[spec->type].description, TEXT_QUOTE(item));
            return NULL;
        }
        json_array_append_new(vector, json_real(number));
        rest = spelling_trim(rest);
    }
    return vector;
}

void cell_unquote_numbers(json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        double number;
        if (json_is_string(item) && cell_number(text_of_json(item), "", &number) == NUMBER_READ)
            json_array_set_new(array, i, json_real(number));
    }
}

json_t *cell_value(const struct arg_spec *spec, struct text text, const char *group_marks,
                   struct rpc_error *error)
{
    enum shape shape = type_infos[spec->type].shape;
    if (shape == SHAPE_FLAG) {
        json_t *flag = read_flag(text);
        return flag ? flag : refuse(spec, text, error);
    }
    if (spec_is_scalar(spec))
        return read_number(spec, text, group_marks, error);
    if (shape == SHAPE_VECTOR)
        return read_vector(spec, text, error);
    if (shape == SHAPE_VALUE)
        return cell_member(spec, text, error);
    if (spec_is_map(spec))
        return read_map(spec, text, error);
    return spec_is_list(spec) ? read_list(spec, text, error) : json_stringn(text.data, text.size);
}
