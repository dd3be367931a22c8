// The small ways in which people and spreadsheets spell the same text.
#pragma once

#include "common/text.h"

#include <stdint.h>

#define SPELLING_MAX 256
#define NO_BREAK_SPACE "\xc2\xa0"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

// Without the blanks at either end, no-break spaces among them.
struct text spelling_trim(struct text text);

// Trimmed and in lower case, with full-width forms made plain. False if it is too long.
bool spelling_plain(struct text text, char plain[SPELLING_MAX]);

// A column's name as an argument's: "Seen as" gives "seen_as". In "Attrs.Hair" the second part is
// the game's own name, and stays as it is.
void spelling_column(struct text name, char column[SPELLING_MAX]);

// The first character of a text that is not empty.
int32_t spelling_take_letter(struct text *text);

// How many of the bytes that start `text` also start `other`, in any letter case.
size_t spelling_shared_size(struct text text, struct text other);

// Takes whole words off the front, in any letter case, if all of them are there.
bool spelling_take_words(struct text *text, const char *words);

// Trimmed, and without the punctuation that ends a sentence.
struct text spelling_bare(struct text text);

static inline bool text_starts(struct text text, const char *prefix)
{
    return text.size >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

static inline bool text_ends(struct text text, const char *suffix)
{
    size_t size = strlen(suffix);
    return text.size >= size && memcmp(text.data + text.size - size, suffix, size) == 0;
}

static inline struct text text_after(struct text text, size_t count)
{
    return (struct text){text.data + count, text.size - count};
}

static inline bool text_is_ascii(struct text text)
{
    unsigned char high_bits = 0;
    for (size_t i = 0; i < text.size; i++)
        high_bits |= (unsigned char)text.data[i];
    return high_bits < 0x80;
}
