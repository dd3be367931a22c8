// The same events for each peer, encoded ahead of time so that the sender costs next to nothing.
#pragma once

#include "client/sim/load/life.h"
#include "store/base/buffer.h"

#define CHUNK_EVENTS 50

enum wire {
    WIRE_MSGPACK, // notifications, numbered as a client library numbers them
    WIRE_REDIS,   // XADD commands, to a stream for each NPC
    WIRE_COUNT
};

// It holds one stretch of a life at a time, in chunks of CHUNK_EVENTS. It must not be moved.
struct stream {
    struct life life;
    bool for_redis;
    struct pack bytes[WIRE_COUNT];
    struct buffer chunk_starts[WIRE_COUNT];
    int64_t held, events, activities; // the last two since the life began
    int64_t max_events;               // later ones are dropped
};

void stream_open(struct stream *stream, const struct life_plan *plan, bool for_redis);
void stream_close(struct stream *stream);

// Adds what happens before that day begins.
void stream_extend(struct stream *stream, int day);

// Lets go of what it holds. The life goes on.
void stream_clear(struct stream *stream);

size_t stream_chunk_count(const struct stream *stream);

// From one chunk up to another. Either may lie past the end.
struct text stream_chunks(const struct stream *stream, enum wire wire, size_t from, size_t to);

// A Redis command, from words that are parted by spaces.
void pack_command(struct pack *out, const char *words);
