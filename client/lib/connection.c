// Calls and streamed events over a link.
#include "client/lib/link.h"
#include "proto/address.h"
#include "proto/json.h"

#include <inttypes.h>
#include <unistd.h>

#define FLUSH_BYTES ((size_t)64 << 10)

static void copy_field(struct span map, const char *key, char *target, size_t size)
{
    struct cursor cursor = cursor_over(cursor_lookup(map, key));
    struct token token = cursor_take(&cursor);
    struct span text =
        token_is_string(&token) ? span_cut(token_span(&token), size - 1) : span_of("");
    snprintf(target, size, "%.*s", (int)text.size, text.data);
}

static void read_error(struct span map, struct hearsay_error *error)
{
    copy_field(map, "code", error->code, sizeof error->code);
    copy_field(map, "message", error->message, sizeof error->message);
    copy_field(map, "field", error->field, sizeof error->field);
    struct cursor cursor = cursor_over(cursor_lookup(map, "seq"));
    struct token seq = cursor_take(&cursor);
    error->seq = seq.kind == TOKEN_UINT ? seq.uint : 0;
}

// An error that names no method is about the connection itself, which the daemon then closes.
static bool take_notification(struct hearsay *connection, const struct message *message)
{
    if (!span_is(message->method, "error"))
        return true;
    struct cursor cursor = cursor_over(message->body);
    cursor_take(&cursor);
    struct span map = cursor_skip(&cursor);
    struct hearsay_error error;
    read_error(map, &error);
    if (cursor_lookup(map, "method").size == 0) {
        connection->error = error;
        return false;
    }
    if (connection->on_refusal)
        connection->on_refusal(&error, connection->context);
    return true;
}

// Runs until everything is sent or, if `response` is given, until one has come.
static bool run(struct hearsay *connection, struct message *response)
{
    struct link *link = &connection->link;
    while (response || link_unsent(link) > 0) {
        if (!link_exchange(link, &connection->error))
            return false;
        for (struct message message; link_take(link, &message, &connection->error);) {
            if (message.kind == MESSAGE_NOTIFICATION && !take_notification(connection, &message))
                return false;
            if (message.kind == MESSAGE_RESPONSE && response) {
                *response = message;
                return true;
            }
        }
        if (link->socket < 0)
            return false;
    }
    return true;
}

// Bytes that are not one whole map would derail every message after them.
static bool open_args(struct hearsay *connection, struct span args, struct cursor *pairs,
                      uint32_t *count)
{
    struct frame_scanner scanner = {0};
    *pairs = cursor_over(args);
    struct token header = cursor_take(pairs);
    *count = header.size;
    return (header.kind == TOKEN_MAP && frame_scan(&scanner, args, args.size) == FRAME_WHOLE &&
            scanner.size == args.size) ||
           client_fail(&connection->error, "bad_request",
                       "the arguments must be one map from names to values");
}

bool hearsay_send_packed(struct hearsay *connection, const char *method, const void *args,
                         size_t size)
{
    struct cursor pairs;
    uint32_t count;
    if (!open_args(connection, (struct span){args, size}, &pairs, &count))
        return false;
    if (connection->link.socket < 0)
        return link_exchange(&connection->link, &connection->error); // which says so
    struct pack *out = &connection->link.out;
    pack_array(out, 3);
    pack_int(out, MESSAGE_NOTIFICATION);
    pack_string(out, method);
    pack_array(out, 1);
    msgpack_pack_map(&out->packer, count + 1);
    pack_string(out, "seq");
    pack_int(out, (int64_t)++connection->last_seq);
    pack_raw(out, (struct span){(const char *)pairs.at, (size_t)(pairs.end - pairs.at)});
    return link_unsent(&connection->link) < FLUSH_BYTES || hearsay_flush(connection);
}

bool hearsay_call_packed(struct hearsay *connection, const char *method, const void *args,
                         size_t size, const void **result, size_t *result_size)
{
    struct cursor pairs;
    uint32_t count;
    if (!open_args(connection, (struct span){args, size}, &pairs, &count))
        return false;
    struct pack *out = &connection->link.out;
    pack_array(out, 4);
    pack_int(out, MESSAGE_REQUEST);
    pack_int(out, ++connection->last_id);
    pack_string(out, method);
    pack_array(out, 1);
    pack_raw(out, (struct span){args, size});

    struct message response;
    if (!run(connection, &response))
        return false;
    struct cursor error = cursor_over(response.error);
    if (cursor_take(&error).kind != TOKEN_NIL) {
        read_error(response.error, &connection->error);
        return false;
    }
    *result = response.body.data;
    *result_size = response.body.size;
    return true;
}

bool client_pack_json(struct pack *pack, const char *json, const char *what,
                      struct hearsay_error *error)
{
    json_error_t problem;
    json_t *value =
        json_loads(json, JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &problem);
    if (!value)
        return client_fail(error, "bad_request", "cannot read %s as JSON: %s, at column %d", what,
                           problem.text, problem.column);
    pack_json(pack, value);
    json_decref(value);
    return true;
}

static bool pack_args(struct hearsay *connection, const char *json)
{
    pack_truncate(&connection->args, 0);
    return client_pack_json(&connection->args, json ? json : "{}", "the arguments",
                            &connection->error);
}

bool hearsay_send(struct hearsay *connection, const char *method, const char *args_json)
{
    const msgpack_sbuffer *args = &connection->args.buffer;
    return pack_args(connection, args_json) &&
           hearsay_send_packed(connection, method, args->data, args->size);
}

static bool call_with_scratch(struct hearsay *connection, const char *method, struct span *result)
{
    struct span args = pack_bytes(&connection->args);
    const void *bytes = NULL;
    bool done =
        hearsay_call_packed(connection, method, args.data, args.size, &bytes, &result->size);
    result->data = bytes;
    return done;
}

char *hearsay_call(struct hearsay *connection, const char *method, const char *args_json)
{
    struct span result;
    if (!pack_args(connection, args_json) || !call_with_scratch(connection, method, &result))
        return NULL;
    json_t *value = json_from_packed(result);
    char *json = json_spell(value, JSON_COMPACT);
    json_decref(value);
    if (!json)
        client_fail(&connection->error, "connection", "out of memory");
    return json;
}

bool hearsay_flush(struct hearsay *connection)
{
    return run(connection, NULL);
}

bool hearsay_sync(struct hearsay *connection)
{
    struct span result;
    return pack_args(connection, NULL) && call_with_scratch(connection, "sync", &result);
}

uint64_t hearsay_last_seq(const struct hearsay *connection)
{
    return connection->last_seq;
}

const struct hearsay_error *hearsay_last_error(const struct hearsay *connection)
{
    return &connection->error;
}

static bool say_hello(struct hearsay *connection, const struct hearsay_options *options)
{
    // A name that an earlier run had used would get this run's events skipped as duplicates.
    uint64_t random[2];
    if (getentropy(random, sizeof random) != 0)
        return client_fail(&connection->error, "connection", "the system has no random numbers");
    char client[40];
    snprintf(client, sizeof client, "c-%016" PRIx64 "%016" PRIx64, random[0], random[1]);
    struct pack_map map = pack_map(&connection->args);
    pack_string(pack_key(&map, "client"), client);
    if (options->world)
        pack_string(pack_key(&map, "world"), options->world);
    if (options->token)
        pack_string(pack_key(&map, "token"), options->token);
    struct span result;
    return call_with_scratch(connection, "hello", &result);
}

static void release(struct hearsay *connection)
{
    link_close(&connection->link);
    pack_close(&connection->args);
    free(connection);
}

struct hearsay *hearsay_connect(const struct hearsay_options *options, struct hearsay_error *error)
{
    struct hearsay *connection = calloc(1, sizeof *connection);
    if (!connection) {
        client_fail(error, "connection", "out of memory");
        return NULL;
    }
    connection->on_refusal = options->on_refusal;
    connection->context = options->context;
    pack_init(&connection->args);
    if (link_open(&connection->link, options->address ? options->address : ADDRESS_DEFAULT,
                  options->timeout_ms, &connection->error) &&
        say_hello(connection, options))
        return connection;
    *error = connection->error;
    release(connection);
    return NULL;
}

void hearsay_close(struct hearsay *connection)
{
    if (!connection)
        return;
    // Closing over unread refusals would reset the socket, and drop events still on their way.
    struct message none;
    if (hearsay_flush(connection) && shutdown(connection->link.socket, SHUT_WR) == 0)
        run(connection, &none);
    release(connection);
}
