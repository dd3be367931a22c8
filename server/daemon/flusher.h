// Decides when to commit, and keeps the disk's work off the loop.
#pragma once

#include "server/transport/server.h"

// Starts whatever is due. True if that let a waiting job go on at once.
bool flusher_drive(struct server *server);

// Whether the disk has been over one commit or read for a second.
bool flusher_is_stuck(const struct server *server);
