// A text's words as a search compares them: without letter case, accents or English endings. A
// script that puts no spaces between words gives each pair of neighbouring characters instead.
#pragma once

#include "common/text.h"
#include "store/base/keymap.h"

// A word's number, in 24 bits. Rows hold these, so a change to how they are made is a change of
// format.
typedef uint32_t stem;

#define STEM_BYTES 3
#define STEMS_MAX 4096 // different ones, of one text

// The kinds of word that are listed, in the order of their numbers. Any other has a hash.
enum stem_kind {
    STEM_GRAMMAR,    // says nothing by itself, and is left out
    STEM_TIME,       // may answer a "when?"
    STEM_PLEASANTRY, // tells nobody anything new
    STEM_PLAIN,
};

// A listed word's number is its place in its list, after this many for each list before.
#define STEM_LIST_ROOM 2048

static inline enum stem_kind stem_kind_of(stem number)
{
    return number < STEM_PLAIN * STEM_LIST_ROOM ? number / STEM_LIST_ROOM : STEM_PLAIN;
}

// Looks for a query's stems in many texts. In the query, two Chinese characters by themselves are
// one word, and not also two.
struct stem_finder *stem_finder_new(void);
void stem_finder_free(struct stem_finder *finder);

// Adds the stems of some more words, and gives all so far, in the order in which they first came.
const struct keymap *stem_finder_seek(struct stem_finder *finder, struct text words);

// A bit for each of the first 64 that the text has, by its number.
uint64_t stem_finder_find(struct stem_finder *finder, struct text text);

// Whether the word starts in a script that puts no spaces between words.
bool stems_lack_spaces(struct text word);

// It reads a byte beyond the stem.
static inline stem stem_load(const char *at)
{
    const uint8_t *bytes = (const uint8_t *)at;
    return (bytes[0] | (stem)bytes[1] << 8 | (stem)bytes[2] << 16 | (stem)bytes[3] << 24) &
           0xffffff;
}

struct buffer;

// What a text shows by words that have no stems, or by their kind. Rows hold these too.
enum manner {
    MANNER_ASKS = 1 << 0,
    MANNER_SAYS_I = 1 << 1,
    MANNER_SAYS_YOU = 1 << 2,
    MANNER_SAYS_WHEN = 1 << 3,
    MANNER_ALL = (1 << 4) - 1,
};

// Replaces `out` with the text's stems, each in STEM_BYTES.
struct text stems_pack(struct text text, struct buffer *out, uint8_t *manner);
