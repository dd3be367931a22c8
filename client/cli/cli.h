// What the `hearsay` command's parts share.
#pragma once

#include "client/lib/hearsay.h"

#include <jansson.h>

enum exit_status {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2,
};

struct cli {
    struct hearsay_options options;
    bool json;
    int word_count; // after the command's name
    char **words;
};

enum exit_status command_ask(struct cli *cli);
enum exit_status command_call(struct cli *cli);
enum exit_status command_help(struct cli *cli);
enum exit_status command_import(struct cli *cli);
enum exit_status command_sim(struct cli *cli);

bool cli_is_help(const char *word);
void help_print_usage(FILE *out);

// NULL once the user has been told why.
struct hearsay *cli_connect(const struct cli *cli);

// Everything that is printed may hold players' text, so it all goes through these.
__attribute__((format(printf, 1, 2))) void print_problem(const char *format, ...);
enum exit_status print_error(const struct cli *cli, const struct hearsay_error *error);
void print_json(const struct cli *cli, const json_t *value);
