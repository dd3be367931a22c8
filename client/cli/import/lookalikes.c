#include "client/cli/import/lookalikes.h"

#include "client/cli/import/ids.h"
#include "client/cli/spelling.h"

#define MAX_NAMES 50000
#define MAX_NOTES 10

#define CURLY_QUOTES "\xe2\x80" // and dashes, by the byte that follows

static void make_alike(struct text name, char alike[SPELLING_MAX])
{
    spelling_plain(name, alike);
    char *out = alike;
    for (const char *at = alike; *at; at++) {
        bool is_curly =
            strncmp(at, CURLY_QUOTES, 2) == 0 && strchr("\x98\x99\x9c\x9d\x93\x94", at[2]);
        if (is_curly)
            at += 2;
        else if (!strchr("'\"-", *at))
            *out++ = *at;
    }
    out -= out > alike && out[-1] == '.';
    *out = '\0';
}

// A name's place in the file.
struct use {
    const struct arg_spec *spec;
    size_t line;
    bool is_table;
};

static bool compare(struct import *import, const struct use *use, struct text name,
                    struct rpc_error *error)
{
    bool is_task = use->spec->type == TYPE_PATH;
    struct lookalikes *known = is_task ? &import->tasks : &import->ids;
    if (!known->exact)
        *known = (struct lookalikes){json_object(), json_object()};
    char exact[SPELLING_MAX];
    if (name.size >= sizeof exact)
        return true;
    *(char *)mempcpy(exact, name.data, name.size) = '\0';
    if (json_object_get(known->exact, exact))
        return true;
    char alike[SPELLING_MAX];
    bool is_number = !is_task && ids_whole_number(exact, alike);
    if (!is_number)
        make_alike(name, alike);
    const char *other;
    json_int_t other_line;
    bool is_twin =
        json_unpack(json_object_get(known->alike, alike), "[sI]", &other, &other_line) == 0;
    if (is_twin && is_number && use->is_table && !import->options.verbatim)
        return rpc_fail(error, RPC_AMBIGUOUS, use->spec->name,
                        "`%s` has \"%s\", and line %lld has \"%s\", which could be one id or two; "
                        "write them alike, or give --verbatim if they are two",
                        use->spec->name, exact, other_line, other);
    if (is_twin && known->note_count++ < MAX_NOTES)
        import_note(import, "has \"%s\" on line %lld and \"%s\" on line %zu, which stay two names",
                    other, other_line, exact, use->line);
    if (json_object_size(known->exact) == MAX_NAMES)
        return true;
    json_object_set_new(known->exact, exact, json_true());
    // In a short id or one that starts with a digit, case and signs are more likely to count.
    if (!is_twin && (is_number || (strlen(alike) > 2 && strpbrk(alike, "0123456789") != alike)))
        json_object_set_new(known->alike, alike, json_pack("[sI]", exact, (json_int_t)use->line));
    return true;
}

bool import_check_lookalikes(struct import *import, const struct method *method, size_t line,
                             bool is_table, struct rpc_error *error)
{
    const struct args *args = &import->args;
    for (const struct arg_spec *spec = method->args; spec->name; spec++) {
        if (!args->given[spec->slot] || spec->slot == ARG_key || spec->slot == ARG_amends)
            continue;
        struct use use = {spec, line, is_table};
        const union arg *value = &args->value[spec->slot];
        if (spec->type == TYPE_ID && !compare(import, &use, value->text, error))
            return false;
        bool lists_names = type_infos[spec->type].shape == SHAPE_NAMES && spec->type != TYPE_NAMES;
        for (size_t i = 0; lists_names && i < value->list.count; i++) {
            if (!compare(import, &use, value->list.items[i], error))
                return false;
        }
    }
    return true;
}

void lookalikes_close(struct lookalikes *known)
{
    json_decref(known->exact);
    json_decref(known->alike);
}
