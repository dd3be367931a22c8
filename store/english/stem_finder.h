// Looks for a query's stems in many texts, and stems as few of their words as it can.
#pragma once

#include "store/english/stems.h"

#define STEM_FINDER_MAX_STEMS 64

struct stem_finder *stem_finder_new(void);
void stem_finder_free(struct stem_finder *finder);

// Adds the stems of some more words, and gives all so far, in the order in which they first came.
const struct keymap *stem_finder_seek(struct stem_finder *finder, struct text words);

// A bit for each of the first ones that the text has, by its number.
uint64_t stem_finder_find(struct stem_finder *finder, struct text text);
