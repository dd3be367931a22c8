// Borrowed bytes, and what the wire needs to know about them as text.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// For the few small functions that every token of every message passes through.
#define ALWAYS_INLINE inline __attribute__((always_inline))

// Points into memory that somebody else owns. Not NUL-terminated.
struct span {
    const char *data;
    size_t size;
};

// The arguments for "%.*s", cut short enough for an error message.
#define SPAN_QUOTE(span) (int)span_cut(span, 80).size, (span).data

static inline struct span span_of(const char *string)
{
    return (struct span){string, strlen(string)};
}

static inline bool span_is(struct span span, const char *string)
{
    return span.size == strlen(string) && memcmp(span.data, string, span.size) == 0;
}

// Every byte of up to 16, some of them twice. Names are too short to be worth a loop or a call.
struct span_words {
    uint64_t head, tail;
};

static ALWAYS_INLINE struct span_words span_words(struct span span)
{
    struct span_words words = {0};
    const unsigned char *bytes = (const unsigned char *)span.data;
    if (span.size >= 8) {
        memcpy(&words.head, bytes, 8);
        memcpy(&words.tail, bytes + span.size - 8, 8);
    } else if (span.size >= 4) {
        memcpy(&words.head, bytes, 4);
        memcpy(&words.tail, bytes + span.size - 4, 4);
    } else if (span.size > 0) {
        words.head = bytes[0] | (unsigned)bytes[span.size / 2] << 8;
        words.tail = bytes[span.size - 1];
    }
    return words;
}

// The longest prefix that is valid UTF-8.
size_t span_valid_size(struct span span);

static ALWAYS_INLINE bool span_is_utf8(struct span span)
{
    struct span_words words = span_words(span);
    return (span.size <= sizeof words && !((words.head | words.tail) & 0x8080808080808080)) ||
           span_valid_size(span) == span.size;
}

// At most `max_size` bytes, ending on a character boundary and before any invalid byte.
struct span span_cut(struct span span, size_t max_size);

// Whether a code point is a control character, a line separator or a direction override.
bool span_moves_the_cursor(int32_t code);

// Prints text that a stranger may have written. Control characters, direction overrides and
// invalid bytes come out as visible escapes, so they cannot forge a line or drive a terminal.
void span_print_escaped(FILE *out, struct span span, bool keep_newlines);
