#include "client/cli/import/field_names.h"

#include "client/cli/import/cells.h"
#include "proto/nearest.h"

// Shorter names are all near one another.
#define SHORTEST_MISSPELLING 5

static const struct arg_spec *find_in(const struct arg_spec *spec, const char *name)
{
    size_t size = strcspn(name, ".");
    for (; spec->name; spec++) {
        if (text_is((struct text){name, size}, spec->name))
            return !name[size] || (name[size + 1] && spec_is_map(spec)) ? spec : NULL;
    }
    return NULL;
}

static bool is_meant(const struct method *wanted, const struct method *method)
{
    return wanted ? method == wanted : method->flags & METHOD_WRITE;
}

const struct arg_spec *field_spec(const struct method *method, const char *name)
{
    const struct arg_spec *spec = method ? find_in(method->args, name) : NULL;
    for (size_t i = 0; i < METHOD_COUNT && !method && !spec; i++)
        spec = is_meant(NULL, &methods[i]) ? find_in(methods[i].args, name) : NULL;
    return spec || strcmp(name, "world") != 0 ? spec : find_in(write_args, name);
}

bool field_is_known(const struct method *method, const char *name)
{
    return strcmp(name, "method") == 0 || field_spec(method, name);
}

const char *field_nearest(const struct method *method, const char *name)
{
    struct nearest search = nearest_to(text_of(name));
    nearest_offer(&search, "method");
    for (size_t i = 0; i < METHOD_COUNT; i++) {
        for (const struct arg_spec *spec = methods[i].args; spec->name; spec++) {
            if (is_meant(method, &methods[i]))
                nearest_offer(&search, spec->name);
        }
    }
    size_t size = strlen(name);
    bool is_close = search.best && search.best_distance <= (size > 7 ? 2 : 1);
    return is_close && size >= SHORTEST_MISSPELLING ? search.best : NULL;
}
