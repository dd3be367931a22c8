// Talk of the Town, as Ryan, Summerville, Mateas and Wardrip-Fruin designed it: the truth, which
// the players see only at the end, and the passing of the week.
#pragma once

#include "client/play/player.h"

#define GAME_RESIDENTS 100
#define TRUE_WITNESSES 5
#define BRAGGARTS 1
#define MOST_RECRUITS 4 // who come to swear to the lover's story
#define MOST_WITNESSES (TRUE_WITNESSES + BRAGGARTS + MOST_RECRUITS)

struct witness {
    int person;
    const char *deed; // that they saw; NULL for a braggart or a recruit
    struct face seen;
    int speaks_from;           // a turn
    bool is_recruit, is_eager; // the eager write to the heir when they speak up
    struct group picked_out;   // whom they have since taken for the figure
    int reported;              // how many of those the heir has been told of
    int knew_lover_on;         // these are turns, or NONE
    int studied_lover_on;
};

struct game {
    struct sim *sim;
    struct town town;
    struct directory directory;
    struct witness witnesses[MOST_WITNESSES]; // the true ones first
    int witness_count;
    struct player players[SIDE_COUNT];
    int turn;
    enum side mover;
    bool has_retired[SIDE_COUNT]; // and lets every turn pass
    bool is_over;
    int accused; // or NONE
};

enum luck {
    LUCK_CASTING,
    LUCK_GLIMPSES,
    LUCK_CUSTOMERS,
    LUCK_ERRAND,
    LUCK_RECRUIT,
    LUCK_PICKING_OUT,
    LUCK_COUNT,
};

// Fresh dice for one matter in this turn, so that what a player does changes no other luck. `which`
// tells apart the people concerned.
static inline struct dice game_dice(const struct game *game, enum luck matter, int which)
{
    return dice_seeded(game->sim->seed, STREAM_FIRST_HUNT + (int)matter +
                                            LUCK_COUNT * (game->turn + (TURNS + 1) * which));
}

static inline struct player *game_mover(struct game *game)
{
    return &game->players[game->mover];
}

static inline int game_lover(const struct game *game)
{
    return game->players[SIDE_LOVER].mind.person;
}

static inline const char *id_of(const struct game *game, int person)
{
    return game->town.people[person].id;
}

static inline const char *id_of_whereabouts(const struct game *game, int person)
{
    return game->town.places[game->town.people[person].whereabouts].id;
}

static inline json_t *game_beliefs_of_figure(const struct game *game, int person)
{
    return notes_beliefs(&(struct mind){game->sim, &game->directory, person}, FIGURE, NULL);
}

static inline enum side game_winner(const struct game *game)
{
    return game->accused == game_lover(game) ? SIDE_FAMILY : SIDE_LOVER;
}
