// The `learned` notifications that one subscriber has still to be sent. Each is kept once, however
// many queues hold it.
#pragma once

#include "proto/pack.h"
#include "store/base.h"

struct shared_event;

// Zero it to start.
struct event_queue {
    struct buffer events; // of struct queued_event, from `first` on
    size_t first;
    size_t bytes;  // that they will take when they are sent
    size_t shares; // the bytes of each, divided among the queues that it was made for
};

// It must be added to just so many queues, and the last to let go frees it.
struct shared_event *shared_event_new(struct text message, size_t queue_count);

void event_queue_add(struct event_queue *queue, struct shared_event *event);

// Moves the oldest into `out`, until that has `enough` bytes.
void event_queue_move(struct event_queue *queue, struct pack *out, size_t enough);

void event_queue_close(struct event_queue *queue);

// Its part of the memory.
static inline size_t event_queue_cost(const struct event_queue *queue)
{
    return queue->events.capacity + queue->shares;
}
