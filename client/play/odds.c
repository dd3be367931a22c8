// `hearsay sim play`: the computer against itself, over many seeds, with each tactic left out.
#include "client/play/commands.h"
#include "client/play/plans.h"
#include "client/play/week.h"
#include "client/sim/simulation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPTION_GAMES,
};

// The first is what the others are compared with.
static const struct match {
    const char *name, *words;
    int handicaps;
} matches[] = {
    {"full", "Both do their best", 0},
    {"no_disguise", "The lover keeps the same looks", NO_DISGUISE},
    {"no_avoiding", "The lover does not avoid witnesses", NO_AVOIDING},
    {"no_listening", "The lover does not ask what is said", NO_LISTENING},
    {"no_lying", "The lover tells no lies", NO_LYING},
    {"idle_lover", "The lover does nothing", NO_DISGUISE | NO_AVOIDING | NO_LISTENING | NO_LYING},
    {"idle_family", "The family does nothing", IDLE_FAMILY},
};

static enum side play_out(struct game *game, int handicaps)
{
    struct computer computers[SIDE_COUNT];
    for (int side = 0; side < SIDE_COUNT; side++)
        computers[side] = (struct computer){&game->players[side], handicaps};
    week_begin(game);
    while (!game->is_over && !game->sim->failed)
        commands_run(game, plans_next_line(&computers[game->mover]));
    week_close(game);
    return game_winner(game);
}

// Every match starts from one save of the seed's town. `games` has room for that and a copy, which
// goes back to the same address because a game points into itself.
static void play_seed(struct sim *sim, struct game games[2], json_t *rows)
{
    char suffix[24];
    snprintf(suffix, sizeof suffix, "%lld", (long long)sim->seed);
    sim_enter(sim, suffix);
    memset(games, 0, sizeof *games);
    week_prepare(games, sim);
    sim_send(sim, "save", "{s:s}", "name", "start");
    games[1] = games[0];
    enum side usual = SIDE_LOVER;
    for (int i = 0; i < LENGTH_OF(matches) && !sim->failed; i++) {
        if (i > 0) {
            json_decref(sim_call(sim, "load", "{s:s}", "name", "start"));
            games[0] = games[1];
        }
        enum side winner = play_out(games, matches[i].handicaps);
        usual = i == 0 ? winner : usual;
        json_t *row = json_array_get(rows, (size_t)i);
        count_at(row, "family_wins", winner == SIDE_FAMILY);
        count_at(row, "gained", winner == SIDE_FAMILY && usual == SIDE_LOVER);
        count_at(row, "lost", winner == SIDE_LOVER && usual == SIDE_FAMILY);
    }
    json_decref(sim_call(sim, "drop", "{s:o}", "world", json_sprintf("%s.%s", sim->world, suffix)));
}

static json_t *run(struct sim *sim, const int64_t *options)
{
    struct game *games = sim_allocate(sim, 2 * sizeof *games);
    json_t *rows = json_array();
    for (int i = 0; i < LENGTH_OF(matches); i++)
        json_array_append_new(rows, json_pack("{s:s}", "match", matches[i].name));
    int64_t first = sim->seed;
    for (; sim->seed < first + options[OPTION_GAMES] && !sim->failed; sim->seed++)
        play_seed(sim, games, rows);
    sim->seed = first;
    free(games);
    return json_pack("{s:I, s:o}", "games", (json_int_t)options[OPTION_GAMES], "matches", rows);
}

// The sign test: how often chance alone would split the changed games at least so unevenly.
static double chance_of_split(double gained, double lost)
{
    double count = gained + lost, sum = 0;
    for (int i = 0; i <= (int)fmin(gained, lost); i++)
        sum += exp(lgamma(count + 1) - lgamma(i + 1) - lgamma(count - i + 1) - count * log(2));
    return fmin(2 * sum, 1);
}

static void print_report(const json_t *figures)
{
    double games = number_at(figures, "games");
    printf("Talk of the Town, computer against computer, seeds %.0f to %.0f\n\n"
           "%39s Family wins   Gained   Lost        p\n",
           number_at(figures, "seed"), number_at(figures, "seed") + games - 1, "");
    size_t i;
    json_t *row;
    json_array_foreach (json_object_get(figures, "matches"), i, row) {
        printf("  %-37s %4.0f of %-3.0f", matches[i].words, number_at(row, "family_wins"), games);
        double gained = number_at(row, "gained"), lost = number_at(row, "lost");
        if (i > 0)
            printf(" %8.0f %6.0f %8.4f", gained, lost, chance_of_split(gained, lost));
        putchar('\n');
    }
    puts("\nGained and lost are the seeds whose winner differs from the first line's.");
}

const struct simulation play_simulation = {
    "play",
    "The computer plays both sides of `hearsay play`, with and without each tactic.",
    {[OPTION_GAMES] = {"games", "How many seeds, from --seed on.", 1, 1000, 100}},
    run,
    print_report,
};
