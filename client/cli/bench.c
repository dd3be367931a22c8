// `hearsay bench`: loads a daemon in a world of its own, and then drops that world.
#include "client/cli/cli.h"
#include "client/sim/load/load.h"

#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t interrupted;

static void print_usage(void)
{
    puts("Usage: hearsay [OPTIONS] bench [BENCH OPTIONS]\n\n"
         "Sends a made-up shard's life to the daemon, and reports its speed and memory. It\n"
         "works in a new world, whatever --world says, and drops it at the end. It needs the\n"
         "admin token if there is one. A game on the same daemon will feel the load.\n\n"
         "  --npcs N             Default: 1000\n"
         "  --days N             Default: 3\n"
         "  --rate N             Events a second. Default: as many as the daemon takes\n"
         "  --seed N             Default: 1\n"
         "  --stream episodes-shared|episodes-own|mixed-shared|mixed-own\n"
         "                       Episodes alone or with talk; objects shared or each NPC's own.\n"
         "                       Default: mixed-own");
}

static bool read_int(const char *name, const char *text, int least, int most, int *value)
{
    int64_t number;
    bool fits = cli_read_number(name, text, least, most, &number);
    *value = (int)number;
    return fits;
}

static bool read_plan(const struct cli *cli, struct load_plan *plan)
{
    const char *npcs = "1000", *days = "3", *rate = NULL, *seed = "1", *stream = "mixed-own";
    const struct cli_option options[] = {{"npcs", &npcs}, {"days", &days},     {"rate", &rate},
                                         {"seed", &seed}, {"stream", &stream}, {0}};
    for (int i = 0; i < cli->word_count; i++) {
        if (!cli_read_word("bench", cli->words, &i, options, NULL))
            return false;
    }
    int number = life_find_stream(stream);
    if (number < 0) {
        print_problem("there is no stream \"%s\"; see `bench --help`", stream);
        return false;
    }
    life_choose_stream(&plan->life, number);
    return read_int("npcs", npcs, 2, 10000000, &plan->life.npcs) &&
           read_int("days", days, 1, 10000, &plan->days) &&
           read_int("seed", seed, 0, INT32_MAX, &plan->life.seed) &&
           (!rate || read_int("rate", rate, 1, 100000000, &plan->rate));
}

static void note_interruption(int number)
{
    interrupted = number;
}

// A second signal ends the program at once.
static void catch_signals(void)
{
    struct sigaction action = {.sa_handler = note_interruption,
                               .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}

// On a new connection, as the load's may be what failed.
static bool drop_world(const struct cli *cli, const char *world)
{
    struct hearsay_error error;
    json_t *args = json_pack("{s:s}", "world", world);
    json_t *result = cli_request(cli, "drop", args, &error);
    if (!result)
        print_problem("its world is left (%s); remove it with: hearsay call drop "
                      "'{\"world\": \"%s\"}'",
                      error.message, world);
    bool dropped = result != NULL;
    json_decref(args);
    json_decref(result);
    return dropped;
}

enum exit_status command_bench(struct cli *cli)
{
    if (cli_wants_help(cli)) {
        print_usage();
        return EXIT_DONE;
    }
    struct load_plan plan = {.interrupt = &interrupted};
    if (!read_plan(cli, &plan))
        return EXIT_USAGE;
    char world[64];
    snprintf(world, sizeof world, "hearsay-bench-%lld-%d", (long long)time(NULL), (int)getpid());
    struct cli own = *cli;
    own.options.world = world;
    catch_signals();
    struct sim sim;
    sim_open(&sim, &own.options, "bench", plan.life.seed); // which refuses a world that is in use
    bool began = !sim.failed;
    json_t *figures = began ? load_run(&sim, &plan) : NULL;
    sim_close(&sim);
    if (sim.failed)
        print_error(cli, &sim.error);
    if (!began && error_is(&sim.error, "unauthorized"))
        print_problem("`bench` drops its world afterwards, so give the admin token with "
                      "--token-file FILE");
    bool dropped = began && drop_world(&own, world);
    if (!sim.failed && cli->json)
        print_json(cli, figures);
    else if (!sim.failed)
        load_print(figures);
    json_decref(figures);
    return dropped && !sim.failed ? EXIT_DONE : EXIT_FAILED;
}
