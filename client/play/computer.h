// The computer as a player. It knows what its `struct player` holds, and acts by typing a command.
#pragma once

#include "client/play/player.h"

#define COMPUTER_LINE_SIZE 200

// What it leaves out, to measure what each is worth.
enum handicap {
    NO_DISGUISE = 1,
    NO_AVOIDING = 2,
    NO_LISTENING = 4,
    NO_LYING = 8,
    IDLE_FAMILY = 16,
};

struct computer {
    struct player *player;
    int handicaps;

    struct dice dice;
    char line[COMPUTER_LINE_SIZE];

    int turn, moves;   // how many lines it has typed in that turn
    int shopped_on[2]; // when the lover last tried the barbers and the store
};

// Sets the line, and returns true.
__attribute__((format(printf, 2, 3))) bool computer_choose(struct computer *computer,
                                                           const char *format, ...);

// Any open business but the one where it is.
const char *computer_pick_business(struct computer *computer);
