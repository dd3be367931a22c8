#include "client/cli/help.h"

#include "proto/address.h"

void help_print_usage(FILE *out)
{
    fputs("Usage: hearsay [OPTIONS] [COMMAND]\n\n"
          "Without a command, it gives a prompt that takes questions.\n\n"
          "Commands:\n"
          "  ask \"QUESTION\"       \"what did Marta do yesterday evening?\"\n"
          "  import FILE          Loads JSON or a table. `import --help` lists its options.\n"
          "  call METHOD [JSON]   Calls any method.\n"
          "  move NPC --to ADDR   Moves an NPC to another daemon or world. See `move --help`.\n"
          "  mcp --npc ID         Serves an NPC's memory to a language model. See `mcp --help`.\n"
          "  sim NAME             Runs a simulation in a new world. `sim --help` lists them.\n"
          "  play                 Talk of the Town, a game of gossip and lies. See `play --help`.\n"
          "  bench                Measures the daemon under load. See `bench --help`.\n"
          "  help [METHOD]        Lists the methods, or one method's arguments.\n\n"
          "Options, with the environment variables that stand in for them:\n"
          "  --connect ADDR       HOST:PORT or unix:PATH. Default: " ADDRESS_DEFAULT
          " (HEARSAY_CONNECT)\n"
          "  --world NAME         Default: default (HEARSAY_WORLD)\n"
          "  --token-file FILE    Holds the game or admin token. (HEARSAY_TOKEN_FILE)\n"
          "  --json               Prints results and errors as one line of JSON.\n"
          "  --help, --version\n",
          out);
}

static void print_args(FILE *out, const struct arg_spec *spec)
{
    for (; spec->name; spec++)
        fprintf(out, "  %-13s %s\n  %-13s %s, %s\n", spec->name, spec->meaning, "",
                spec->required ? "Required" : "Optional", type_infos[spec->type].description);
}

// Up to the first full stop or colon that is not inside a word, such as a file's name.
static int first_clause_size(const char *summary)
{
    int size = 0;
    while (summary[size] && !(strchr(".:", summary[size]) && strchr(" ", summary[size + 1])))
        size++;
    return size;
}

void help_print_methods(FILE *out)
{
    fputs("Methods:\n", out);
    for (const struct method *method = methods; method < methods + METHOD_COUNT; method++)
        fprintf(out, "  %-12s %.*s\n", method->name, first_clause_size(method->summary),
                method->summary);
}

void help_print_method(FILE *out, const struct method *method)
{
    fprintf(out, "%s%s: %s\n\n", method->name, method->flags & METHOD_ADMIN ? " (admin)" : "",
            method->summary);
    print_args(out, method->args);
    print_args(out, method_common_args(method));
    fprintf(out, "\nResult: %s\n", method->result);
}
