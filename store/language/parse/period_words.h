// Finds the words for a period in a question, wherever they stand.
#pragma once

#include "store/language/parse/tokens.h"
#include "store/rules/calendar.h"

// Takes them out and gives them, kept among `blocks`; or gives an empty text.
struct text period_words_take(const struct calendar *calendar, struct tokens *tokens,
                              struct buffer *blocks);

// Of the calendar's, and not one that is counted from a deed.
bool period_words_are_plain(const struct calendar *calendar, struct text words);
