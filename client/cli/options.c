// What every command needs to read its own options.
#include "client/cli/cli.h"

#include <errno.h>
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

bool cli_take_value(char **words, int *index, const char *name, const char **value)
{
    const char *argument = words[*index];
    size_t size = strlen(name);
    if (strncmp(argument, name, size) != 0)
        return false;
    if (argument[size] == '=')
        *value = argument + size + 1;
    else if (argument[size] == '\0' && words[*index + 1])
        *value = words[++*index];
    else
        return false;
    return true;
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

bool cli_refuse_option(const char *command, const char *word)
{
    print_problem("%s is not an option, or lacks its value; see `%s --help`", word, command);
    return false;
}
