#include "server/service/event_queue.h"

struct shared_event {
    size_t references, size, share;
    char bytes[];
};

struct queued_event {
    struct shared_event *event;
};

struct shared_event *shared_event_new(struct text message, size_t queue_count)
{
    assert(queue_count > 0);
    struct shared_event *event = heap_zeroed(NULL, sizeof *event + message.size);
    *event = (struct shared_event){queue_count, message.size, message.size / queue_count};
    memcpy(event->bytes, message.data, message.size);
    return event;
}

void event_queue_add(struct event_queue *queue, struct shared_event *event)
{
    struct queued_event queued = {event};
    BUFFER_PUSH(&queue->events, queued);
    queue->bytes += event->size;
    queue->shares += event->share;
}

// `out` may be NULL.
static void take_oldest(struct event_queue *queue, struct pack *out)
{
    struct shared_event *event =
        BUFFER_ITEMS(&queue->events, struct queued_event)[queue->first++].event;
    if (out)
        pack_raw(out, (struct text){event->bytes, event->size});
    queue->bytes -= event->size;
    queue->shares -= event->share;
    if (--event->references == 0)
        heap_free(NULL, event);
}

void event_queue_move(struct event_queue *queue, struct pack *out, size_t enough)
{
    while (queue->bytes > 0 && pack_bytes(out).size < enough)
        take_oldest(queue, out);
    size_t taken = queue->first * sizeof(struct queued_event);
    if (queue->bytes == 0) {
        event_queue_close(queue);
    } else if (2 * taken > queue->events.size) {
        queue->events.size -= taken;
        memmove(queue->events.data, queue->events.data + taken, queue->events.size);
        queue->first = 0;
    }
}

void event_queue_close(struct event_queue *queue)
{
    while (queue->bytes > 0)
        take_oldest(queue, NULL);
    buffer_close(&queue->events);
    queue->first = 0;
}
