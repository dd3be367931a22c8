#include "proto/args.h"

#include "proto/nearest.h"
#include "proto/values.h"

#include <inttypes.h>

OUT_OF_LINE static const struct arg_spec *find_spec(const struct arg_spec *spec, struct text name)
{
    while (spec->name && !text_is(name, spec->name))
        spec++;
    return spec->name ? spec : NULL;
}

OUT_OF_LINE static bool refuse_unknown(const struct method *method, struct text name,
                                       struct rpc_error *error)
{
    char field[sizeof error->field];
    snprintf(field, sizeof field, "%.*s", TEXT_QUOTE(name));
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

// No argument's name is longer than its words.
static const struct arg_spec *spec_for_key(struct args_room *room, const struct method *method,
                                           struct text name)
{
    if (name.size == 0)
        return NULL;
    struct text_words words = text_words(name);
    size_t place = (3 * name.size + (unsigned char)name.data[0]) % ARGS_GUESSES;
    struct arg_guess *guess = &room->guesses[method->id][place];
    if (guess->size == name.size && guess->words.head == words.head &&
        guess->words.tail == words.tail)
        return guess->spec;
    const struct arg_spec *spec = find_spec(method->args, name);
    spec = spec ? spec : find_spec(method_common_args(method), name);
    if (spec)
        *guess = (struct arg_guess){spec, name.size, words};
    return spec;
}

static ALWAYS_INLINE bool read_pair(struct value_reader *reader, const struct method *method)
{
    struct args *args = reader->args;
    struct token key = reader_take(reader);
    if (!token_is_string(&key))
        return rpc_fail(reader->error, RPC_BAD_REQUEST, NULL,
                        "an argument's name must be a string, but one is %s",
                        token_describe(&(struct token){key.kind}));
    const struct arg_spec *spec = spec_for_key(reader->room, method, token_text(&key));
    if (!spec)
        return refuse_unknown(method, token_text(&key), reader->error);
    if (args->given[spec->slot])
        return rpc_fail(reader->error, RPC_BAD_REQUEST, spec->name, "`%s` is given twice",
                        spec->name);

    struct cursor start = reader->cursor;
    struct token token = reader_take(reader);
    if (token.kind == TOKEN_NIL)
        return true;
    reader->spec = spec;
    if (!value_read(reader, &token, start))
        return false;
    args->in_order[args->given_count++] = spec;
    return args->given[spec->slot] = true;
}

// After the first error only the arguments that say who sent the message still matter.
OUT_OF_LINE static void salvage_common(struct value_reader *reader, const struct method *method,
                                       uint32_t pairs)
{
    struct rpc_error ignored;
    struct cursor cursor = reader->cursor;
    for (uint32_t i = 0; i < pairs; i++) {
        struct value_reader pair = {reader->args, reader->room, NULL, cursor, &ignored};
        struct token key = reader_take(&pair);
        if (pair.cut_short)
            return;
        pair.cursor = cursor;
        if (token_is_string(&key) && find_spec(method_common_args(method), token_text(&key)))
            read_pair(&pair, method);
        cursor_skip(&cursor);
        cursor_skip(&cursor);
    }
}

// Takes [map], a bare map, [] or [[]], and leaves the cursor at the first key.
static bool open_params(struct value_reader *reader, uint32_t *pairs)
{
    struct token token = reader_take(reader);
    if (token.kind == TOKEN_ARRAY && token.size == 1)
        token = reader_take(reader);
    *pairs = token.kind == TOKEN_MAP ? token.size : 0;
    if (token.kind == TOKEN_MAP || token.kind == TOKEN_NIL ||
        (token.kind == TOKEN_ARRAY && token.size == 0))
        return true;
    return rpc_fail(reader->error, RPC_BAD_REQUEST, NULL,
                    "the arguments must be one map from names to values, but they are %s",
                    token_describe(&token));
}

static bool read_all(struct value_reader *reader, const struct method *method)
{
    uint32_t pairs;
    if (!open_params(reader, &pairs))
        return false;
    for (uint32_t i = 0; i < pairs; i++) {
        const unsigned char *start = reader->cursor.at;
        if (!read_pair(reader, method)) {
            reader->cursor.at = start;
            salvage_common(reader, method, pairs - i);
            return false;
        }
    }
    for (const struct arg_spec *spec = method->args; spec->required; spec++) {
        if (!reader->args->given[spec->slot])
            return rpc_fail(reader->error, RPC_BAD_REQUEST, spec->name,
                            "`%s` needs `%s`, which is %s", method->name, spec->name,
                            type_infos[spec->type].description);
    }
    return true;
}

__attribute__((flatten)) size_t args_read(struct args *args, struct args_room *room,
                                          const struct method *method, struct text params,
                                          struct rpc_error *error)
{
    memset(args, 0, offsetof(struct args, largest_in));
    struct value_reader reader = {args, room, NULL, cursor_over(params), error};
    bool sound = read_all(&reader, method);
    if (reader.cut_short)
        return rpc_fail(error, RPC_BAD_REQUEST, NULL, "the arguments are cut short");
    return sound ? cursor_since(cursor_over(params), reader.cursor).size : 0;
}

bool args_within_limits(const struct args *args, const int64_t limits[LIMIT_COUNT],
                        struct rpc_error *error)
{
    int64_t room = 0; // negative if any has none
    for (size_t i = 0; i < LIMIT_COUNT; i++)
        room |= limits[i] - args->largest[i];
    for (size_t i = 0; room < 0 && i < LIMIT_COUNT; i++) {
        if (args->largest[i] <= limits[i])
            continue;
        const char *name = args->largest_in[i]->name;
        return rpc_fail(error, RPC_TOO_LARGE, name,
                        "`%s` has %" PRIu32 " %s, but the rule `%s` allows %" PRId64, name,
                        args->largest[i], limit_infos[i].unit, limit_infos[i].rule, limits[i]);
    }
    return true;
}
