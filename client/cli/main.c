// hearsay: the command-line client.
#include "client/cli/cli.h"
#include "client/cli/help.h"
#include "proto/nearest.h"
#include "proto/token_file.h"

#include <stdlib.h>

static enum exit_status command_help(struct cli *cli);

static const struct {
    const char *name;
    enum exit_status (*run)(struct cli *cli);
    bool has_options; // of its own, --help among them
} commands[] = {
    {"ask", command_ask},           {"call", command_call},
    {"help", command_help},         {"import", command_import, true},
    {"move", command_move, true},   {"sim", command_sim, true},
    {"bench", command_bench, true}, {"mcp", command_mcp, true},
    {"play", command_play, true},
};

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool is_command(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(word, commands[i].name) == 0)
            return true;
    }
    return false;
}

static enum exit_status command_help(struct cli *cli)
{
    if (cli->word_count == 0) {
        help_print_usage(stdout);
        putchar('\n');
        help_print_methods(stdout);
        return EXIT_DONE;
    }
    struct rpc_error error;
    const char *name = cli->words[0];
    const struct method *method = method_find(text_of(name), &error);
    if (!method && is_command(name)) {
        print_problem("%s is a command, not a method; see `hearsay %s --help`", name, name);
        return EXIT_USAGE;
    }
    if (!method) {
        print_problem("%s", error.message);
        return EXIT_USAGE;
    }
    help_print_method(stdout, method);
    return EXIT_DONE;
}

static bool has_options(const char *command)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(command, commands[i].name) == 0)
            return commands[i].has_options;
    }
    return false;
}

// Options may stand anywhere. The other words move to the front of `argv`, and so do a command's
// own options.
static bool read_options(struct cli *cli, int argc, char **argv, const char **token_file)
{
    static char help[] = "help";
    const struct cli_option options[] = {{"connect", &cli->options.address},
                                         {"world", &cli->options.world},
                                         {"token-file", token_file},
                                         {"json", .flag = &cli->json},
                                         {0}};
    cli->words = argv;
    for (int i = 1; i < argc; i++) {
        bool passes_on = cli->word_count > 0 && has_options(cli->words[0]);
        if (cli_take_option(argv, &i, options))
            continue;
        if (!passes_on && cli_is_help(argv[i])) {
            cli->words[0] = help;
            cli->word_count = 1;
            return true;
        }
        if (passes_on || strncmp(argv[i], "--", 2) != 0) {
            cli->words[cli->word_count++] = argv[i];
        } else {
            print_problem("%s is not an option, or lacks its value; see --help", argv[i]);
            return false;
        }
    }
    cli->words[cli->word_count] = NULL;
    return true;
}

static enum exit_status run_command(struct cli *cli)
{
    const char *name = *cli->words++;
    cli->word_count--;
    struct nearest search = nearest_to(text_of(name));
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i].name) == 0)
            return commands[i].run(cli);
        nearest_offer(&search, commands[i].name);
    }
    print_problem("there is no command \"%s\"; try `hearsay %s`", name,
                  search.best ? search.best : "help");
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        puts("hearsay " HEARSAY_VERSION);
        return EXIT_DONE;
    }
    struct cli cli = {
        .options = {.address = variable("HEARSAY_CONNECT"), .world = variable("HEARSAY_WORLD")}};
    const char *token_file = variable("HEARSAY_TOKEN_FILE");
    if (!read_options(&cli, argc, argv, &token_file))
        return EXIT_USAGE;
    char token[TOKEN_MAX_BYTES + 1];
    struct rpc_error error;
    if (token_file && !token_file_read(token_file, token, &error)) {
        print_problem("%s", error.message);
        return EXIT_FAILED;
    }
    cli.options.token = token_file ? token : NULL;
    enum exit_status status = cli.word_count > 0 ? run_command(&cli) : command_prompt(&cli);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return (int)status;
    print_problem("cannot write the output");
    return EXIT_FAILED;
}
