// Borrowed bytes, and what the wire needs to know about them as text.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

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

// The longest prefix that is valid UTF-8.
size_t span_valid_size(struct span span);

static inline bool span_is_utf8(struct span span)
{
    unsigned char high_bits = 0;
    for (size_t i = 0; i < span.size; i++)
        high_bits |= (unsigned char)span.data[i];
    return high_bits < 0x80 || span_valid_size(span) == span.size;
}

// At most `max_size` bytes, ending on a character boundary and before any invalid byte.
struct span span_cut(struct span span, size_t max_size);

// Prints text that a stranger may have written. Control characters, direction overrides and
// invalid bytes come out as visible escapes, so they cannot forge a line or drive a terminal.
void span_print_escaped(FILE *out, struct span span, bool keep_newlines);
