// `hearsay sim`: the table of simulations, and their options.
#include "client/cli/cli.h"
#include "client/sim/simulation.h"

#include <inttypes.h>

static const struct simulation *const simulations[] = {&shaman_simulation, &student_simulation,
                                                       &town_simulation, NULL};

static const struct sim_option seed_option = {"seed", "The same seed gives the same report.", 0,
                                              INT64_C(1) << 53, 1};

static void print_option(FILE *out, const struct sim_option *option)
{
    fprintf(out, "    --%s N%*s%s Default: %" PRId64 "\n", option->name,
            13 - (int)strlen(option->name), "", option->meaning, option->usual);
}

static void print_simulations(FILE *out)
{
    fputs("Usage: hearsay [OPTIONS] sim NAME [--OPTION N]...\n", out);
    for (const struct simulation *const *each = simulations; *each; each++) {
        fprintf(out, "\n  %-8s %s\n", (*each)->name, (*each)->summary);
        print_option(out, &seed_option);
        for (int i = 0; i < SIMULATION_MAX_OPTIONS && (*each)->options[i].name; i++)
            print_option(out, &(*each)->options[i]);
    }
}

// Whether `word` is "--NAME" or "--NAME=VALUE".
static bool names_option(const char *word, const struct sim_option *option)
{
    return option->name && strncmp(word, "--", 2) == 0 &&
           strcspn(word + 2, "=") == strlen(option->name) &&
           strncmp(word + 2, option->name, strlen(option->name)) == 0;
}

static bool read_values(const struct cli *cli, const struct simulation *simulation, int64_t *seed,
                        int64_t values[SIMULATION_MAX_OPTIONS])
{
    *seed = seed_option.usual;
    for (int i = 0; i < SIMULATION_MAX_OPTIONS; i++)
        values[i] = simulation->options[i].usual;
    for (int at = 1; at < cli->word_count; at++) {
        const char *word = cli->words[at];
        int i = 0;
        while (i < SIMULATION_MAX_OPTIONS && !names_option(word, &simulation->options[i]))
            i++;
        bool own = i < SIMULATION_MAX_OPTIONS;
        const struct sim_option *option = own ? &simulation->options[i] : &seed_option;
        if (!names_option(word, option))
            return cli_refuse_option("sim", word);
        const char *equals = strchr(word, '=');
        const char *text = equals ? equals + 1 : ++at < cli->word_count ? cli->words[at] : "";
        if (!cli_read_number(option->name, text, option->least, option->most,
                             own ? &values[i] : seed))
            return false;
    }
    return true;
}

static enum exit_status run(const struct cli *cli, const struct simulation *simulation)
{
    int64_t seed;
    int64_t values[SIMULATION_MAX_OPTIONS];
    if (!read_values(cli, simulation, &seed, values))
        return EXIT_USAGE;
    struct sim sim;
    sim_open(&sim, &cli->options, simulation->name, seed);
    bool began = !sim.failed;
    json_t *figures = json_pack("{s:s?, s:I}", "world", sim.world, "seed", (json_int_t)seed);
    if (began)
        json_object_update_new(figures, simulation->run(&sim, values));
    sim_sync(&sim);
    if (sim.failed)
        print_error(cli, &sim.error);
    else if (cli->json)
        print_json(cli, figures);
    else
        simulation->print(figures);
    if (sim.failed && began)
        print_problem("the simulation was cut short, and left \"%s\" unfinished", sim.world);
    else if (sim.failed && error_is(&sim.error, "unauthorized"))
        print_problem("a simulation sets its world's rules, so give the admin token with "
                      "--token-file FILE");
    enum exit_status status = sim.failed ? EXIT_FAILED : EXIT_DONE;
    json_decref(figures);
    sim_close(&sim);
    return status;
}

enum exit_status command_sim(struct cli *cli)
{
    if (cli_wants_help(cli)) {
        print_simulations(stdout);
        return EXIT_DONE;
    }
    for (const struct simulation *const *each = simulations; cli->word_count > 0 && *each; each++) {
        if (strcmp(cli->words[0], (*each)->name) == 0)
            return run(cli, *each);
    }
    if (cli->word_count > 0)
        print_problem("there is no simulation \"%s\"", cli->words[0]);
    print_simulations(stderr);
    return EXIT_USAGE;
}
