#include "client/cli/rows.h"

#include "client/cli/cli.h"
#include "proto/args.h"
#include "proto/json.h"

#include <errno.h>

static bool add(struct rows *rows, struct row row, struct rpc_error *error)
{
    if (rows->count == rows->capacity) {
        size_t capacity = 2 * rows->capacity + 1024;
        struct row *items = realloc(rows->items, capacity * sizeof *items);
        if (!items)
            return rpc_fail(error, RPC_TOO_LARGE, NULL, "out of memory; split the file");
        rows->items = items;
        rows->capacity = capacity;
    }
    rows->items[rows->count++] = row;
    return true;
}

static const struct method *take_method(json_t *object, struct rpc_error *error)
{
    const json_t *name = json_object_get(object, "method");
    const struct method *method = &methods[METHOD_ID_do];
    if (name && !json_is_null(name))
        method = method_find(span_of(json_is_string(name) ? json_string_value(name) : ""), error);
    json_object_del(object, "method");
    if (method && !(method->flags & METHOD_WRITE)) {
        rpc_fail(error, RPC_BAD_REQUEST, NULL, "`%s` is not a write; use `hearsay call` for it",
                 method->name);
        return NULL;
    }
    return method;
}

static bool read_object(struct rows *rows, json_t *object, size_t line, struct rpc_error *error)
{
    static struct args args;
    if (!json_is_object(object))
        return rpc_fail(error, RPC_BAD_REQUEST, NULL, "each line must be one JSON object");
    if (json_object_get(object, "seq") || json_object_get(object, "client"))
        return rpc_fail(error, RPC_BAD_REQUEST, NULL,
                        "an import numbers its own writes, so leave out `seq` and `client`");
    struct row row = {take_method(object, error), line, rows->packed.buffer.size, 0};
    if (!row.method)
        return false;
    pack_json(&rows->packed, object);
    row.size = rows->packed.buffer.size - row.offset;
    struct span packed = {rows->packed.buffer.data + row.offset, row.size};
    return args_read(&args, row.method, packed, error) && add(rows, row, error);
}

static bool read_line(struct rows *rows, struct span text, size_t line, struct rpc_error *error)
{
    json_error_t problem;
    json_t *value =
        json_loadb(text.data, text.size, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &problem);
    bool sound = value ? read_object(rows, value, line, error)
                       : rpc_fail(error, RPC_BAD_REQUEST, NULL, "not JSON: %s, at column %d",
                                  problem.text, problem.column);
    json_decref(value);
    return sound;
}

// What to do about a file that is plainly something else, or NULL.
static const char *other_format(const char *first_line)
{
    if (strncmp(first_line, "\x1f\x8b", 2) == 0)
        return "is gzipped; try `zcat FILE | hearsay import -`";
    if (strncmp(first_line, "\xff\xfe", 2) == 0 || strncmp(first_line, "\xfe\xff", 2) == 0)
        return "is UTF-16; save it as UTF-8, or try `iconv -f UTF-16 FILE | hearsay import -`";
    if (first_line[0] == '[')
        return "is a JSON array, not JSON Lines; try `jq -c '.[]' FILE | hearsay import -`";
    return NULL;
}

bool rows_read(struct rows *rows, FILE *file, const char *file_name)
{
    *rows = (struct rows){0};
    pack_init(&rows->packed);
    char *buffer = NULL;
    size_t capacity = 0;
    size_t bad_count = 0;
    const char *advice = NULL;
    ssize_t size;
    for (size_t line = 1; !advice && (size = getline(&buffer, &capacity, file)) >= 0; line++) {
        // Joined files may have a byte order mark on any line.
        size_t skipped = strncmp(buffer, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        struct span text = {buffer + skipped, (size_t)size - skipped};
        advice = line == 1 ? other_format(text.data) : NULL;
        struct rpc_error error;
        if (!advice && strspn(text.data, " \t\r\n") < text.size &&
            !read_line(rows, text, line, &error) && ++bad_count <= ROWS_MAX_REPORTED)
            print_problem("%s:%zu: %s", file_name, line, error.message);
    }
    free(buffer);
    if (advice)
        print_problem("%s %s", file_name, advice);
    else if (ferror(file))
        print_problem("cannot read %s: %s", file_name, strerror(errno));
    else if (bad_count > 0)
        print_problem("%zu bad line%s, so nothing was sent", bad_count, bad_count == 1 ? "" : "s");
    return !advice && !ferror(file) && bad_count == 0;
}

void rows_close(struct rows *rows)
{
    free(rows->items);
    pack_close(&rows->packed);
}
