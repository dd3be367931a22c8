// Reads typed English a word at a time, whatever its case and punctuation.
#pragma once

#include "store/base/buffer.h"

struct word_reader {
    struct text rest; // lower-case words with single spaces between them
    struct buffer words, scratch;
};

void word_reader_init(struct word_reader *reader, struct text typed);
void word_reader_close(struct word_reader *reader);

// Takes these whole words off the front, if they are there. They too may be in any case.
bool word_reader_take(struct word_reader *reader, const char *words);

// The same, for the words with an "s" after them.
bool word_reader_take_plural(struct word_reader *reader, const char *words);

// Digits, or English words up to the thousands.
bool word_reader_take_number(struct word_reader *reader, int64_t *number);

// Writes a number as a person would: "three", but "17".
void words_put_number(struct buffer *out, int64_t number);
