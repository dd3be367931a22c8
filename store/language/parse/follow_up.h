// What only makes sense after an answer: "why?", "what about Tuesday?", "now in 15 sentences".
#pragma once

#include "store/language/parse/question.h"
#include "store/language/parse/tokens.h"

// The question already has the period and manner that were taken out of the words. It becomes
// `last` with that change. False if the words are no follow-up.
bool follow_up_parse(const struct tokens *tokens, const struct question *last,
                     struct question *question);
