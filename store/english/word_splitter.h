// Parts a text into words, without letter case or accents. A script that puts no spaces between
// words gives its characters and each pair of neighbours instead.
#pragma once

#include "store/base/buffer.h"

// Zero it and set the first few fields. It can split one text after another.
struct word_splitter {
    void (*take_word)(void *context, const char *word);
    void (*take_characters)(void *context, struct text characters); // or an emoji
    void *context;
    bool keeps_pairs; // two Chinese characters by themselves are one word, and not also two

    bool has_question_mark;
    struct buffer word; // the letters so far
    struct buffer run;  // or of utf8proc_int32_t: the characters so far that have no spaces
};

void word_splitter_run(struct word_splitter *splitter, struct text text);
void word_splitter_close(struct word_splitter *splitter);

// Whether it starts in a script that puts no spaces between words.
bool word_lacks_spaces(struct text word);
