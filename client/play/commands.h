// Reads what a player types, and does it. The computer types too.
#pragma once

#include "client/play/game.h"

#define COMMAND_MAX_BYTES 400

// For the mover. True if it may have changed the game, so that a saved game must hold the line.
bool commands_run(struct game *game, const char *line);

// The usual name of each of a side's commands, and then NULL.
const char *commands_name(enum side side, int number);
