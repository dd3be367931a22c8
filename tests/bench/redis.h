// Just enough of a Redis client.
#pragma once

#include "tests/support/peer.h"

// The words are parted by spaces.
void redis_send(struct peer *peer, const char *command);

// The next reply as it came, NUL-terminated. It lasts until the next one, and must not be an error.
const char *redis_receive(struct peer *peer);
const char *redis_call(struct peer *peer, const char *command);

// Waits until the rewrite is over.
void redis_rewrite_log(struct peer *peer);

// In all streams.
int64_t redis_count_entries(struct peer *peer);
