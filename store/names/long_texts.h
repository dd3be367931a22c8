// A long text is never copied on the loop, where megabytes of them would be a stall. Its term is
// shared instead: it outlives its place in a world for as long as somebody holds it. Any thread may
// read a held text, but only one at a time may take or release holds.
#pragma once

#include "store/names/terms.h"

#define LONG_TEXT_MIN_BYTES 256

// It follows the text.
struct long_text_trailer {
    uint32_t holders; // a world is one
    uint32_t fingerprint;
};

static inline bool text_is_long(enum term_kind kind, size_t size)
{
    return size >= LONG_TEXT_MIN_BYTES && (kind == TERM_LABEL || kind == TERM_DATA);
}

static inline bool term_is_long(const struct term *term)
{
    return text_is_long(term->kind, term->size);
}

static inline size_t long_text_words(size_t size)
{
    return (size + sizeof(term_id) - 1) / sizeof(term_id);
}

static inline struct long_text_trailer *long_text_trailer(struct term *term)
{
    return (struct long_text_trailer *)(term->parts + long_text_words(term->size));
}

// `held` is an array of pointers to terms.
void long_texts_hold(struct buffer *held, struct term *term);
void long_texts_release(struct buffer *held);

// For a world's own hold.
void long_text_release(struct term *term);
