#include "client/sim/load/event.h"

#include <assert.h>

void event_start(struct event *event, const char *method, int64_t t)
{
    event->method = method;
    event->t = t;
    event->field_count = event->word_count = 0;
}

struct event *event_field(struct event *event, const char *key, enum field_kind kind)
{
    assert(event->field_count < EVENT_MAX_FIELDS);
    event->fields[event->field_count++] =
        (struct event_field){key, kind, event->words + event->word_count};
    return event;
}

void event_add_word(struct event *event, const char *word)
{
    assert(event->word_count < EVENT_MAX_WORDS);
    event->words[event->word_count++] = word;
    event->fields[event->field_count - 1].word_count++;
}

// Written backwards by hand, as snprintf would take longer than the daemon does over the event.
void event_add_name(struct event *event, const char *stem, int number)
{
    size_t size = strlen(stem);
    assert(event->word_count < EVENT_MAX_WORDS && size + sizeof ":2147483647" <= EVENT_NAME_SIZE);
    char *name = event->names[event->word_count] + EVENT_NAME_SIZE;
    *--name = '\0';
    do
        *--name = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    *--name = ':';
    while (size > 0)
        *--name = stem[--size];
    event_add_word(event, name);
}

void event_add_number(struct event *event, const char *key, double number)
{
    event_field(event, key, FIELD_NUMBER);
    event->fields[event->field_count - 1].number = number;
}

static void pack_field(const struct event_field *field, struct pack *out)
{
    pack_string(out, field->key);
    if (field->kind == FIELD_NUMBER)
        pack_double(out, field->number);
    else if (field->kind == FIELD_LIST)
        pack_array(out, field->word_count);
    else if (field->kind == FIELD_MAP)
        msgpack_pack_map(&out->packer, field->word_count / 2);
    for (size_t i = 0; i < field->word_count; i++)
        pack_string(out, field->words[i]);
}

void event_pack(const struct event *event, int64_t seq, struct pack *out)
{
    msgpack_pack_map(&out->packer, event->field_count + 1 + (seq != 0));
    if (seq != 0)
        pack_string(out, "seq"), pack_int(out, seq);
    pack_field(&event->fields[0], out);
    pack_string(out, "t"), pack_int(out, event->t);
    for (size_t i = 1; i < event->field_count; i++)
        pack_field(&event->fields[i], out);
}
