// How JSON carries bytes.
#pragma once

#include "common/text.h"

// Writes the bytes as base64, with no NUL, and returns how many letters that took.
size_t base64_encode(struct text bytes, char *letters);
#define BASE64_ROOM(size) ((size) / 3 * 4 + 4)

// Takes either alphabet, with or without padding and line breaks. `bytes` needs room for as many as
// there are letters. Gives how many it has made, or 0 if the text is not base64.
size_t base64_decode(struct text letters, char *bytes);
