#include "tests/bench/encode.h"

#include "proto/frame.h"

#include <inttypes.h>

static void pack_names(struct pack *out, const char *key, const char names[][LIFE_NAME_SIZE],
                       size_t count)
{
    if (count == 0)
        return;
    pack_string(out, key);
    pack_array(out, count);
    for (size_t i = 0; i < count; i++)
        pack_string(out, names[i]);
}

static void add_for_hearsay(struct pack *out, const struct event *event, int64_t seq)
{
    pack_array(out, 3);
    pack_int(out, MESSAGE_NOTIFICATION);
    pack_string(out, event->begins ? "begin" : "do");
    pack_array(out, 1);
    msgpack_pack_map(&out->packer, event->begins ? 6 : 8);
    pack_string(out, "seq"), pack_int(out, seq);
    pack_string(out, "actor"), pack_string(out, event->actor);
    pack_string(out, "t"), pack_int(out, event->t);
    pack_string(out, "task"), pack_array(out, 3);
    for (size_t i = 0; i < 3; i++)
        pack_string(out, event->task[i]);
    pack_string(out, "place"), pack_string(out, event->place);
    pack_names(out, "objects", event->objects, event->object_count);
    if (event->begins)
        return;
    pack_string(out, "target"), pack_string(out, event->target);
    pack_string(out, "importance"), pack_double(out, event->importance);
    pack_names(out, "witnesses", event->witnesses, event->witness_count);
}

static void add_word(struct pack *out, const char *word)
{
    char bulk[160];
    snprintf(bulk, sizeof bulk, "$%zu\r\n%s\r\n", strlen(word), word);
    pack_raw(out, span_of(bulk));
}

static void add_joined(struct pack *out, const char *key, const char names[][LIFE_NAME_SIZE],
                       size_t count)
{
    char joined[LIFE_MAX_WITNESSES * LIFE_NAME_SIZE] = "";
    for (size_t i = 0, used = 0; i < count; i++)
        used += (size_t)snprintf(joined + used, sizeof joined - used, i ? "|%s" : "%s", names[i]);
    add_word(out, key), add_word(out, joined);
}

// One XADD an event. Redis is not charged for the witnesses' copies.
static void add_for_redis(struct pack *out, const struct event *event)
{
    char text[128];
    pack_raw(out, span_of(event->begins ? "*11\r\n" : "*15\r\n"));
    add_word(out, "XADD"), add_word(out, event->actor), add_word(out, "*");
    snprintf(text, sizeof text, "%" PRId64, event->t);
    add_word(out, "t"), add_word(out, text);
    snprintf(text, sizeof text, "%s|%s|%s", event->task[0], event->task[1], event->task[2]);
    add_word(out, "task"), add_word(out, text);
    add_word(out, "place"), add_word(out, event->place);
    if (event->begins) {
        add_joined(out, "objects", event->objects, event->object_count);
        return;
    }
    snprintf(text, sizeof text, "%g", event->importance);
    add_word(out, "target"), add_word(out, event->target);
    add_word(out, "importance"), add_word(out, text);
    add_joined(out, "witnesses", event->witnesses, event->witness_count);
}

static void add_event(const struct event *event, void *context)
{
    struct streams *streams = context;
    add_for_hearsay(&streams->hearsay, event, ++streams->event_count);
    add_for_redis(&streams->redis, event);
}

void streams_init(struct streams *streams, const struct life *life)
{
    streams->event_count = 0;
    pack_init(&streams->hearsay);
    pack_init(&streams->redis);
    life_play(life, add_event, streams);
}

void streams_close(struct streams *streams)
{
    pack_close(&streams->hearsay);
    pack_close(&streams->redis);
}
