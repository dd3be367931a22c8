// A question's words, each spelt as it was typed, so that an id keeps its case.
#pragma once

#include "store/base/buffer.h"
#include "store/english/english.h"

#define TOKENS_MAX 40                    // as typed
#define TOKENS_ROOM (2 * TOKENS_MAX + 8) // once contractions are spelt out

enum pause {
    PAUSE_NONE,
    PAUSE_COMMA,
    PAUSE_STOP,
};

struct tokens {
    struct text at[TOKENS_ROOM];
    uint8_t pause[TOKENS_ROOM]; // before each word
    size_t count;
};

// Punctuation and "please" are left out, and "'s" is a word. False if there are too many.
bool tokens_read(struct text typed, struct tokens *tokens);

// Whether that word is one of some with bars between them, in any letter case.
bool tokens_are(const struct tokens *tokens, size_t index, const char *choices);
bool tokens_are_among(const struct tokens *tokens, size_t index, struct text choices);

// The same, of a word by itself.
bool word_is(struct text word, const char *choices);

// How many words from `index` on make up the phrase, or 0. Its words are choices as above, and "?"
// after one makes it optional. Commas separate phrases, of which the first that fits is taken.
size_t tokens_match(const struct tokens *tokens, size_t index, const char *phrases);

// The same, and removes them.
bool tokens_take(struct tokens *tokens, size_t index, const char *phrases);
bool tokens_take_last(struct tokens *tokens, const char *phrases); // but never all that there is

// Empty past the end.
struct lower tokens_lower(const struct tokens *tokens, size_t index);
struct lower word_lower(struct text typed);

// Whether a noun must follow it, as after "the", "Tom's" or "at".
bool tokens_lead_to_a_noun(const struct tokens *tokens, size_t index);

// The words from one up to, but not including, another, kept among `blocks`.
struct text tokens_join(const struct tokens *tokens, size_t from, size_t to, struct buffer *blocks);

struct tokens tokens_part(const struct tokens *tokens, size_t from, size_t to);
void tokens_remove(struct tokens *tokens, size_t from, size_t to);

// `words` have spaces between them, and must last. Any that there is no room for are left out.
void tokens_insert(struct tokens *tokens, size_t index, struct text words);
