// Where the mover goes, what they see there, and what that costs.
#pragma once

#include "client/play/game.h"

void moving_arrive(struct game *game, int place);
void moving_watch_the_crowd(struct game *game);

void moving_go(struct game *game, int place);
void moving_seek(struct game *game, int person);

// These say why not, and cost nothing.
bool moving_has_time(const struct player *player);
bool moving_can_meet(const struct player *player, int person);

// An hour where the mover is.
void moving_stay_an_hour(struct game *game);

// An hour with somebody, unless it is already being spent with them. It gives a close look.
void moving_meet(struct game *game, int person);

void moving_study(struct game *game, int person);
