// Bytes that did not come as an argument of their own.
#pragma once

#include "proto/span.h"

// Whether they are one whole value that could have been given as `data`.
bool data_is_value(struct span bytes);

// Takes either alphabet, with or without padding and line breaks. `bytes` needs room for as many as
// there are letters. Gives how many it has made, or 0 if the text is not base64.
size_t data_from_base64(struct span letters, char *bytes);
