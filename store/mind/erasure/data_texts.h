// The texts within a deed's `data`.
#pragma once

#include "common/text.h"

typedef bool text_test(struct text text, void *context);

// Tries each string, key, run of bytes and integer of a MessagePack value, until one passes.
bool data_has_text(struct text data, text_test *test, void *context);
