#include "client/cli/import/fields.h"

#include "client/cli/import/cells.h"
#include "client/cli/import/field_names.h"
#include "client/cli/import/ids.h"
#include "client/cli/import/placeholders.h"
#include "client/cli/spelling.h"

// The first argument that --map reads from that column, or NULL.
static const char *mapped_to(const struct import_options *options, const char *column)
{
    const char *argument;
    json_t *columns;
    json_object_foreach (options->map, argument, columns) {
        for (size_t i = 0; i < json_array_size(columns); i++) {
            if (text_is(text_of_json(json_array_get(columns, i)), column))
                return argument;
        }
    }
    return NULL;
}

bool field_is_mapped(const struct import_options *options, const char *column)
{
    return mapped_to(options, column) != NULL;
}

static bool has_field(const struct import_options *options, const json_t *supplied,
                      const char *name)
{
    const json_t *value = json_object_get(supplied, name);
    return (value && !json_is_null(value)) || json_object_get(options->set, name);
}

static bool is_line(const struct import_options *options, const json_t *supplied)
{
    return !has_field(options, supplied, "actor") && !has_field(options, supplied, "task") &&
           (has_field(options, supplied, "npc") ||
            (has_field(options, supplied, "to") && has_field(options, supplied, "text")));
}

const struct method *field_method(const struct import_options *options, const json_t *name,
                                  const json_t *supplied, struct rpc_error *error)
{
    if (!name || json_is_null(name))
        name = json_object_get(options->set, "method");
    if (!name)
        return &methods[is_line(options, supplied) ? METHOD_ID_say : METHOD_ID_do];
    char plain[SPELLING_MAX];
    spelling_plain(text_of_json(name), plain);
    const struct method *method = method_find(text_of(plain), error);
    // Rows are sorted by time, which would mix the timelines on either side of one of these.
    bool turns_back = strcmp(plain, "load") == 0 || strcmp(plain, "drop") == 0;
    if (method && (turns_back || !(method->flags & METHOD_WRITE))) {
        rpc_fail(error, RPC_BAD_REQUEST, NULL, "`%s` %s; use `hearsay call` for it", method->name,
                 turns_back ? "turns the clock back" : "is not a write");
        return NULL;
    }
    return method;
}

// Several columns make the items of a list, or one text with spaces between. NULL if all are empty.
static json_t *join_columns(const char *argument, const json_t *columns, const json_t *fields)
{
    const struct arg_spec *spec = field_spec(NULL, argument);
    bool makes_list = spec && spec_is_list(spec) && json_array_size(columns) > 1;
    json_t *joined = NULL;
    for (size_t i = 0; i < json_array_size(columns); i++) {
        json_t *part = json_object_get(fields, json_string_value(json_array_get(columns, i)));
        if (!part || json_is_null(part))
            continue;
        if (makes_list) {
            joined = joined ? joined : json_array();
            json_array_append(joined, part);
        } else if (!joined) {
            joined = json_incref(part);
        } else {
            json_t *earlier = joined;
            joined =
                json_is_string(earlier) && json_is_string(part)
                    ? json_sprintf("%s %s", json_string_value(earlier), json_string_value(part))
                    : json_pack("[OO]", earlier, part);
            json_decref(earlier);
        }
    }
    return joined;
}

static void rename_fields(const struct import_options *options, json_t *fields)
{
    if (json_object_size(options->map) + json_object_size(options->ignored) == 0)
        return;
    const char *name;
    json_t *value;
    json_t *mapped = json_object();
    json_object_foreach (options->map, name, value)
        json_object_set_new(mapped, name, join_columns(name, value, fields));
    void *next;
    json_object_foreach_safe(fields, next, name, value)
    {
        if (json_object_get(options->ignored, name) || json_object_get(options->map, name) ||
            field_is_mapped(options, name))
            json_object_del(fields, name);
    }
    json_object_update_new(fields, mapped);
}

// NULL if it names none that can be imported.
static const struct method *method_of_row(const struct import_options *options, json_t *fields)
{
    struct rpc_error reported_later;
    json_t *renamed = json_copy(fields);
    rename_fields(options, renamed);
    const struct method *method =
        field_method(options, json_object_get(renamed, "method"), renamed, &reported_later);
    json_decref(renamed);
    return method;
}

// Before columns are joined, where one would become part of a name.
static bool drop_placeholders(const struct import_options *options, json_t *fields, bool is_table,
                              struct rpc_error *error)
{
    const char *column;
    json_t *value;
    void *next;
    json_object_foreach_safe(fields, next, column, value)
    {
        if (!json_is_string(value) || !placeholder_is_possible(options, text_of_json(value)))
            continue;
        const char *name = mapped_to(options, column);
        if (!name && !json_object_get(options->ignored, column) &&
            !json_object_get(options->map, column))
            name = column;
        const struct arg_spec *spec = name ? field_spec(NULL, name) : NULL;
        if (spec && spec->slot == ARG_text &&
            method_of_row(options, fields) == &methods[METHOD_ID_say])
            spec = field_spec(&methods[METHOD_ID_say], name);
        enum verdict verdict =
            spec ? placeholder_judge(options, spec, text_of_json(value), is_table, error) : KEEP;
        if (verdict == REFUSE)
            return false;
        if (verdict == DROP)
            json_object_del(fields, column);
    }
    return true;
}

// A stray space makes another name, in JSON as in a table.
static void tidy_name(json_t *name)
{
    struct text text = text_of_json(name);
    if (spelling_trim(text).size == text.size && text_is_ascii(text))
        return;
    json_t *tidied = cell_tidied(text);
    json_string_setn_nocheck(name, json_string_value(tidied), json_string_length(tidied));
    json_decref(tidied);
}

static void tidy_names(const struct arg_spec *spec, json_t *value)
{
    if (type_infos[spec->type].shape != SHAPE_NAME && !spec_holds_ids(spec) &&
        spec->type != TYPE_PATH)
        return;
    tidy_name(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        tidy_name(json_array_get(value, i));
}

// A name that the method lacks is kept, for args_read to refuse. What is there already stays.
static bool add_arg(json_t *args, const struct import_options *options, const struct method *method,
                    const char *name, json_t *value, const char *group_marks,
                    struct rpc_error *error)
{
    const struct arg_spec *spec = field_spec(method, name);
    size_t size = spec ? strlen(spec->name) : 0;
    const char *member = spec && name[size] ? name + size + 1 : NULL;
    json_t *home = member ? json_object_get(args, spec->name) : args;
    if (member && !home) {
        home = json_object();
        json_object_set_new(args, spec->name, home);
    }
    if (!json_is_object(home))
        return rpc_fail(error, RPC_BAD_REQUEST, name, "`%s` needs `%.*s` to be a map", name,
                        (int)strcspn(name, "."), name);
    json_t *earlier = json_object_get(home, member ? member : name);
    if ((earlier && !json_is_object(earlier)) || (spec && json_is_null(value)))
        return true;
    if (spec && !group_marks && !options->verbatim)
        tidy_names(spec, value);
    // JSON that was made from a table often has its numbers in quotes.
    if (spec && !group_marks && (spec_is_scalar(spec) || spec->type == TYPE_VECTOR))
        group_marks = ",";
    if (spec && spec->type == TYPE_VECTOR)
        cell_unquote_numbers(value);
    if (spec && group_marks && method->id == METHOD_ID_say && spec->slot == ARG_to &&
        !ids_check_addressee(options, text_of_json(value), error))
        return false;
    if (spec && spec_holds_ids(spec))
        value = ids_value(options, spec, value, group_marks != NULL, error);
    else if (!spec || !group_marks || !json_is_string(value) || spec->type == TYPE_TICKS)
        json_incref(value);
    else if (member)
        value = cell_member(spec, text_of_json(value), error);
    else
        value = cell_value(spec, text_of_json(value), group_marks, error);
    if (value && earlier) {
        json_object_update_missing(earlier, value);
        json_decref(value);
    } else if (value) {
        json_object_set_new(home, member ? member : name, value);
    }
    return value != NULL;
}

static bool add_args(json_t *args, const struct import_options *options, json_t *fields,
                     const char *group_marks, const struct method *method, struct rpc_error *error)
{
    const char *name;
    json_t *value;
    json_object_del(fields, "method");
    json_object_foreach (fields, name, value) {
        if (!add_arg(args, options, method, name, value, group_marks, error))
            return false;
    }
    json_object_foreach (options->set, name, value) {
        if (field_spec(method, name) && !add_arg(args, options, method, name, value, "", error))
            return false;
    }
    return !(json_object_get(args, "seq") || json_object_get(args, "client")) ||
           rpc_fail(error, RPC_BAD_REQUEST, NULL,
                    "an import numbers its own writes; add --ignore seq,client");
}

json_t *fields_to_args(const struct import_options *options, json_t *fields,
                       const char *group_marks, const struct method **method,
                       struct rpc_error *error)
{
    if (!drop_placeholders(options, fields, group_marks != NULL, error)) {
        json_decref(fields);
        return NULL;
    }
    rename_fields(options, fields);
    *method = field_method(options, json_object_get(fields, "method"), fields, error);
    json_t *args = json_object();
    bool sound = *method && add_args(args, options, fields, group_marks, *method, error);
    json_decref(fields);
    if (!sound)
        json_decref(args);
    return sound ? args : NULL;
}
