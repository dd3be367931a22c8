// Borrowed UTF-8. The wire, the store and the clients all share this one type.
#pragma once

#include "common/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// Points into memory that somebody else owns. Not NUL-terminated.
struct text {
    const char *data;
    size_t size;
};

// The arguments for "%.*s", cut short enough for an error message.
#define TEXT_QUOTE(text) (int)text_cut(text, 80).size, ((text).data ? (text).data : "")

static inline struct text text_of(const char *string)
{
    return (struct text){string, strlen(string)};
}

// Most names are too short to be worth a call: two words that overlap cover them.
static inline bool text_equal(struct text a, struct text b)
{
    size_t size = a.size;
    if (size != b.size || size == 0)
        return size == b.size;
    if (size < 4)
        return a.data[0] == b.data[0] && a.data[size / 2] == b.data[size / 2] &&
               a.data[size - 1] == b.data[size - 1];
    if (size < 8)
        return !memcmp(a.data, b.data, 4) && !memcmp(a.data + size - 4, b.data + size - 4, 4);
    if (size <= 16)
        return !memcmp(a.data, b.data, 8) && !memcmp(a.data + size - 8, b.data + size - 8, 8);
    return !memcmp(a.data, b.data, size);
}

// By bytes, which for UTF-8 is by code point.
int text_compare(struct text a, struct text b);

static inline bool text_is(struct text text, const char *string)
{
    return text.size == strlen(string) && memcmp(text.data, string, text.size) == 0;
}

// Every byte of up to 16, some of them twice. Names are too short to be worth a loop or a call.
struct text_words {
    uint64_t head, tail;
};

static ALWAYS_INLINE struct text_words text_words(struct text text)
{
    struct text_words words = {0};
    const unsigned char *bytes = (const unsigned char *)text.data;
    if (text.size >= 8) {
        memcpy(&words.head, bytes, 8);
        memcpy(&words.tail, bytes + text.size - 8, 8);
    } else if (text.size >= 4) {
        memcpy(&words.head, bytes, 4);
        memcpy(&words.tail, bytes + text.size - 4, 4);
    } else if (text.size > 0) {
        words.head = bytes[0] | (unsigned)bytes[text.size / 2] << 8;
        words.tail = bytes[text.size - 1];
    }
    return words;
}

// The longest prefix that is valid UTF-8.
size_t text_valid_size(struct text text);

static ALWAYS_INLINE bool text_is_utf8(struct text text)
{
    struct text_words words = text_words(text);
    return (text.size <= sizeof words && !((words.head | words.tail) & 0x8080808080808080)) ||
           text_valid_size(text) == text.size;
}

// At most `max_size` bytes, ending on a character boundary and before any invalid byte.
struct text text_cut(struct text text, size_t max_size);

// Whether a code point is a control character, a line separator or a direction override.
bool text_moves_the_cursor(int32_t code);

// Prints text that a stranger may have written. Control characters, direction overrides and
// invalid bytes come out as visible escapes, so they cannot forge a line or drive a terminal.
void text_print_escaped(FILE *out, struct text text, bool keep_newlines);

// Each takes its part off the front, if it is there. A number has up to 18 digits.
bool text_take_prefix(struct text *text, const char *prefix);
bool text_take_digits(struct text *text, int64_t *number);
