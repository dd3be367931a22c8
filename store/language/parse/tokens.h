// A question's words, each still pointing into what was typed, so that an id keeps its spelling.
#pragma once

#include "common/text.h"

#define TOKENS_MAX 40

struct tokens {
    struct text at[TOKENS_MAX];
    size_t count;
};

// Punctuation and "please" are left out, and "'s" is a word. False if there are too many.
bool tokens_read(struct text typed, struct tokens *tokens);

// Whether that word is one of some with bars between them, in any letter case.
bool tokens_are(const struct tokens *tokens, size_t index, struct text choices);

// What was typed from one word up to, but not including, another.
struct text tokens_span(const struct tokens *tokens, size_t from, size_t to);

void tokens_remove(struct tokens *tokens, size_t from, size_t to);
