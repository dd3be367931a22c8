// Reads typed English a word at a time, whatever its case and punctuation.
#pragma once

#include "store/base/buffer.h"

struct phrase {
    struct text rest; // lower-case words with single spaces between them
    struct buffer words, scratch;
};

void phrase_init(struct phrase *phrase, struct text typed);
void phrase_close(struct phrase *phrase);

// Takes these whole words off the front, if they are there. They too may be in any case.
bool phrase_take(struct phrase *phrase, const char *words);

// The same, for the words with an "s" after them.
bool phrase_take_plural(struct phrase *phrase, const char *words);

// Digits, or English words up to the thousands.
bool phrase_take_number(struct phrase *phrase, int64_t *number);

// Writes a number as a person would: "three", but "17".
void phrase_put_number(struct buffer *out, int64_t number);
