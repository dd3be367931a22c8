#include "proto/args.h"

#include "proto/nearest.h"
#include "proto/values.h"

#include <inttypes.h>

static bool is_named(const struct arg_spec *spec, struct span name)
{
    if (spec->name_size != name.size)
        return false;
    size_t same = 0; // names are too short to be worth a call to memcmp
    while (same < name.size && spec->name[same] == name.data[same])
        same++;
    return same == name.size;
}

static const struct arg_spec *find_spec(const struct arg_spec *spec, struct span name)
{
    while (spec->name && !is_named(spec, name))
        spec++;
    return spec->name ? spec : NULL;
}

static bool refuse_unknown(const struct method *method, struct span name, struct rpc_error *error)
{
    char field[sizeof error->field];
    snprintf(field, sizeof field, "%.*s", SPAN_QUOTE(name));
    rpc_fail(error, RPC_BAD_REQUEST, field, "`%s` has no argument `%s`; ", method->name, field);

    const struct arg_spec *lists[] = {method->args, method_common_args(method)};
    struct nearest search = nearest_to(name);
    for (size_t i = 0; i < 2; i++) {
        for (const struct arg_spec *spec = lists[i]; spec->name; spec++)
            nearest_offer(&search, spec->name);
    }
    if (search.best) {
        rpc_explain(error, "did you mean `%s`?", search.best);
        return false;
    }
    const char *lead = "it takes ";
    for (size_t i = 0; i < 2; i++) {
        for (const struct arg_spec *spec = lists[i]; spec->name; spec++, lead = ", ")
            rpc_explain(error, "%s%s", lead, spec->name);
    }
    return false;
}

static const struct arg_spec *spec_for_key(struct args *args, const struct method *method,
                                           const struct token *key)
{
    if (!token_is_string(key) || key->size == 0)
        return NULL;
    struct span name = token_span(key);
    size_t place = (3 * name.size + (unsigned char)name.data[0]) % ARGS_GUESSES;
    const struct arg_spec **guess = &args->guesses[method->id][place];
    if (!*guess || !is_named(*guess, name)) {
        *guess = find_spec(method->args, name);
        *guess = *guess ? *guess : find_spec(method_common_args(method), name);
    }
    return *guess;
}

static bool read_pair(struct value_reader *reader, const struct method *method)
{
    struct token key = cursor_take(&reader->cursor);
    const struct arg_spec *spec = spec_for_key(reader->args, method, &key);
    if (!token_is_string(&key))
        return rpc_fail(reader->error, RPC_BAD_REQUEST, NULL,
                        "an argument's name must be a string, but one is %s", token_describe(&key));
    if (!spec)
        return refuse_unknown(method, token_span(&key), reader->error);
    if (reader->args->given[spec->slot])
        return rpc_fail(reader->error, RPC_BAD_REQUEST, spec->name, "`%s` is given twice",
                        spec->name);

    struct cursor start = reader->cursor;
    struct token token = cursor_take(&reader->cursor);
    if (token.kind == TOKEN_NIL)
        return true;
    reader->spec = spec;
    reader->args->given[spec->slot] = value_read(reader, &token, start);
    return reader->args->given[spec->slot];
}

// After the first error only the arguments that say who sent the message still matter.
static void salvage_common(struct value_reader *reader, const struct method *method, uint32_t pairs)
{
    struct rpc_error ignored;
    struct cursor cursor = reader->cursor;
    for (uint32_t i = 0; i < pairs; i++) {
        struct value_reader pair = {reader->args, NULL, cursor, &ignored};
        struct token key = cursor_take(&pair.cursor);
        pair.cursor = cursor;
        if (token_is_string(&key) && find_spec(method_common_args(method), token_span(&key)))
            read_pair(&pair, method);
        cursor_skip(&cursor);
        cursor_skip(&cursor);
    }
}

// Takes [map], a bare map, [] or [[]], and leaves the cursor at the first key.
static bool open_params(struct cursor *cursor, uint32_t *pairs, struct rpc_error *error)
{
    struct token token = cursor_take(cursor);
    if (token.kind == TOKEN_ARRAY && token.size == 1)
        token = cursor_take(cursor);
    *pairs = token.kind == TOKEN_MAP ? token.size : 0;
    if (token.kind == TOKEN_MAP || token.kind == TOKEN_NIL ||
        (token.kind == TOKEN_ARRAY && token.size == 0))
        return true;
    return rpc_fail(error, RPC_BAD_REQUEST, NULL,
                    "the arguments must be one map from names to values, but they are %s",
                    token_describe(&token));
}

bool args_read(struct args *args, const struct method *method, struct span params,
               struct rpc_error *error)
{
    memset(args, 0, offsetof(struct args, value));
    struct value_reader reader = {args, NULL, cursor_over(params), error};
    uint32_t pairs;
    if (!open_params(&reader.cursor, &pairs, error))
        return false;
    for (uint32_t i = 0; i < pairs; i++) {
        struct cursor start = reader.cursor;
        if (!read_pair(&reader, method)) {
            reader.cursor = start;
            salvage_common(&reader, method, pairs - i);
            return false;
        }
    }
    for (const struct arg_spec *spec = method->args; spec->required; spec++) {
        if (!args->given[spec->slot])
            return rpc_fail(error, RPC_BAD_REQUEST, spec->name, "`%s` needs `%s`, which is %s",
                            method->name, spec->name, type_infos[spec->type].description);
    }
    return true;
}

bool args_within_limits(const struct args *args, const int64_t limits[LIMIT_COUNT],
                        struct rpc_error *error)
{
    for (size_t i = 0; i < LIMIT_COUNT; i++) {
        if (args->largest[i].amount <= (uint64_t)limits[i])
            continue;
        const char *name = args->largest[i].spec->name;
        return rpc_fail(
            error, RPC_TOO_LARGE, name, "`%s` has %zu %s, but the rule `%s` allows %" PRId64, name,
            args->largest[i].amount, limit_infos[i].unit, limit_infos[i].rule, limits[i]);
    }
    return true;
}
