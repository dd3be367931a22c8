// Copies its input to its output, putting a table in place of each @methods or @errors line.
#include "proto/methods.h"

#include <stdio.h>

static void print_args(const struct arg_spec *spec)
{
    if (spec->name)
        puts("| Argument | Type | Meaning |\n| --- | --- | --- |");
    for (; spec->name; spec++)
        printf("| `%s`%s | %s | %s |\n%s", spec->name, spec->required ? " (required)" : "",
               type_infos[spec->type].description, spec->meaning, spec[1].name ? "" : "\n");
}

static void print_methods(void)
{
    puts("Every write also takes:\n");
    print_args(write_args);
    puts("Every other method also takes:\n");
    print_args(query_args);
    for (const struct method *method = methods; method < methods + METHOD_COUNT; method++) {
        printf("%s### `%s`\n\n%s%s%s\n\n", method > methods ? "\n" : "", method->name,
               method->flags & METHOD_WRITE ? "*Write.* " : "",
               method->flags & METHOD_ADMIN ? "*Admin.* " : "", method->summary);
        print_args(method->args);
        printf("Result: %s\n", method->result);
    }
}

static void print_errors(void)
{
    puts("| Code | Meaning |\n| --- | --- |");
#define X(symbol, name, meaning) printf("| `%s` | %s |\n", name, meaning);
    RPC_CODES(X)
#undef X
}

int main(void)
{
    for (char line[4096]; fgets(line, sizeof line, stdin);) {
        if (strcmp(line, "@methods\n") == 0)
            print_methods();
        else if (strcmp(line, "@errors\n") == 0)
            print_errors();
        else
            fputs(line, stdout);
    }
    return 0;
}
