// hearsayd --health: asks a running daemon whether it is ready, for a container without curl.
#pragma once

#include "server/daemon/options.h"

// Fetches /readyz if `options` name an HTTP address, and otherwise calls `status` on the first
// socket. It prints the state, or why there is none.
bool health_probe(const struct options *options);
