// `hearsay sim`: the table of simulations, and their options.
#include "client/cli/cli.h"
#include "client/sim/simulation.h"

#include <inttypes.h>

static const struct simulation *const simulations[] = {&shaman_simulation, &student_simulation,
                                                       &town_simulation, &play_simulation, NULL};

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

static bool read_value(const struct sim_option *option, const char *text, int64_t *value)
{
    *value = option->usual;
    return !text || cli_read_number(option->name, text, option->least, option->most, value);
}

static bool read_values(const struct cli *cli, const struct simulation *simulation, int64_t *seed,
                        int64_t values[SIMULATION_MAX_OPTIONS])
{
    const char *seed_text = NULL, *texts[SIMULATION_MAX_OPTIONS] = {NULL};
    struct cli_option options[SIMULATION_MAX_OPTIONS + 2] = {{seed_option.name, &seed_text}};
    for (int i = 0; i < SIMULATION_MAX_OPTIONS; i++)
        options[1 + i] = (struct cli_option){simulation->options[i].name, &texts[i]};
    bool sound = true;
    for (int i = 1; sound && i < cli->word_count; i++)
        sound = cli_read_word("sim", cli->words, &i, options, NULL);
    for (int i = 0; sound && i < SIMULATION_MAX_OPTIONS; i++)
        sound = read_value(&simulation->options[i], texts[i], &values[i]);
    return sound && read_value(&seed_option, seed_text, seed);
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
