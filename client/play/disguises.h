// Changes of looks, which are made in a shop and seen by whoever is there.
#pragma once

#include "client/play/game.h"

// The place that can change a feature, or NONE.
int disguises_shop(const struct directory *directory, int feature);

// Some innocent customers change their looks too.
void disguises_serve_customers(struct game *game);

// The mover's.
void disguises_put_on(struct game *game, const struct face *wanted);
