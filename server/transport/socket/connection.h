// One client's socket: its turn on the loop, its buffers and its end.
//
// Nothing queues without bound. A connection is not read while its last read is unserved, and is
// not served while many answers are unsent, so a client that outruns us fills its own socket.
#pragma once

#include "server/transport/server.h"

void connection_accept(struct server *server, uv_stream_t *listener);

void connections_enforce_deadlines(struct server *server);

// To those that have asked for them, and whose messages are waiting.
void connections_send_heartbeats(struct server *server);

// Serves what clients have already sent, briefly, and then closes every connection.
void connections_wind_down(struct server *server);
