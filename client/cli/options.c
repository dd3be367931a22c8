// What every command needs to read its own options.
#include "client/cli/cli.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>

bool cli_is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

bool cli_wants_help(const struct cli *cli)
{
    for (int i = 0; i < cli->word_count; i++) {
        if (cli_is_help(cli->words[i]))
            return true;
    }
    return false;
}

// getopt_long is shown one option at a time, as it would take a question such as "-5 degrees?" for
// short options. An abbreviation would stop working when a later version adds an option.
bool cli_take_option(char **words, int *index, const struct cli_option *options)
{
    struct option known[CLI_MAX_OPTIONS + 1] = {0};
    for (int i = 0; i < CLI_MAX_OPTIONS && options[i].name; i++)
        known[i] = (struct option){options[i].name, options[i].value ? required_argument : 0};
    char *word = words[*index], *argv[] = {word, word, words[*index + 1], NULL};
    int found = -1;
    optind = 0;
    getopt_long(argv[2] ? 3 : 2, argv, "+:", known, &found);
    if (found < 0 || !text_is((struct text){word + 2, strcspn(word + 2, "=")}, options[found].name))
        return false;
    if (options[found].value)
        *options[found].value = optarg;
    else
        *options[found].flag = true;
    *index += optind - 2;
    return true;
}

bool cli_read_word(const char *command, char **words, int *index, const struct cli_option *options,
                   const char **operand)
{
    const char *word = words[*index];
    if (cli_take_option(words, index, options))
        return true;
    const struct cli_option *named = options;
    while (named->name && !(strncmp(word, "--", 2) == 0 && strcmp(word + 2, named->name) == 0))
        named++;
    if (named->name)
        print_problem("%s takes a value; see `%s --help`", word, command);
    else if (strncmp(word, "--", 2) == 0)
        print_problem("%s is not an option; see `%s --help`", word, command);
    else if (!operand || *operand)
        print_problem("\"%s\" is one argument too many; see `%s --help`", word, command);
    else
        *operand = word;
    return operand && *operand == word;
}

bool cli_read_number(const char *name, const char *text, int64_t least, int64_t most,
                     int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    if (!errno && end > text && !*end && *value >= least && *value <= most)
        return true;
    print_problem("--%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"", name,
                  least, most, text);
    return false;
}
