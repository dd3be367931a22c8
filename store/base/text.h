// Borrowed UTF-8.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct buffer;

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

// A hash that is the same in every run, and so may decide a result.
uint32_t text_fingerprint(struct text text);

bool text_is_utf8(struct text text);

// At most `max_size` bytes, ending on a character boundary.
struct text text_cut(struct text text, size_t max_size);

// Replaces `out` with the text in lower case, in any script.
struct text text_fold(struct text text, struct buffer *out);

bool text_contains(struct text text, struct text part);

// Each takes its part off the front, if it is there. A number has up to 18 digits.
bool text_take_prefix(struct text *text, const char *prefix);
bool text_take_digits(struct text *text, int64_t *number);
