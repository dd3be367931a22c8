// A text's words as a search compares them: without letter case, accents or English endings.
#pragma once

#include "store/base/buffer.h"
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

// Zero it to start.
struct stemmer {
    struct sb_stemmer *porter;
    struct buffer token; // a word with a space before and after, for the lists
};

void stemmer_close(struct stemmer *stemmer);

// Of what a word_splitter gives. A word's stem begins as it does, or as its regular form.
stem stem_of_word(struct stemmer *stemmer, const char *letters);
stem stem_of_characters(struct stemmer *stemmer, struct text characters);
const char *stems_regular_form(const char *word); // "go" for "went"

// To a set, unless it is grammar or the set is full.
void stems_add(struct keymap *stems, stem number);

// It reads a byte beyond the stem.
static inline stem stem_load(const char *at)
{
    const uint8_t *bytes = (const uint8_t *)at;
    return (bytes[0] | (stem)bytes[1] << 8 | (stem)bytes[2] << 16 | (stem)bytes[3] << 24) &
           0xffffff;
}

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
