// The same events for each peer, encoded ahead of time so that the sender costs next to nothing.
#pragma once

#include "proto/pack.h"
#include "tests/bench/life.h"

struct streams {
    struct pack hearsay; // notifications, numbered as a client library numbers them
    struct pack redis;   // XADD commands, to a stream for each NPC
    int64_t event_count;
};

void streams_init(struct streams *streams, const struct life *life);
void streams_close(struct streams *streams);
