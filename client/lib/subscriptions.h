// The subscriptions that the daemon has granted, to be asked for again on each new connection.
// The daemon's cap on a connection's subscriptions is the cap here too.
#pragma once

#include "client/lib/wire.h"

#include <jansson.h>

// `subscriptions` is an object, and `world` the connection's. Other methods are passed over.
void subscriptions_note(json_t *subscriptions, const char *world, struct text method,
                        struct text args);

void subscriptions_renew(json_t *subscriptions, struct pack *out);
