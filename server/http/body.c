#include "server/http/body.h"

#include "proto/json.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define BATCH_FORM "a batch is [[method, args], ...]"

// Steps over white space. Gives the next byte, or EOF.
static int peek(struct body *body)
{
    for (; body->offset < body->text.size; body->offset++) {
        unsigned char byte = (unsigned char)body->text.data[body->offset];
        if (byte != ' ' && byte != '\n' && byte != '\r' && byte != '\t')
            return byte;
    }
    return EOF;
}

static bool take(struct body *body, char wanted)
{
    bool found = peek(body) == wanted;
    body->offset += found;
    return found;
}

struct body body_over(struct span text)
{
    size_t mark = strlen(BYTE_ORDER_MARK); // which Windows programs like to write
    bool marked = text.size >= mark && memcmp(text.data, BYTE_ORDER_MARK, mark) == 0;
    return (struct body){text, marked ? mark : 0};
}

// Where the value at the front ends, if it is sound. jansson is the judge of that.
static size_t find_end(const struct body *body, size_t *value_count)
{
    size_t at = body->offset;
    bool quoted = false;
    for (size_t depth = 0; at < body->text.size; at++) {
        char byte = body->text.data[at];
        bool opens = byte == '[' || byte == '{';
        bool closes = byte == ']' || byte == '}';
        if (quoted) {
            quoted = byte != '"';
            at += byte == '\\' && at + 1 < body->text.size;
        } else if (depth == 0 && (closes || byte == ',')) {
            break;
        } else {
            quoted = byte == '"';
            depth = depth + opens - closes;
            *value_count += opens || byte == ',';
        }
    }
    return at;
}

static bool refuse_syntax(size_t offset, const char *problem, struct rpc_error *error)
{
    return rpc_fail(error, RPC_BAD_REQUEST, NULL, "cannot read the body as JSON at byte %zu: %s",
                    offset, problem);
}

static json_t *read_value(struct body *body, struct rpc_error *error)
{
    size_t value_count = 0;
    size_t start = body->offset;
    body->offset = find_end(body, &value_count);
    if (value_count > BODY_MAX_VALUES) {
        rpc_fail(error, RPC_TOO_LARGE, NULL, "a call has %zu JSON values, but the most is %d",
                 value_count, BODY_MAX_VALUES);
        return NULL;
    }
    json_error_t problem;
    json_t *value = json_loadb(body->text.data + start, body->offset - start,
                               JSON_DECODE_ANY | JSON_ALLOW_NUL, &problem);
    if (!value)
        refuse_syntax(start + (size_t)problem.position, problem.text, error);
    return value;
}

static bool finish(struct body *body, struct rpc_error *error)
{
    body->is_read = true;
    return peek(body) == EOF || refuse_syntax(body->offset + 1, "more follows its end", error);
}

static void add_call(struct pack *calls, struct span method, const json_t *args)
{
    pack_span(calls, method);
    if (args)
        pack_json(calls, args);
    else
        pack_nil(calls);
}

bool body_read_args(struct body *body, struct span method, struct pack *calls,
                    struct rpc_error *error)
{
    bool is_empty = peek(body) == EOF;
    json_t *args = is_empty ? NULL : read_value(body, error);
    if (!is_empty && !args)
        return false;
    add_call(calls, method, args);
    json_decref(args);
    return finish(body, error);
}

static bool read_call(struct body *body, struct pack *calls, struct rpc_error *error)
{
    json_t *item = read_value(body, error);
    if (!item)
        return false;
    json_t *method = json_array_get(item, 0);
    bool sound = json_is_string(method) && json_array_size(item) <= 2;
    if (sound)
        add_call(calls, (struct span){json_string_value(method), json_string_length(method)},
                 json_array_get(item, 1));
    json_decref(item);
    body->item_count++;
    return sound || rpc_fail(error, RPC_BAD_REQUEST, NULL,
                             BATCH_FORM ", but item %zu is not such a pair", body->item_count);
}

bool body_read_item(struct body *body, struct pack *calls, struct rpc_error *error)
{
    if (body->item_count == 0 && !take(body, '['))
        return rpc_fail(error, RPC_BAD_REQUEST, NULL, BATCH_FORM ", but the body is not a list");
    if (take(body, ']'))
        return finish(body, error);
    if (body->item_count > 0 && !take(body, ','))
        return refuse_syntax(body->offset, "',' or ']' expected", error);
    return read_call(body, calls, error);
}
