// What Tab offers in a game. It is only what the whole town knows, and who is in sight.
#pragma once

#include "client/cli/editor.h"

// The context is the `struct game`.
completer play_completion;
