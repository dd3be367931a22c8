// The rumour that told most with the family, followed from mouth to mouth.
#pragma once

#include "client/play/game.h"

// A lie of the lover's if one reached the heir, or else another falsehood, or else a truth. Returns
// {attr, value, is_true, path: [id]}, which the caller owns, or NULL if the heir heard nothing.
json_t *rumour_tell(FILE *out, struct game *game);
