// hearsayd --health: asks a running daemon whether it is ready, for a container without curl.
#pragma once

#include "server/daemon/options.h"

// Calls `status` on the first socket, as HTTP may be off. It prints the state, or why there is
// none.
bool health_probe(const struct options *options);
