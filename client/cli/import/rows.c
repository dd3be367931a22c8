#include "client/cli/import/rows.h"

#include "client/cli/import/field_names.h"
#include "client/cli/import/fields.h"
#include "client/cli/import/lookalikes.h"
#include "proto/json.h"

// The daemon's default --max-message, less the framing. A larger one would close the connection.
#define MAX_MESSAGE_BYTES (((size_t)1 << 20) - 128)

static void add_to_spool(struct import *import, const struct row *row, const char *bytes)
{
    if (++import->row_count > IMPORT_MAX_ROWS)
        import_fail(import, "has more than %d rows; split it", IMPORT_MAX_ROWS);
    else if (!spool_add(&import->spool, row, bytes))
        import_fail_spool(import);
}

void import_take_bad_row(struct import *import, size_t line, const char *reason)
{
    add_to_spool(import, &(struct row){line, (uint32_t)strlen(reason), METHOD_COUNT}, reason);
}

static bool take_times(struct import *import, struct row *row, json_t *args,
                       const char *group_marks, struct rpc_error *error)
{
    for (size_t i = 0; i < ROW_TIMES; i++) {
        const char *name = row_time_names[i];
        struct time_field field = {name, json_object_get(args, name), row->line, group_marks};
        if (!(json_is_number(field.value) || json_is_string(field.value)) ||
            !field_spec(&methods[row->method], name))
            continue;
        if (!stamp_read(&row->times[i], &field, import->options.time_unit, &import->survey, error))
            return false;
        json_object_del(args, name);
    }
    return true;
}

// The times come last, and are zero until the plan is made.
static void pack_row(struct pack *packed, struct row *row, json_t *args)
{
    size_t count = json_object_size(args);
    for (size_t i = 0; i < ROW_TIMES; i++)
        count += row->times[i].kind != STAMP_NONE;
    pack_truncate(packed, 0);
    msgpack_pack_map(&packed->packer, count);
    const char *name;
    json_t *value;
    json_object_foreach (args, name, value) {
        pack_string(packed, name);
        pack_json(packed, value);
    }
    row->size = (uint32_t)packed->buffer.size;
    for (size_t i = 0; i < ROW_TIMES; i++) {
        if (row->times[i].kind != STAMP_NONE) {
            pack_string(packed, row_time_names[i]);
            pack_int(packed, 0);
        }
    }
}

static bool find_world(struct import *import, struct row *row, struct rpc_error *error)
{
    struct text name = args_text(&import->args, ARG_world);
    bool is_own = !name.data || text_is(name, cli_world(&import->cli->options));
    for (row->world = 0; row->world < import->world_count; row->world++) {
        const json_t *known = import->worlds[row->world].name;
        if (is_own ? !known : text_equal(text_of_json(known), name))
            return true;
    }
    if (import->world_count == IMPORT_MAX_WORLDS)
        return rpc_fail(error, RPC_TOO_LARGE, "world", "one file can write to %d worlds at most",
                        IMPORT_MAX_WORLDS);
    json_t *spelt = is_own ? NULL : json_stringn(name.data, name.size);
    bool opened = destination_open(&import->worlds[import->world_count], import->connection, spelt);
    json_decref(spelt);
    if (opened) {
        import->world_count++;
        return true;
    }
    json_decref(import->worlds[import->world_count].name);
    const struct hearsay_error *refusal = hearsay_last_error(import->connection);
    if (is_own || error_is(refusal, "connection"))
        import_fail_call(import);
    return rpc_fail(error, RPC_BAD_REQUEST, "world", "%s", refusal->message);
}

static bool check_args(struct import *import, struct row *row, json_t *args, bool is_table,
                       struct rpc_error *error)
{
    const struct method *method = &methods[row->method];
    pack_row(&import->packed, row, args);
    args_room_empty(&import->room);
    if (!args_read(&import->args, &import->room, method, pack_bytes(&import->packed), error)) {
        if (json_object_get(args, error->field) && !field_spec(method, error->field))
            rpc_explain(error, " (see --map and --ignore)");
        return false;
    }
    row->is_forced = json_is_true(json_object_get(args, "force"));
    if (!find_world(import, row, error))
        return false;
    struct destination *world = &import->worlds[row->world];
    if (!args_within_limits(&import->args, world->limits, error))
        return false;
    if (row->size > MAX_MESSAGE_BYTES && !(method->flags & METHOD_LARGE))
        return rpc_fail(error, RPC_TOO_LARGE, NULL, "the row is larger than a message, 1 MiB");
    if (method->id == METHOD_ID_configure)
        destination_learn(world, json_object_get(args, "rules"));
    return import_check_lookalikes(import, method, row->line, is_table, error);
}

void import_take_row(struct import *import, json_t *fields, const char *group_marks, size_t line)
{
    struct rpc_error error;
    const struct method *method;
    json_t *args = fields_to_args(&import->options, fields, group_marks, &method, &error);
    struct row row = {line, .method = args ? (uint8_t)method->id : 0};
    if (args && take_times(import, &row, args, group_marks, &error) &&
        check_args(import, &row, args, group_marks != NULL, &error))
        add_to_spool(import, &row, import->packed.buffer.data);
    else
        import_take_bad_row(import, line, error.message);
    json_decref(args);
}
