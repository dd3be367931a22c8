// A game's course: the night of the death, the turns, and the theatre.
#pragma once

#include "client/play/game.h"

// Fills a zeroed game from the seed of `sim`, which is in an empty world.
void week_prepare(struct game *game, struct sim *sim);

// Opens the first turn. Any screens must be in place by now.
void week_begin(struct game *game);

// The mover lets what is left of the turn pass.
void week_end_turn(struct game *game);

void week_close(struct game *game);
