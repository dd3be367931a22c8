// The small ways in which people and spreadsheets spell the same text.
#pragma once

#include "proto/span.h"

#define SPELLING_MAX 256

// Without the blanks at either end, no-break spaces among them.
struct span spelling_trim(struct span text);

// Trimmed and in lower case, with full-width forms made plain. False if it is too long.
bool spelling_plain(struct span text, char plain[SPELLING_MAX]);

// A column's name as an argument's: "Seen as" gives "seen_as". In "Attrs.Hair" the second part is
// the game's own name, and stays as it is.
void spelling_column(struct span name, char column[SPELLING_MAX]);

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
