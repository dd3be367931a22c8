#include "client/play/week.h"

#include "client/play/disguises.h"
#include "client/play/errands.h"
#include "client/play/lessons.h"
#include "client/play/looks.h"
#include "client/play/moving.h"
#include "client/play/screens.h"
#include "client/play/witnesses.h"
#include "client/sim/town/backstory.h"
#include "client/sim/town/history.h"
#include "client/sim/town/hunt.h"
#include "client/sim/town/routine.h"

// A notebook does not fade.
#define PLAYERS_MEMORY 1000.0

static void send_rules(struct sim *sim)
{
    json_t *attributes =
        json_pack("{s:{s:f}, s:{s:f}}", SEEN_BY, "salience", 2.0, RESEMBLES, "salience", 0.7);
    json_t *phrases = json_pack("{s:{s:s, s:s}, s:{s:{s:s}}, s:{s:s}}", "attributes", SEEN_BY,
                                "[was|was|were] seen by {value}", RESEMBLES,
                                "[look|looks|look] like {value}", "objects", FIGURE, "name",
                                "the lover", "tasks", TASK_NEW_GLASSES, "try on some glasses");
    sim_send(sim, "configure", "{s:{s:i, s:o, s:o}}", "rules", "limits.evidence", MOST_SOURCES,
             "attributes", attributes, "phrases", phrases);
}

// Both have lived here long enough to know where everybody lives and works.
static void cast(struct game *game, enum side side, int person)
{
    struct town *town = &game->town;
    struct player *player = &game->players[side];
    town->people[person].keeps_quiet = true; // but for what the player has them say
    player->side = side;
    player->mind = (struct mind){game->sim, &game->directory, person};
    player->partner = player->scapegoat = NONE;
    player->face_that_night = town->people[person].face;
    player->story = looks_blank();
    sim_send(game->sim, "entity", "{s:s, s:f}", "id", id_of(game, person), "memory",
             PLAYERS_MEMORY);
    for (int i = 0; i < town->person_count; i++) {
        if (!town->people[i].alive || i == person)
            continue;
        json_t *attrs = backstory_job(town, i);
        json_object_set_new(attrs, "home", json_string(town->places[town->people[i].home].id));
        sim_send(game->sim, "implant", "{s:s, s:s, s:o, s:b}", "npc", id_of(game, person),
                 "subject", id_of(game, i), "attrs", attrs, "pinned", true);
    }
}

void week_prepare(struct game *game, struct sim *sim)
{
    struct town *town = &game->town;
    game->sim = sim;
    game->accused = NONE;
    town_grow(town, sim->seed, GAME_RESIDENTS);
    send_rules(sim);
    backstory_send(sim, town);
    routine_step(sim, town, 0, SHIFT_DAY);
    routine_step(sim, town, 0, SHIFT_NIGHT);
    hunt_bury_founder(sim, town);
    directory_fill(&game->directory, town);

    struct group suspects = town_suspects(town);
    struct dice dice = game_dice(game, LUCK_CASTING, 0);
    int lover = suspects.members[dice_below(&dice, suspects.count)];
    cast(game, SIDE_LOVER, lover);
    cast(game, SIDE_FAMILY, town->heirs[0]);
    errands_enlist(game);
    witnesses_see_the_figure(game);
}

static void open_turn(struct game *game, enum side side)
{
    game->mover = side;
    struct player *player = game_mover(game);
    player->turn = game->turn;
    player->hours = game->turn < TURNS ? HOURS_A_TURN : LOOKS_AT_THE_THEATRE;
    screen_heading(player);
    if (side == SIDE_FAMILY) {
        errands_report(game);
        witnesses_report(game);
    }
    screen_news(player);
    if (game->turn < TURNS)
        moving_arrive(game, game->town.people[player->mind.person].whereabouts);
    else
        moving_watch_the_crowd(game);
    screen_scene(player, "The day's round has brought you to");
}

static void live_a_turn(struct game *game)
{
    witnesses_find_their_voices(game);
    routine_step(game->sim, &game->town, turn_day(game->turn), turn_shift(game->turn));
    disguises_serve_customers(game);
    witnesses_look_about(game);
}

void week_begin(struct game *game)
{
    for (struct player *player = game->players; player < game->players + SIDE_COUNT; player++) {
        player_read_notes(player);
        lesson_opening(player);
    }
    live_a_turn(game);
    open_turn(game, SIDE_LOVER);
}

void week_end_turn(struct game *game)
{
    if (game_mover(game)->hours > 0)
        witnesses_watch_mover(game);
    if (game_mover(game)->screen)
        player_read_notes(game_mover(game)); // what it has heard for itself is no news
    if (game->mover == SIDE_LOVER) {
        open_turn(game, SIDE_FAMILY);
    } else if (++game->turn < TURNS) {
        live_a_turn(game);
        open_turn(game, SIDE_LOVER);
    } else {
        sim_send(game->sim, "advance", "{s:I}", "t",
                 (json_int_t)routine_time(turn_day(TURNS), turn_shift(TURNS)));
        open_turn(game, SIDE_FAMILY);
    }
}

void week_close(struct game *game)
{
    for (int side = 0; side < SIDE_COUNT; side++)
        json_decref(game->players[side].thread);
}
