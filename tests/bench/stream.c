#include "tests/bench/stream.h"

#include "proto/frame.h"
#include "tests/support/system.h"

#include <inttypes.h>

static void pack_header(struct pack *out, char mark, size_t count)
{
    char text[24];
    size_t start = sizeof text;
    text[--start] = '\n';
    text[--start] = '\r';
    do
        text[--start] = (char)('0' + count % 10);
    while ((count /= 10) > 0);
    text[--start] = mark;
    pack_raw(out, (struct text){text + start, sizeof text - start});
}

// One Redis string, with bars between the words.
static void pack_joined(struct pack *out, const char *const *words, size_t count)
{
    size_t size = count - 1;
    for (size_t i = 0; i < count; i++)
        size += strlen(words[i]);
    pack_header(out, '$', size);
    for (size_t i = 0; i < count; i++) {
        pack_raw(out, text_of(words[i]));
        pack_raw(out, text_of(i + 1 < count ? "|" : "\r\n"));
    }
}

static void pack_word(struct pack *out, const char *word)
{
    pack_joined(out, &word, 1);
}

void pack_command(struct pack *out, const char *words)
{
    size_t count = 1;
    for (const char *at = words; *at; at++)
        count += *at == ' ';
    pack_header(out, '*', count);
    for (size_t size; count-- > 0; words += size + 1) {
        size = strcspn(words, " ");
        pack_word(out, path_of("%.*s", (int)size, words).text);
    }
}

// Redis is not charged for the method's name, or for anybody else's copy of the event.
static void add_for_redis(struct pack *out, const struct event *event)
{
    char number[32];
    pack_header(out, '*', 3 + 2 * event->field_count);
    pack_word(out, "XADD"), pack_word(out, event->words[0]), pack_word(out, "*");
    snprintf(number, sizeof number, "%" PRId64, event->t);
    pack_word(out, "t"), pack_word(out, number);
    for (size_t i = 1; i < event->field_count; i++) {
        const struct event_field *field = &event->fields[i];
        pack_word(out, field->key);
        if (field->kind == FIELD_NUMBER) {
            snprintf(number, sizeof number, "%g", field->number);
            pack_word(out, number);
        } else {
            pack_joined(out, field->words, field->word_count);
        }
    }
}

static void add_event(const struct event *event, void *context)
{
    struct stream *stream = context;
    if (stream->events == stream->max_events)
        return;
    for (enum wire wire = 0; stream->held % CHUNK_EVENTS == 0 && wire < WIRE_COUNT; wire++) {
        size_t start = pack_bytes(&stream->bytes[wire]).size;
        BUFFER_PUSH(&stream->chunk_starts[wire], start);
    }
    stream->held++;
    stream->activities += strcmp(event->method, "begin") == 0;
    struct pack *out = &stream->bytes[WIRE_MSGPACK];
    pack_array(out, 3);
    pack_int(out, MESSAGE_NOTIFICATION);
    pack_string(out, event->method);
    pack_array(out, 1);
    event_pack(event, ++stream->events, out);
    if (stream->for_redis)
        add_for_redis(&stream->bytes[WIRE_REDIS], event);
}

void stream_open(struct stream *stream, const struct life_plan *plan, bool for_redis)
{
    *stream = (struct stream){.for_redis = for_redis, .max_events = INT64_MAX};
    REQUIRE(life_open(&stream->life, plan, add_event, stream));
    for (enum wire wire = 0; wire < WIRE_COUNT; wire++)
        pack_init(&stream->bytes[wire]);
}

void stream_close(struct stream *stream)
{
    life_close(&stream->life);
    for (enum wire wire = 0; wire < WIRE_COUNT; wire++) {
        pack_close(&stream->bytes[wire]);
        buffer_close(&stream->chunk_starts[wire]);
    }
}

void stream_extend(struct stream *stream, int day)
{
    life_play_until(&stream->life, day * SIM_DAY);
}

void stream_clear(struct stream *stream)
{
    stream->held = 0;
    for (enum wire wire = 0; wire < WIRE_COUNT; wire++) {
        pack_truncate(&stream->bytes[wire], 0);
        stream->chunk_starts[wire].size = 0;
    }
}

size_t stream_chunk_count(const struct stream *stream)
{
    return BUFFER_COUNT(&stream->chunk_starts[WIRE_MSGPACK], size_t);
}

struct text stream_chunks(const struct stream *stream, enum wire wire, size_t from, size_t to)
{
    const size_t *starts = BUFFER_ITEMS(&stream->chunk_starts[wire], size_t);
    struct text all = pack_bytes(&stream->bytes[wire]);
    size_t start = from < stream_chunk_count(stream) ? starts[from] : all.size;
    size_t end = to < stream_chunk_count(stream) ? starts[to] : all.size;
    return (struct text){all.data + start, end - start};
}
