// Finds the daemon's address and connects to it, a step at a time.
#pragma once

#include "client/lib/platform.h"
#include "client/lib/wire.h"

struct dialer {
    const char *address;
    int timeout_ms;        // for each candidate; 0 for no limit
    struct lookup *lookup; // NULL between attempts
    size_t tried;
    int socket; // on its way to the last candidate tried, or -1
    int cause;  // why the last candidate failed
    int64_t began_ms;
};

#define DIALER_PENDING (-1)
#define DIALER_FAILED (-2)

struct dialer dialer_to(const struct hearsay_options *options);

// Waits up to `wait_ms`. Gives a connected socket that does not block, or one of the two above.
// The step after a socket or a failure starts afresh, as a name may by then stand for another host.
int dialer_step(struct dialer *dialer, int wait_ms, struct hearsay_error *error);

void dialer_cancel(struct dialer *dialer);
