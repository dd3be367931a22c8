// The subscriptions that the daemon has granted, to be asked for again on each new connection.
// The daemon's cap on a connection's subscriptions is the cap here too.
#pragma once

#include "client/lib/wire.h"

#include <jansson.h>

// `interests` is an object, and `world` the connection's. Other methods are passed over.
void interests_note(json_t *interests, const char *world, struct text method, struct text args);

void interests_renew(json_t *interests, struct pack *out);
