#include "client/lib/wire.h"

#include "client/lib/platform.h"
#include "proto/json.h"

#include <inttypes.h>
#include <stdarg.h>

bool client_fail(struct hearsay_error *error, const char *code, const char *format, ...)
{
    *error = (struct hearsay_error){0};
    snprintf(error->code, sizeof error->code, "%s", code);
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    return false;
}

bool client_make_name(char name[CLIENT_NAME_SIZE], struct hearsay_error *error)
{
    uint64_t random[2];
    if (!platform_random(random, sizeof random))
        return client_fail(error, "connection", "cannot get random bytes from the system: %s",
                           platform_describe(platform_last_cause(), &(struct cause_words){0}));
    snprintf(name, CLIENT_NAME_SIZE, "c-%016" PRIx64 "%016" PRIx64, random[0], random[1]);
    return true;
}

void wire_pack_head(struct pack *out, uint64_t id)
{
    pack_array(out, id ? 4 : 3);
    pack_int(out, id ? MESSAGE_REQUEST : MESSAGE_NOTIFICATION);
    if (id)
        pack_int(out, (int64_t)id);
}

void wire_pack_call(struct pack *out, const char *method, struct text args, uint64_t seq)
{
    pack_string(out, method);
    pack_array(out, 1);
    struct cursor pairs = cursor_over(args);
    msgpack_pack_map(&out->packer, cursor_take(&pairs).size + (seq != 0));
    if (seq) {
        pack_string(out, "seq");
        pack_int(out, (int64_t)seq);
    }
    pack_raw(out, (struct text){(const char *)pairs.at, (size_t)(pairs.end - pairs.at)});
}

struct pack_map wire_pack_greeting(struct pack *out, const struct hearsay_options *options,
                                   const char *client, const char *receipt)
{
    struct pack_map map = pack_map(out);
    pack_string(pack_key(&map, "client"), client);
    if (options->world)
        pack_string(pack_key(&map, "world"), options->world);
    if (options->token)
        pack_string(pack_key(&map, "token"), options->token);
    if (receipt[0])
        pack_string(pack_key(&map, "receipt"), receipt);
    return map;
}

struct text wire_argument(const struct message *message)
{
    struct cursor cursor = cursor_over(message->body);
    cursor_take(&cursor);
    return cursor_skip(&cursor);
}

bool wire_is_nil(struct text value)
{
    struct cursor cursor = cursor_over(value);
    return cursor_take(&cursor).kind == TOKEN_NIL;
}

uint64_t wire_number(struct text value)
{
    struct cursor cursor = cursor_over(value);
    struct token token = cursor_take(&cursor);
    return token.kind == TOKEN_UINT ? token.uint : 0;
}

json_t *wire_id(struct text args, const char *key)
{
    struct text value = cursor_lookup(args, key);
    json_t *id = wire_is_nil(value) ? NULL : json_from_packed(value);
    if (!json_is_number(id))
        return id;
    json_t *digits = json_is_integer(id) ? json_sprintf("%lld", (long long)json_integer_value(id))
                                         : json_sprintf("%.0f", json_real_value(id));
    json_decref(id);
    return digits;
}

bool wire_names_world(struct text args, const char *world)
{
    json_t *id = wire_id(args, "world");
    bool same = json_is_string(id) && strcmp(json_string_value(id), world ? world : "default") == 0;
    json_decref(id);
    return same;
}

void wire_copy_field(struct text map, const char *key, char *target, size_t size)
{
    struct cursor cursor = cursor_over(cursor_lookup(map, key));
    struct token token = cursor_take(&cursor);
    struct text text =
        token_is_string(&token) ? text_cut(token_text(&token), size - 1) : text_of("");
    snprintf(target, size, "%.*s", (int)text.size, text.data);
}

void wire_read_error(struct text map, struct hearsay_error *error)
{
    wire_copy_field(map, "code", error->code, sizeof error->code);
    wire_copy_field(map, "message", error->message, sizeof error->message);
    wire_copy_field(map, "field", error->field, sizeof error->field);
    wire_copy_field(map, "method", error->method, sizeof error->method);
    wire_copy_field(map, "text", error->text, sizeof error->text);
    error->seq = wire_number(cursor_lookup(map, "seq"));
}

void wire_pack_error(struct pack *out, const struct hearsay_error *error)
{
    struct pack_map map = pack_map(out);
    pack_string(pack_key(&map, "code"), error->code);
    pack_string(pack_key(&map, "message"), error->message);
    pack_string(pack_key(&map, "field"), error->field);
    pack_string(pack_key(&map, "method"), error->method);
    pack_string(pack_key(&map, "text"), error->text);
    pack_int(pack_key(&map, "seq"), (int64_t)error->seq);
}
