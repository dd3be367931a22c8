// `hearsay help`: the commands, and each method from the method table.
#include "client/cli/cli.h"
#include "proto/address.h"
#include "proto/methods.h"

void help_print_usage(FILE *out)
{
    fputs("Usage: hearsay [OPTIONS] COMMAND\n\n"
          "Commands:\n"
          "  ask \"QUESTION\"       \"what did Marta do yesterday evening?\"\n"
          "  import FILE          Loads JSON or a table. `import --help` lists its options.\n"
          "  call METHOD [JSON]   Calls any method.\n"
          "  sim NAME             Runs a simulation in a new world. `sim --help` lists them.\n"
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

static void print_args(const struct arg_spec *spec)
{
    for (; spec->name; spec++)
        printf("  %-13s %s\n  %-13s %s, %s\n", spec->name, spec->meaning, "",
               spec->required ? "Required" : "Optional", type_infos[spec->type].description);
}

enum exit_status command_help(struct cli *cli)
{
    if (cli->word_count == 0) {
        help_print_usage(stdout);
        puts("\nMethods:");
        for (const struct method *method = methods; method < methods + METHOD_COUNT; method++)
            printf("  %-12s %.*s\n", method->name, (int)strcspn(method->summary, ".:"),
                   method->summary);
        return EXIT_DONE;
    }
    struct rpc_error error;
    const struct method *method = method_find(span_of(cli->words[0]), &error);
    if (!method) {
        print_problem("%s", error.message);
        return EXIT_USAGE;
    }
    printf("%s%s: %s\n\n", method->name, method->flags & METHOD_ADMIN ? " (admin)" : "",
           method->summary);
    print_args(method->args);
    print_args(method_common_args(method));
    printf("\nResult: %s\n", method->result);
    return EXIT_DONE;
}
