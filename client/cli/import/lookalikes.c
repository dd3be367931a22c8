// "Marta" and "marta " are two people to the daemon. That may be meant, so it only earns a note.
#include "client/cli/import/import.h"
#include "client/cli/spelling.h"

#define MAX_NAMES 50000
#define MAX_NOTES 10

#define CURLY_QUOTES "\xe2\x80" // and dashes, by the byte that follows

static void make_alike(struct span name, char alike[SPELLING_MAX])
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

static void compare(struct import *import, struct lookalikes *known, struct span name, size_t line)
{
    char exact[SPELLING_MAX];
    if (name.size >= sizeof exact)
        return;
    *(char *)mempcpy(exact, name.data, name.size) = '\0';
    if (json_object_get(known->exact, exact))
        return;
    char alike[SPELLING_MAX];
    make_alike(name, alike);
    const char *other;
    json_int_t other_line;
    bool is_twin =
        json_unpack(json_object_get(known->alike, alike), "[sI]", &other, &other_line) == 0;
    if (is_twin && known->note_count++ < MAX_NOTES)
        import_note(import, "has \"%s\" on line %lld and \"%s\" on line %zu, which stay two names",
                    other, other_line, exact, line);
    if (json_object_size(known->exact) == MAX_NAMES)
        return;
    json_object_set_new(known->exact, exact, json_true());
    // In a short id or a number, case and signs are more likely to count.
    if (!is_twin && strlen(alike) > 2 && strpbrk(alike, "0123456789") != alike)
        json_object_set_new(known->alike, alike, json_pack("[sI]", exact, (json_int_t)line));
}

void import_note_lookalikes(struct import *import, const struct method *method, size_t line)
{
    const struct args *args = &import->args;
    for (const struct arg_spec *spec = method->args; spec->name; spec++) {
        struct lookalikes *known = spec->type == TYPE_PATH ? &import->tasks : &import->ids;
        if (!args->given[spec->slot] || spec->slot == ARG_key)
            continue;
        if (!known->exact)
            *known = (struct lookalikes){json_object(), json_object()};
        const union arg *value = &args->value[spec->slot];
        if (spec->type == TYPE_ID)
            compare(import, known, value->text, line);
        bool lists_names = type_infos[spec->type].shape == SHAPE_NAMES && spec->type != TYPE_NAMES;
        for (size_t i = 0; lists_names && i < value->list.count; i++)
            compare(import, known, value->list.items[i], line);
    }
}

void lookalikes_close(struct lookalikes *known)
{
    json_decref(known->exact);
    json_decref(known->alike);
}
