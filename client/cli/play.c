// `hearsay play`: its options. The game is in client/play.
#include "client/cli/cli.h"
#include "client/play/sitting.h"

#include <time.h>

#define LARGEST_SEED (INT64_C(1) << 53)
#define SHORT_SEEDS 100000

static const char usage[] =
    "Usage: hearsay [OPTIONS] play [--as SIDE] [--seed N] | [--resume FILE]\n\n"
    "Talk of the Town. The founder has left everything to a secret lover, and the family has a\n"
    "week to find out who. The game teaches itself, and takes about twenty minutes. It plays in\n"
    "a new world, so it needs the admin token if the daemon has tokens. From a pipe it reads one\n"
    "command a line, and with --json its last line has the `winner`.\n\n"
    "  --as family|lover|both|nobody\n"
    "                  Your side, against the computer. `both` is two people at one keyboard,\n"
    "                  and `nobody` is the computer against itself. Default: family\n"
    "  --seed N        The same seed gives the same town and lover. Default: a new one\n"
    "  --resume FILE   Goes on with a game that `save` or `quit` has kept.\n";

static enum exit_status resume(const struct cli *cli, const char *path)
{
    struct saved saved;
    char problem[SAVED_PROBLEM_SIZE];
    if (!saved_read(&saved, path, problem)) {
        print_problem("%s", problem);
        return EXIT_FAILED;
    }
    enum exit_status status = EXIT_FAILED;
    if (seating_named(saved.sides))
        status = sitting_play(cli, &saved, path);
    else
        print_problem("cannot read %s: there is no side \"%s\"", path, saved.sides);
    json_decref(saved.whole);
    return status;
}

enum exit_status command_play(struct cli *cli)
{
    if (cli_wants_help(cli)) {
        fputs(usage, stdout);
        return EXIT_DONE;
    }
    const char *sides = NULL, *seed = NULL, *path = NULL;
    const struct cli_option options[] = {{"as", &sides}, {"seed", &seed}, {"resume", &path}, {0}};
    for (int i = 0; i < cli->word_count; i++) {
        if (!cli_read_word("play", cli->words, &i, options, NULL))
            return EXIT_USAGE;
    }
    if (path && (sides || seed)) {
        print_problem("a saved game has its own side and seed, so give --resume alone");
        return EXIT_USAGE;
    }
    if (path)
        return resume(cli, path);
    struct saved fresh = {time(NULL) % SHORT_SEEDS, sides ? sides : "family"};
    if (!seating_named(fresh.sides)) {
        print_problem("--as takes family, lover, both or nobody, not \"%s\"", sides);
        return EXIT_USAGE;
    }
    if (seed && !cli_read_number("seed", seed, 0, LARGEST_SEED, &fresh.seed))
        return EXIT_USAGE;
    return sitting_play(cli, &fresh, NULL);
}
