// The small ways in which people and spreadsheets spell the same text.
#pragma once

#include "proto/span.h"

#include <stdint.h>

#define SPELLING_MAX 256
#define NO_BREAK_SPACE "\xc2\xa0"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

// Without the blanks at either end, no-break spaces among them.
struct span spelling_trim(struct span text);

// Trimmed and in lower case, with full-width forms made plain. False if it is too long.
bool spelling_plain(struct span text, char plain[SPELLING_MAX]);

// A column's name as an argument's: "Seen as" gives "seen_as". In "Attrs.Hair" the second part is
// the game's own name, and stays as it is.
void spelling_column(struct span name, char column[SPELLING_MAX]);

// The first character of a text that is not empty.
int32_t spelling_take_letter(struct span *text);

// How many of the bytes that start `text` also start `other`, in any letter case.
size_t spelling_shared_size(struct span text, struct span other);

// Takes whole words off the front, in any letter case, if all of them are there.
bool spelling_take_words(struct span *text, const char *words);

// Trimmed, and without the punctuation that ends a sentence.
struct span spelling_bare(struct span text);

static inline bool span_starts(struct span text, const char *prefix)
{
    return text.size >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

static inline bool span_ends(struct span text, const char *suffix)
{
    size_t size = strlen(suffix);
    return text.size >= size && memcmp(text.data + text.size - size, suffix, size) == 0;
}

static inline struct span span_after(struct span text, size_t count)
{
    return (struct span){text.data + count, text.size - count};
}

static inline bool span_is_ascii(struct span text)
{
    unsigned char high_bits = 0;
    for (size_t i = 0; i < text.size; i++)
        high_bits |= (unsigned char)text.data[i];
    return high_bits < 0x80;
}
