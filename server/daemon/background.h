// When sweeps, checkpoints and loads get the loop, and for how long.
#pragma once

#include "server/transport/server.h"

// Does one slice, if there is work. True if the next should follow at once.
bool background_drive(struct server *server);
