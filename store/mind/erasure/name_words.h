// Text as names are compared: its words alone, in one Unicode form, whatever lies between them.
#pragma once

#include "store/base/buffer.h"

// Replaces `words`, with a space before and after each. `fold` takes away letter case.
struct text name_words(struct text text, bool fold, struct buffer *words);

// Takes off what comes before the first space or underscore: "Anna-Lena" of "Anna-Lena Roth".
struct text name_take_part(struct text *name);

struct span {
    size_t from, to;
};

// A text's folded words, and where in the text each byte of them is from.
struct word_map {
    struct text text;
    struct buffer words;
    struct buffer spans; // of struct span
};

struct word_map word_map_of(struct text text);
void word_map_close(struct word_map *map);
