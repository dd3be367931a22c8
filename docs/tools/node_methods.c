// Prints the table of methods for the Node client: `names` as JavaScript, or `types` as TypeScript.
#include "proto/methods.h"

#include <stdio.h>

#define NOTE "// Generated from the daemon's table of methods by `./run docs`.\n"

static const char *const shape_types[] = {
    [SHAPE_NAME] = "Id",
    [SHAPE_TEXT] = "string",
    [SHAPE_BYTES] = "Uint8Array | string",
    [SHAPE_FILE_NAME] = "string",
    [SHAPE_INTEGER] = "number | bigint",
    [SHAPE_TIME] = "number | bigint",
    [SHAPE_NUMBER] = "number",
    [SHAPE_FLAG] = "boolean",
    [SHAPE_NAMES] = "List<Id>",
    [SHAPE_ATTRIBUTES] = "Table<List<Value> | null>",
    [SHAPE_VALUES] = "List<Value>",
    [SHAPE_LEVELS] = "Table<number>",
    [SHAPE_THINGS] = "List<Id | { id: Id; state?: Id | null }>",
    [SHAPE_VECTOR] = "List<number> | Float32Array | Float64Array",
    [SHAPE_VALUE] = "unknown",
    [SHAPE_MAP] = "Table<unknown>",
};

// The client sets `overtake` itself, as it does what every write takes.
static void print_args(const struct arg_spec *spec)
{
    for (; spec->name; spec++) {
        if (spec->slot != ARG_overtake)
            printf("    /** %s */\n    %s%s: %s%s;\n", spec->meaning, spec->name,
                   spec->required ? "" : "?", shape_types[type_infos[spec->type].shape],
                   spec->required ? "" : " | null");
    }
}

static bool is_listed(const struct method *method, bool writes)
{
    return (bool)(method->flags & METHOD_WRITE) == writes && method->id != METHOD_ID_hello;
}

static void print_interface(const char *name, bool writes)
{
    printf("\nexport interface %s {\n", name);
    for (const struct method *method = methods; method < methods + METHOD_COUNT; method++) {
        if (!is_listed(method, writes))
            continue;
        printf("  /**\n   * %s\n   *\n   * Result: %s\n   */\n  %s: %s{\n", method->summary,
               method->result, method->name, writes ? "" : "Query & ");
        print_args(method->args);
        puts("  };");
    }
    puts("}");
}

static void print_types(void)
{
    puts(NOTE "\n"
              "export type Id = string | number | bigint;\n"
              "export type Value = Id | boolean;\n"
              "export type List<T> = T | readonly T[] | ReadonlySet<T>;\n"
              "export type Table<T> = Readonly<Record<string, T>> | ReadonlyMap<string, T>;\n\n"
              "export interface Query {");
    print_args(query_args);
    puts("}");
    print_interface("Writes", true);
    print_interface("Queries", false);
}

static void print_names(const char *name, bool writes)
{
    printf("\nexport const %s = new Set([\n", name);
    for (const struct method *method = methods; method < methods + METHOD_COUNT; method++) {
        if (is_listed(method, writes))
            printf("  \"%s\",\n", method->name);
    }
    puts("]);");
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "types") == 0) {
        print_types();
    } else if (argc == 2 && strcmp(argv[1], "names") == 0) {
        fputs(NOTE, stdout);
        print_names("WRITES", true);
        print_names("QUERIES", false);
    } else {
        fputs("Usage: node-methods names|types\n", stderr);
        return 2;
    }
    return 0;
}
