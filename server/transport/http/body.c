#include "server/transport/http/body.h"

#include "proto/json.h"
#include "store/base.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define BULK_BYTES 4096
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

struct body body_over(struct text text)
{
    size_t mark = strlen(BYTE_ORDER_MARK); // which Windows programs like to write
    bool marked = text.size >= mark && memcmp(text.data, BYTE_ORDER_MARK, mark) == 0;
    return (struct body){text, marked ? mark : 0};
}

// What a glance at a value shows, if it is sound. jansson is the judge of that.
struct outline {
    struct text text;
    size_t value_count;
    // A long argument that needs no decoding, such as a mind's base64. It goes round jansson,
    // which would hold the loop for seconds over the largest.
    struct text bulk, bulk_name;
};

// What lies between the quote at `start` and the one that closes it, or else `end`.
static struct text string_at(const char *start, const char *end)
{
    for (const char *at = start + 1; (at = memchr(at, '"', (size_t)(end - at))); at++) {
        const char *run = at;
        while (run[-1] == '\\')
            run--;
        if ((at - run) % 2 == 0)
            return (struct text){start + 1, (size_t)(at - start - 1)};
    }
    return (struct text){start + 1, (size_t)(end - start - 1)};
}

static bool is_plain(struct text string)
{
    unsigned char odd = 0; // with no branch, so that it is vectorised
    for (size_t i = 0; i < string.size; i++)
        odd |= ((signed char)string.data[i] < ' ') | (string.data[i] == '\\');
    return !odd;
}

static struct outline outline_of(const char *start, const char *end)
{
    struct outline outline = {0};
    struct text previous = text_of("");
    const char *at = start;
    bool is_member = false; // after a colon
    for (size_t depth = 0; at < end; at++) {
        bool opens = *at == '[' || *at == '{';
        bool closes = *at == ']' || *at == '}';
        if (depth == 0 && (closes || *at == ','))
            break;
        depth = depth + opens - closes;
        outline.value_count += opens || *at == ',';
        is_member = *at == ':' || (is_member && *at != ',');
        if (*at != '"')
            continue;
        struct text string = string_at(at, end);
        if (depth == 1 && is_member && string.size > BULK_BYTES && is_plain(previous) &&
            is_plain(string)) {
            outline.bulk = string;
            outline.bulk_name = previous;
        } else if (depth == 1 && !is_member && outline.bulk.data &&
                   string.size == outline.bulk_name.size &&
                   memcmp(string.data, outline.bulk_name.data, string.size) == 0) {
            outline.bulk = (struct text){0}; // of two equal keys, the last wins
        }
        previous = string;
        at += string.size + (string.data + string.size < end);
    }
    outline.text = (struct text){start, (size_t)(at - start)};
    return outline;
}

static json_t *parse(struct text text, json_error_t *problem)
{
    return json_loadb(text.data, text.size, JSON_DECODE_ANY | JSON_ALLOW_NUL, problem);
}

static json_t *parse_around_bulk(const struct outline *outline, json_error_t *problem)
{
    struct text text = outline->text;
    struct text bulk = outline->bulk;
    size_t before = (size_t)(bulk.data - text.data);
    struct buffer rest = {0};
    buffer_add(&rest, (struct text){text.data, before});
    buffer_add(&rest, (struct text){bulk.data + bulk.size, text.size - before - bulk.size});
    json_t *value = parse((struct text){(const char *)rest.data, rest.size}, problem);
    if (!value && (size_t)problem->position >= before)
        problem->position += (int)bulk.size;
    rest.size = 0;
    buffer_print(&rest, "%.*s", (int)outline->bulk_name.size, outline->bulk_name.data);
    json_t *gap = json_object_get(value, (const char *)rest.data);
    if (json_is_string(gap) && json_string_length(gap) == 0)
        json_string_setn_nocheck(gap, bulk.data, bulk.size);
    buffer_close(&rest);
    return value;
}

static bool refuse_syntax(size_t offset, const char *problem, struct rpc_error *error)
{
    return rpc_fail(error, RPC_BAD_REQUEST, NULL, "cannot read the body as JSON at byte %zu: %s",
                    offset, problem);
}

static json_t *read_value(struct body *body, struct rpc_error *error)
{
    size_t start = body->offset;
    struct outline outline = outline_of(body->text.data + start, body->text.data + body->text.size);
    body->offset += outline.text.size;
    if (outline.value_count > BODY_MAX_VALUES) {
        rpc_fail(error, RPC_TOO_LARGE, NULL, "a call has %zu JSON values, but the most is %d",
                 outline.value_count, BODY_MAX_VALUES);
        return NULL;
    }
    json_error_t problem;
    json_t *value =
        outline.bulk.data ? parse_around_bulk(&outline, &problem) : parse(outline.text, &problem);
    if (!value)
        refuse_syntax(start + (size_t)problem.position, problem.text, error);
    return value;
}

static bool finish(struct body *body, struct rpc_error *error)
{
    body->is_read = true;
    return peek(body) == EOF || refuse_syntax(body->offset + 1, "more follows its end", error);
}

static void add_call(struct pack *calls, struct text method, const json_t *args)
{
    pack_text(calls, method);
    if (args)
        pack_json(calls, args);
    else
        pack_nil(calls);
}

bool body_read_args(struct body *body, struct text method, struct pack *calls,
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
        add_call(calls, (struct text){json_string_value(method), json_string_length(method)},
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
