// Whom a player means by a name.
#pragma once

#include "client/play/player.h"

bool naming_starts(const struct player *player, const char *line);

// These take the name off the line. They give NONE or NULL once the player has been told why, which
// is in the words of `prompt` if there is nothing like a name.
int naming_take(struct player *player, const char **line, const char *prompt);
struct errand *naming_take_relative(struct player *player, const char **line);
