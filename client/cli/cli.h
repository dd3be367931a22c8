// What the `hearsay` command's parts share.
#pragma once

#include "client/lib/hearsay.h"
#include "proto/address.h"

#include <jansson.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum exit_status {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2,
};

struct cli {
    struct hearsay_options options;
    bool json;
    int word_count; // after the command's name
    char **words;   // ends with NULL
};

enum exit_status command_ask(struct cli *cli);
enum exit_status command_bench(struct cli *cli);
enum exit_status command_call(struct cli *cli);
enum exit_status command_import(struct cli *cli);
enum exit_status command_mcp(struct cli *cli);
enum exit_status command_move(struct cli *cli);
enum exit_status command_play(struct cli *cli);
enum exit_status command_prompt(struct cli *cli);
enum exit_status command_sim(struct cli *cli);

bool cli_is_help(const char *word);
bool cli_wants_help(const struct cli *cli);

// "--name VALUE" or "--name=VALUE" sets `value`, or else "--name" sets `flag`. Lists end with {0}.
struct cli_option {
    const char *name, **value;
    bool *flag;
};
#define CLI_MAX_OPTIONS 16

// Takes the option at `words[*index]`, if it is one of these.
bool cli_take_option(char **words, int *index, const struct cli_option *options);

// Takes that, or else the command's one `operand`, if any. False once the user has been told why.
bool cli_read_word(const char *command, char **words, int *index, const struct cli_option *options,
                   const char **operand);

// The value of --NAME. False once the user has been told why.
bool cli_read_number(const char *name, const char *text, int64_t least, int64_t most,
                     int64_t *value);

// NULL on failure, with the reason in hearsay_last_error.
json_t *cli_call(struct hearsay *connection, const char *method, const json_t *args);

// The same on a connection of its own. After a write it waits for the disk.
json_t *cli_request(const struct cli *cli, const char *method, const json_t *args,
                    struct hearsay_error *error);

// A new id that is nobody's, as the `listener` of a `search`, which without one keeps nothing back.
json_t *cli_stranger(void);

static inline const char *cli_world(const struct hearsay_options *options)
{
    return options->world ? options->world : "default";
}

static inline const char *cli_address(const struct hearsay_options *options)
{
    return options->address ? options->address : ADDRESS_DEFAULT;
}

static inline bool error_is(const struct hearsay_error *error, const char *code)
{
    return strcmp(error->code, code) == 0;
}

static inline struct text text_of_json(const json_t *string)
{
    return json_is_string(string)
               ? (struct text){json_string_value(string), json_string_length(string)}
               : text_of("");
}

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

// These leave off a character that was cut in half, and whatever else is not UTF-8 from there on.
json_t *json_of_text(const char *text);
json_t *json_of_error(const char *code, const char *message, const char *field); // "" for none

// Everything that is printed may hold players' text, so it all goes through these.
__attribute__((format(printf, 1, 2))) void print_problem(const char *format, ...);
enum exit_status print_error(const struct cli *cli, const struct hearsay_error *error);
void print_json(const struct cli *cli, const json_t *value);
void print_answer(const struct cli *cli, const json_t *answer); // its `text`, unless --json
