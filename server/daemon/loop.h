// The daemon's event loop, from its start to its stop.
#pragma once

#include "server/transport/server.h"

bool server_open(struct server *server);

// Between these the loop runs on another thread, so that probes are answered while this one reads
// the data folder.
void server_begin_recovery(struct server *server);
void server_end_recovery(struct server *server);

// Serves until SIGTERM or SIGINT, and returns the exit status.
int server_run(struct server *server, const struct address_list *addresses);

void server_close(struct server *server);
