// Runs the service's offloads on libuv's threads.
#pragma once

#include "server/transport/server.h"

void pool_attach(struct server *server);
