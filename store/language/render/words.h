// A name split into words. `HealTooth` and `heal_tooth` are both "heal" and "tooth".
#pragma once

#include "store/language/render/voice.h"

#define WORDS_MAX 80

struct words {
    const char *at[WORDS_MAX];
    size_t count;
    bool is_prose; // it had spaces, so its capitals mean something
};

struct words words_of(struct voice *voice, const char *label);

static inline struct words words_of_term(struct voice *voice, term_id term)
{
    return words_of(voice, voice_spell(voice, term));
}

// With spaces between them, and without any that are empty.
const char *words_span(struct voice *voice, const struct words *words, size_t from, size_t to);

static inline const char *words_joined(struct voice *voice, const struct words *words)
{
    return words_span(voice, words, 0, words->count);
}
