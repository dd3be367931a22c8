// How the game teaches itself.
#pragma once

#include "client/play/player.h"

void lesson_opening(const struct player *player);
void lesson_help(const struct player *player);
void lesson_looks(const struct player *player);
