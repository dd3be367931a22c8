#include "client/play/plans.h"

#include "client/play/plans_family.h"
#include "client/play/plans_lover.h"

// A command that is turned down costs no time, so a plan could type it for ever.
#define MOST_MOVES_A_TURN 12

const char *plans_next_line(struct computer *computer)
{
    struct player *player = computer->player;
    computer->moves = computer->turn == player->turn ? computer->moves + 1 : 1;
    computer->turn = player->turn;
    // Its streams count down, away from the game's.
    if (computer->moves == 1)
        computer->dice =
            dice_seeded(player->mind.sim->seed,
                        STREAM_LIARS - 1 - (SIDE_COUNT * player->turn + (int)player->side));
    if (computer->moves > MOST_MOVES_A_TURN)
        return player->turn == TURNS ? "accuse nobody" : "next";
    bool has_plan = player->side == SIDE_FAMILY ? plans_family(computer) : plans_lover(computer);
    return has_plan ? computer->line : "next";
}
