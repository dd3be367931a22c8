// The relatives whom the family's player sends to ask around.
#pragma once

#include "client/play/game.h"

void errands_enlist(struct game *game);

// To a place, or else to wherever a person is.
void errands_send(struct game *game, struct errand *errand, int place, int person);

// Those who were sent come back, and tell what they now believe.
void errands_report(struct game *game);
