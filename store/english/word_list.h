// A long, fixed list of words, which is indexed when it is first used. Any thread may use it.
#pragma once

#include <stdbool.h>

struct word_list {
    const char *words; // with single spaces between them
    struct keymap *_Atomic hashes;
};

bool word_list_has(struct word_list *list, const char *word);
