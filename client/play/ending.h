// The true story, once the game is over.
#pragma once

#include "client/play/game.h"

// Tells it, and returns the result as data, which the caller owns.
json_t *ending_tell(FILE *out, struct game *game);
