// The main clause of a sentence: when, how often, and what was done.
#pragma once

#include "store/language/render/narrator.h"

const char *opening_of(struct narrator *narrator, const struct beat *beats, size_t count);
