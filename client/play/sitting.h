// One sitting at the game: who plays which side, and what goes to the terminal or the pipe.
#pragma once

#include "client/cli/cli.h"
#include "client/play/saved.h"

// By the value of --as, or NULL.
const struct seating *seating_named(const char *name);

// A new game if `saved->lines` is empty. `path` is the file that it came from, or NULL.
enum exit_status sitting_play(const struct cli *cli, const struct saved *saved, const char *path);
