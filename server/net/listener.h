// The sockets that the daemon listens on.
#pragma once

#include "server/net/server.h"

// Logs each address, or why it could not be had.
bool listeners_open(struct server *server, const struct address *addresses, size_t count);
void listeners_close(struct server *server);
