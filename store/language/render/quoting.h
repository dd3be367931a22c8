// A line or a note as a sentence: who said it, to whom and when, and then its words in quotation
// marks.
#pragma once

#include "store/language/render/voice.h"
#include "store/language/search/picks.h"

// The NPC must hold the line.
const char *quoting_of_line(struct voice *voice, const struct pick *pick);

// A deed with any `text` of its own.
const char *quoting_of_deed(struct voice *voice, const struct episode *deed);
