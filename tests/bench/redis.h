// Just enough of a Redis client.
#pragma once

#include "tests/support/peer.h"

// Where the reply that starts at `at` ends, or NULL if it is not all there.
const char *redis_skip(const char *at, const char *end);

// The words are parted by spaces.
void redis_send(struct peer *peer, const char *command);

// The reply as it came, NUL-terminated. It lasts until the next one, and must not be an error.
const char *redis_call(struct peer *peer, const char *command);

// Waits until the rewrite is over.
void redis_rewrite_log(const char *address);

// In all streams.
int64_t redis_count_entries(const char *address);
