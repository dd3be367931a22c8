// Questions that are not about one deed, which English puts in set ways.
#pragma once

#include "store/language/parse/question.h"
#include "store/language/parse/tokens.h"

// False if none fits.
bool idiom_parse(const struct calendar *calendar, const struct tokens *tokens,
                 struct question *question);

// "Hello", "thanks" or "goodbye", whatever follows it.
bool idiom_parse_courtesy(const struct tokens *tokens, struct question *question);
