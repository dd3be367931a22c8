// The public calls: they check their arguments, and pass them to one kind of connection.
#include "client/lib/connection.h"

#include "client/lib/direct.h"
#include "client/lib/session_io.h"
#include "proto/json.h"

static struct hearsay *create(const struct hearsay_options *options, bool for_loop,
                              struct hearsay_error *error)
{
    static const struct hearsay_options defaults = {0};
    struct hearsay_error ignored;
    options = options ? options : &defaults;
    error = error ? error : &ignored;
    struct hearsay *connection = calloc(1, sizeof *connection);
    if (!connection) {
        client_fail(error, "connection", "out of memory");
        return NULL;
    }
    pack_init(&connection->args);
    if (for_loop)
        connection->session = client_session_open(options, error);
    else
        connection->direct = direct_open(options, error);
    if (connection->session || connection->direct)
        return connection;
    free(connection);
    return NULL;
}

struct hearsay *hearsay_open(const struct hearsay_options *options, struct hearsay_error *error)
{
    return create(options, true, error);
}

struct hearsay *hearsay_connect(const struct hearsay_options *options, struct hearsay_error *error)
{
    return create(options, false, error);
}

void hearsay_close(struct hearsay *connection)
{
    if (!connection)
        return;
    if (connection->session) {
        session_io_drain(connection->session, &connection->error);
        client_session_close(connection->session);
    } else {
        direct_close(connection->direct);
    }
    pack_close(&connection->args);
    free(connection->answer);
    free(connection);
}

// Bytes that are not one whole map would derail every message after them.
static bool check_args(struct hearsay *connection, struct text args)
{
    struct frame_scanner scanner = {0};
    struct cursor cursor = cursor_over(args);
    return (cursor_take(&cursor).kind == TOKEN_MAP &&
            frame_scan(&scanner, args, args.size) == FRAME_WHOLE && scanner.size == args.size) ||
           client_fail(&connection->error, "bad_request",
                       "the arguments must be one map from names to values");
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

static char *spell(struct text packed)
{
    json_t *value = json_from_packed(packed);
    char *json = json_spell(value, JSON_COMPACT);
    json_decref(value);
    return json;
}

bool hearsay_send_packed(struct hearsay *connection, const char *method, const void *args,
                         size_t size)
{
    struct text map = {args, size};
    if (!check_args(connection, map))
        return false;
    if (connection->session)
        return session_io_post(connection->session, method, map, &connection->last_seq, NULL,
                               &connection->error);
    return direct_send(connection->direct, method, map, ++connection->last_seq, &connection->error);
}

bool hearsay_send(struct hearsay *connection, const char *method, const char *args_json)
{
    const msgpack_sbuffer *args = &connection->args.buffer;
    return pack_args(connection, args_json) &&
           hearsay_send_packed(connection, method, args->data, args->size);
}

uint64_t hearsay_request_packed(struct hearsay *connection, const char *method, const void *args,
                                size_t size)
{
    struct text map = {args, size};
    uint64_t request = 0;
    if (!connection->session)
        client_fail(&connection->error, "bad_request",
                    "hearsay_request is for a connection from hearsay_open; use hearsay_call");
    else if (check_args(connection, map))
        session_io_post(connection->session, method, map, &connection->last_seq, &request,
                        &connection->error);
    return request;
}

uint64_t hearsay_request(struct hearsay *connection, const char *method, const char *args_json)
{
    const msgpack_sbuffer *args = &connection->args.buffer;
    return pack_args(connection, args_json)
               ? hearsay_request_packed(connection, method, args->data, args->size)
               : 0;
}

static bool call(struct hearsay *connection, const char *method, struct text args,
                 struct text *result)
{
    if (connection->direct)
        return check_args(connection, args) &&
               direct_call(connection->direct, method, args, result, &connection->error);
    uint64_t request = hearsay_request_packed(connection, method, args.data, args.size);
    if (!request)
        return false;
    free(connection->answer);
    connection->answer = session_io_await(connection->session, request, &connection->error);
    if (connection->answer)
        *result = (struct text){connection->answer->content, connection->answer->size};
    return connection->answer != NULL;
}

bool hearsay_call_packed(struct hearsay *connection, const char *method, const void *args,
                         size_t size, const void **result, size_t *result_size)
{
    struct text answer;
    if (!call(connection, method, (struct text){args, size}, &answer))
        return false;
    *result = answer.data;
    *result_size = answer.size;
    return true;
}

char *hearsay_call(struct hearsay *connection, const char *method, const char *args_json)
{
    struct text result;
    if (!pack_args(connection, args_json) ||
        !call(connection, method, pack_bytes(&connection->args), &result))
        return NULL;
    char *json = spell(result);
    if (!json)
        client_fail(&connection->error, "connection", "out of memory");
    return json;
}

bool hearsay_flush(struct hearsay *connection)
{
    if (connection->direct)
        return direct_flush(connection->direct, &connection->error);
    session_io_run(connection->session, 0);
    return true;
}

bool hearsay_sync(struct hearsay *connection)
{
    if (connection->session)
        return session_io_drain(connection->session, &connection->error);
    struct text result;
    return pack_args(connection, NULL) &&
           call(connection, "sync", pack_bytes(&connection->args), &result);
}

bool hearsay_poll(struct hearsay *connection, struct hearsay_notice *notice)
{
    return connection->session && session_io_poll(connection->session, notice);
}

char *hearsay_notice_json(const struct hearsay_notice *notice)
{
    return notice->value ? spell((struct text){notice->value, notice->value_size}) : NULL;
}

void hearsay_free(char *json)
{
    free(json);
}

void hearsay_join_timeline(struct hearsay *connection)
{
    if (connection->session)
        client_session_join_timeline(connection->session);
}

struct hearsay_status hearsay_get_status(const struct hearsay *connection)
{
    const struct client_session *session = connection->session;
    if (!session)
        return (struct hearsay_status){.ready = connection->direct->link.socket >= 0,
                                       .timeline = HEARSAY_UNSET};
    return (struct hearsay_status){session->ready,        session->phase == PHASE_STALE,
                                   session->timeline,     session->outbox.count,
                                   session->outbox.bytes, session->overflows};
}

uint64_t hearsay_last_seq(const struct hearsay *connection)
{
    return connection->last_seq;
}

const struct hearsay_error *hearsay_last_error(const struct hearsay *connection)
{
    return &connection->error;
}
