// One write of the load, in a form that any store can be given.
#pragma once

#include "proto/pack.h"

#include <stdint.h>

#define EVENT_MAX_FIELDS 8
#define EVENT_MAX_WORDS 32
#define EVENT_NAME_SIZE 32

enum field_kind {
    FIELD_WORD,
    FIELD_LIST,
    FIELD_MAP, // keys and values by turns
    FIELD_NUMBER,
};

struct event_field {
    const char *key;
    enum field_kind kind;
    const char *const *words;
    size_t word_count;
    double number;
};

// The first field names the NPC whose event it is. It points into itself, so it must not be copied.
struct event {
    const char *method;
    int64_t t;
    struct event_field fields[EVENT_MAX_FIELDS];
    size_t field_count;

    const char *words[EVENT_MAX_WORDS];
    char names[EVENT_MAX_WORDS][EVENT_NAME_SIZE];
    size_t word_count;
};

void event_start(struct event *event, const char *method, int64_t t);

// Opens a field, which takes the words and names that are added next. Returns the event.
struct event *event_field(struct event *event, const char *key, enum field_kind kind);
void event_add_word(struct event *event, const char *word);
void event_add_name(struct event *event, const char *stem, int number); // as STEM:NUMBER

void event_add_number(struct event *event, const char *key, double number);

// The method's arguments, with `seq` unless that is 0.
void event_pack(const struct event *event, int64_t seq, struct pack *out);
