#include "client/cli/import/header.h"

#include "client/cli/import/field_names.h"
#include "client/cli/import/fields.h"
#include "client/cli/import/records.h"
#include "client/cli/spelling.h"

// `attrs.hair` counts as `attrs`.
static bool is_or_is_within(const char *name, const char *wanted)
{
    size_t size = strlen(wanted);
    return strncmp(name, wanted, size) == 0 && (name[size] == '\0' || name[size] == '.');
}

static bool has_name(const json_t *names, const char *wanted)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        if (is_or_is_within(text_of_json(json_array_get(names, i)).data, wanted))
            return true;
    }
    return false;
}

static bool has_key(json_t *object, const char *wanted)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        if (is_or_is_within(json_object_iter_key(at), wanted))
            return true;
    }
    return false;
}

static bool supplies(const struct header *header, const struct import_options *options,
                     const char *argument)
{
    return has_key(options->map, argument) || has_key(options->set, argument) ||
           (has_name(header->names, argument) && !field_is_mapped(options, argument));
}

// NULL if --set names one that cannot be imported, which each row will report.
static const struct method *implied_method(const struct header *header,
                                           const struct import_options *options)
{
    json_t *supplied = json_copy(options->map);
    for (size_t i = 0; i < json_array_size(header->names); i++) {
        const char *name = text_of_json(json_array_get(header->names, i)).data;
        if (!field_is_mapped(options, name))
            json_object_set_new(supplied, name, json_true());
    }
    struct rpc_error unknown;
    const struct method *method = field_method(options, NULL, supplied, &unknown);
    json_decref(supplied);
    return method;
}

static void name_columns(struct header *header, const struct import_options *options)
{
    char name[SPELLING_MAX];
    for (size_t i = 0; i < json_array_size(header->cells); i++) {
        spelling_column(text_of_json(json_array_get(header->cells, i)), name);
        bool is_ignored = json_object_get(options->ignored, name);
        json_array_append_new(header->names, is_ignored ? json_null() : json_string(name));
    }
    if (!json_object_get(options->map, "method") &&
        (!has_name(header->names, "method") || field_is_mapped(options, "method")))
        header->method = implied_method(header, options);
    for (size_t i = 0; i < json_array_size(header->names); i++) {
        const char *column = text_of_json(json_array_get(header->names, i)).data;
        if (field_is_mapped(options, column) ||
            (field_is_known(header->method, column) && !json_object_get(options->map, column)))
            header->known_count++;
        else
            json_array_set_new(header->names, i, json_null());
    }
}

bool header_is_better(const struct header *header, const struct header *other)
{
    if (header->known_count != other->known_count)
        return header->known_count > other->known_count;
    return json_array_size(header->cells) > json_array_size(other->cells);
}

struct header header_try(const struct import_options *options, const struct piece *piece)
{
    struct header best = {0};
    for (const char *separator = ",;\t|"; *separator; separator++) {
        struct record record;
        record_open(&record, *separator);
        record_feed(&record, piece->text, true);
        struct header header = {piece->line, *separator, json_incref(record.cells), json_array()};
        record_close(&record);
        name_columns(&header, options);
        if (header_is_better(&header, &best)) {
            header_close(&best);
            best = header;
        } else {
            header_close(&header);
        }
    }
    return best;
}

void header_close(struct header *header)
{
    json_decref(header->cells);
    json_decref(header->names);
}

static bool lacks(const struct header *header, const char *column, struct rpc_error *error)
{
    rpc_fail(error, RPC_BAD_REQUEST, NULL, "has no column `%s`. Line %zu has ", column,
             header->line);
    for (size_t i = 0; i < json_array_size(header->cells) && i < 12; i++)
        rpc_explain(error, "%s\"%.*s\"", i > 0 ? ", " : "",
                    TEXT_QUOTE(text_of_json(json_array_get(header->cells, i))));
    if (json_array_size(header->cells) > 12)
        rpc_explain(error, " and more");
    return false;
}

bool header_is_enough(const struct header *header, const struct import_options *options,
                      struct rpc_error *error)
{
    const char *argument;
    json_t *columns;
    json_object_foreach (options->map, argument, columns) {
        for (size_t i = 0; i < json_array_size(columns); i++) {
            const char *column = json_string_value(json_array_get(columns, i));
            if (!has_name(header->names, column))
                return lacks(header, column, error);
        }
    }
    const struct method *method = header->method ? header->method : &methods[METHOD_ID_do];
    // "Method: export" is more likely a note above the header.
    bool names_methods = !header->method && header->known_count > 1;
    for (const struct arg_spec *spec = method->args; spec->required && !names_methods; spec++) {
        if (supplies(header, options, spec->name))
            continue;
        lacks(header, spec->name, error);
        rpc_explain(error, ". Give --map %s=COLUMN, or --set %s=VALUE", spec->name, spec->name);
        if (spec->slot == ARG_actor && !supplies(header, options, "task"))
            rpc_explain(error, ". For what was said, give --map npc=COLUMN,text=COLUMN");
        return false;
    }
    return header->known_count > 0 || lacks(header, "t", error);
}

static const char *const time_signs[] = {"time", "date", "start", "begin", "when", "tick", NULL};
// Without these columns a line would be taken for a note, or would be lost to some of its hearers.
static const char *const addressee_signs[] = {"listener", "hearer",    "recipient",
                                              "receiver", "addressee", "target",
                                              "said_to",  "spoken_to", NULL};
static const char *const audience_signs[] = {"overhear", "witness", "audience", NULL};
static const char *const vector_signs[] = {"embedding", NULL};

static bool has_sign(const char *name, const char *const *signs)
{
    while (*signs && !strstr(name, *signs))
        signs++;
    return *signs != NULL;
}

// The missing argument that an unread column was probably meant for, or NULL.
static const char *meant_for(const struct header *header, const struct import_options *options,
                             const char *name)
{
    const char *argument = field_nearest(header->method, name);
    bool is_speech = header->method == &methods[METHOD_ID_say];
    if (strncmp(name, "end", 3) == 0 && has_sign(name, time_signs))
        argument = "end";
    else if (has_sign(name, time_signs))
        argument = "t";
    else if (is_speech && has_sign(name, audience_signs))
        argument = "overheard_by";
    else if (is_speech && has_sign(name, addressee_signs))
        argument = "to";
    else if (is_speech && has_sign(name, vector_signs))
        argument = "vector";
    bool is_missing = argument && field_is_known(header->method, argument) &&
                      !supplies(header, options, argument);
    return is_missing ? argument : NULL;
}

bool header_accept(const struct header *header, struct import *import)
{
    struct rpc_error unread = {0};
    size_t unread_count = 0;
    for (size_t i = 0; i < json_array_size(header->cells); i++) {
        struct text cell = text_of_json(json_array_get(header->cells, i));
        const json_t *name = json_array_get(header->names, i);
        for (size_t j = 0; j < i && json_is_string(name); j++) {
            if (json_equal(name, json_array_get(header->names, j)))
                return import_fail(import, "has two columns named \"%.*s\" on line %zu",
                                   TEXT_QUOTE(cell), header->line);
        }
        char plain[SPELLING_MAX];
        spelling_column(cell, plain);
        if (json_is_string(name) || !plain[0] || json_object_get(import->options.ignored, plain))
            continue;
        const char *argument = meant_for(header, &import->options, plain);
        if (argument)
            return import_fail(import,
                               "has a column \"%.*s\", but none for `%s`; give --map %s=\"%.*s\", "
                               "or --ignore \"%.*s\"",
                               TEXT_QUOTE(cell), argument, argument, TEXT_QUOTE(cell),
                               TEXT_QUOTE(cell));
        rpc_explain(&unread, "%s\"%.*s\"", unread_count++ > 0 ? ", " : "", TEXT_QUOTE(cell));
    }
    if (unread_count > 0)
        import_note(import, "has %s left out: %s",
                    unread_count > 1 ? "columns that are" : "a column that is", unread.message);
    return true;
}
